"""A production cluster's day, through `queuescope run` and through Python, and `queuescope check` on its configuration.

Each is a process of its own, timed from start to exit. The day's run is the median of five, and the larger of three.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.shapes import production_day, with_preemption

SIZES = {"day": (1_500, 600, 1_000_000), "ten-times": (10_000, 5_000, 10_000_000)}
COMMAND = [sys.executable, "-P", "-m", "dashboard.cli"]
FRAMES = "import sys; from dashboard import api; print(len(api.run(api.load(sys.argv[1])).containers))"


def timed(label, command, rounds=1):
    seconds = []
    for _ in range(rounds):
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.PIPE)
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{label} failed")
        seconds.append(time.perf_counter() - began)
    spread = f"  ({min(seconds):.2f} to {max(seconds):.2f} s)" * (rounds > 1)
    print(f"{label:42}{median(seconds):8.2f} s {usage.ru_maxrss / 1024:8,.0f} MiB{spread}", flush=True)
    return output


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=SIZES, help=", ".join(SIZES))
    with tempfile.TemporaryDirectory() as folder:
        for name in parser.parse_args().sizes:
            nodes, queues, containers = SIZES[name]
            scenario, xml = Path(folder, "day.json"), Path(folder, "capacity-scheduler.xml")
            scenario.write_text(json.dumps(production_day(nodes, queues, containers)))
            print(f"{nodes:,} nodes, over {queues:,} queues")
            xml.write_bytes(timed("  queuescope export", [*COMMAND, "export", scenario, "--format", "xml"]))
            timed("  queuescope check, on that XML", [*COMMAND, "check", xml, "--json"])
            rounds = 5 if name == "day" else 3
            summary = json.loads(timed("  queuescope run", [*COMMAND, "run", scenario, "--json"], rounds))["summary"]
            print(f"    {summary['containers_started']:,} containers")
            if name == "day":
                timed("  Python, to a frame of containers", [sys.executable, "-P", "-c", FRAMES, scenario])
                scenario.write_text(json.dumps(with_preemption(production_day(unique_names=True))))
                state = json.loads(timed("  queuescope run, with preemption", [*COMMAND, "run", scenario, "--json"]))
                print(f"    {state['summary']['containers_started']:,} containers")


if __name__ == "__main__":
    main()
