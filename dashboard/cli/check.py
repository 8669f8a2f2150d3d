"""`queuescope check`."""

from pathlib import Path
from typing import Any

import typer

from dashboard.cli.shared import REFUSED, AsJson, Earlier, Files, load, print_json, print_table, read, ready, say


def check(files: Files, as_json: AsJson = False, earlier: Earlier = None) -> None:
    """Give the scheduler's start-up verdict and every queue's effective resources.

    With --from, also say whether a ResourceManager that runs that configuration would accept the change.
    """
    from dashboard.formats.verdict import verdict

    if earlier:
        document = _verdict_on_change(files, earlier)
    else:
        imported = load(files, workload=False)
        document = verdict(imported.scenario, imported.warnings)
    if as_json:
        print_json(document)
    else:
        _print_verdict(document)
    if not document["accepted"]:
        raise typer.Exit(REFUSED)


def _verdict_on_change(files: list[Path], earlier: list[Path]) -> dict[str, Any]:
    from dashboard.formats.change import advice, changes, measured_from, refreshed
    from dashboard.formats.verdict import verdict

    imported = read(files)
    scenario = measured_from(imported.scenario, read(earlier).scenario)
    scenario = ready(imported._replace(scenario=scenario), workload=False).scenario
    assert scenario.yarn
    outcome = refreshed(scenario.yarn)
    return verdict(scenario, [*imported.warnings, *outcome.problems]) | {
        "changes": [change._asdict() for change in changes(scenario.yarn)],
        "stop_first": outcome.stop_first,
        "restart": outcome.restart,
        "advice": advice(scenario.yarn),
    }


def _print_verdict(document: dict[str, Any]) -> None:
    act = "take this change" if "changes" in document else "start"
    say(f"Accepted: the scheduler would {act}." if document["accepted"] else f"Refused: the scheduler would not {act}.")
    changes = [(each["key"], each["old"] or "-", each["new"] or "-") for each in document.get("changes", ())]
    print_table("Changes", ("Property", "From", "To"), changes, left=3)
    print_table(
        "Effective resources",
        ("Queue", "Partition", "Guaranteed", "Maximum"),
        [
            (row["queue"], row["partition"], _amounts(row["guaranteed"]), _amounts(row["maximum"]))
            for row in document["queues"]
        ],
        left=2,
    )
    _print_reported(document["reported"])
    if document["problems"]:
        say("", *(f"{problem['severity'].capitalize()}: {problem['message']}" for problem in document["problems"]))
    said = " ".join(problem["message"] for problem in document["problems"])
    if advice := [line for line in document.get("advice", ()) if line.rpartition("configuration: ")[2] not in said]:
        say("", *advice)


def _print_reported(rows: list[dict[str, Any]]) -> None:
    """Exact figures, since a difference may be one megabyte."""

    def exact(resources: dict[str, int] | None) -> str:
        return "/".join(map(str, resources.values())) if resources else "-"

    agreeing = sum(row["agrees"] for row in rows)
    print_table(
        f"As imported, beside the ResourceManager's own (MiB/vcores): {agreeing} of {len(rows)} agree",
        ("Queue", "Partition", "Guaranteed", "Reported", "Maximum", "Reported", "Agrees"),
        [
            (
                *(row["queue"], row["partition"]),
                *(exact(row[name]) for name in ("guaranteed", "reported_guaranteed", "maximum", "reported_maximum")),
                "yes" if row["agrees"] else "no",
            )
            for row in rows
        ],
        left=2,
    )


def _amounts(resources: dict[str, float]) -> str:
    from dashboard.analysis.units import amount

    return ", ".join(amount(value, name) for name, value in resources.items()) or "-"
