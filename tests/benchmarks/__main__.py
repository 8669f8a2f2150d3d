"""Every figure in docs/performance.md, or those of the benchmarks that are named."""

import subprocess
import sys

OTHERS = ("day", "edit_to_paint", "first_chart", "pages", "editors", "features")
BENCHMARKS = {
    "versus": ["tests.hadoop.versus"],
    "classroom": ["tests.benchmarks.classroom", "--seconds", "300"],
} | {name: [f"tests.benchmarks.{name}"] for name in OTHERS}

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"Choose from {', '.join(BENCHMARKS)}.")
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", *BENCHMARKS[name]], check=True)
