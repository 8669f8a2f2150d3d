"""`queuescope run`."""

from typing import Any

from dashboard.cli.shared import AsJson, Files, Until, checked_seconds, load, print_json, print_table, say
from dashboard.core.problems import RefusedError

MOST_APPS = 50
_COUNTS = ("running", "waiting", "finished", "rejected", "killed")


def run(files: Files, until: Until = None, as_json: AsJson = False) -> None:
    """Simulate, and report the state at one time."""
    from dashboard.analysis.recorded import queue_waits
    from dashboard.analysis.summary import state_at
    from dashboard.core.simulation import simulate

    until = checked_seconds(until, "--until")
    scenario = load(files).scenario
    try:
        result = simulate(scenario, until)
    except RefusedError as error:
        if as_json:
            print_json({"accepted": False, "problems": [problem._asdict() for problem in error.problems]})
        raise
    state = state_at(result, until)
    state["assumptions"] = [each.text for each in scenario.assumptions]
    state["recorded_waits"] = [row._asdict() for row in queue_waits(result)]
    if as_json:
        print_json(state)
    else:
        _print_state(state)


def _print_state(state: dict[str, Any]) -> None:
    from dashboard.analysis.units import amount, duration

    summary = state["summary"]
    p95 = "never starts" if summary["wait_p95"] is None else duration(summary["wait_p95"])
    say(f"After {duration(state['time'])}: {summary['containers_started']:,} containers started. p95 wait: {p95}.")
    print_table(
        "Queues in use",
        ("Queue", "Partition", "Used"),
        [
            (
                row["queue"],
                row["partition"],
                ", ".join(amount(used, name) for name, used in row["used"].items() if used),
            )
            for row in state["queues"]
            if any(row["used"].values())
        ],
        left=2,
    )
    print_table(
        "Wait until launch, recorded against simulated",
        ("Queue", "Apps", "Recorded p50", "Simulated p50", "Recorded p95", "Simulated p95"),
        [
            (queue, f"{count:,}", *map(duration, waits))
            for queue, count, *waits in map(dict.values, state["recorded_waits"])
        ],
    )
    apps = state["apps"]
    shown = sorted(apps, key=lambda app: not app["reasons"])[:MOST_APPS] if len(apps) > MOST_APPS else apps
    print_table(
        "Apps" if len(shown) == len(apps) else f"{len(shown)} of {len(apps):,} apps, stuck ones first (--json has all)",
        ("App", "Queue", "State", "Reasons", *map(str.capitalize, _COUNTS)),
        [
            (
                *(app["name"], app["queue"], app["state"]),
                ", ".join(f"{code} {count:,}" for code, count in app["reasons"].items()),
                *(f"{app[count]:,}" for count in _COUNTS),
            )
            for app in shown
        ],
        left=4,
    )
