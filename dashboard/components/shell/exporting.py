"""Export: a menu of the usual files, and a dialog with every format, the results and the templates."""

from collections.abc import Mapping

from dashboard.components import controls, ui
from dashboard.components.shell.scenarios import row
from dashboard.formats.change import advice
from dashboard.formats.exports import EXPORTS, TEMPLATES, Export
from dashboard.formats.write.table_csv import as_csv
from dashboard.scenario.base import InputError
from dashboard.web import h
from dashboard.web.actions import Action, call, command, view
from dashboard.web.frame import Frame

USUAL = ("xml", "diff", "mesos-weights", "mesos-quota", "yaml", "json")
MOST_ADVICE = 8
MOST_CONTAINERS = 500_000  # Beyond this a table takes a worker too long, and a tab too much memory.
TABLE_HELP = {
    "containers": "Every container or task that started.",
    "apps": "Every app and framework, with its containers by state.",
    "queues": "Every queue and role over the whole run.",
    "waits": "Every span of waiting, with its reason.",
    "rejections": "Every refusal of containers.",
}


@command
def export(frame: Frame, name: str) -> None:
    chosen = (EXPORTS | TEMPLATES).get(name)
    if chosen is None:
        raise InputError("There is no such format. Reload the page.")
    frame.download(chosen.filename, chosen.content(frame.scenario))
    if chosen.system == "yarn" and frame.view.get("dialog") != "export" and (lines := _advice(frame)):
        more = " Export › All formats has the rest." if len(lines) > 1 else ""
        frame.toast(lines[0] + more, "warn")


@command
def export_table(frame: Frame, name: str) -> None:
    from dashboard.analysis.tables import TABLES  # pandas is a third of the server's start, and only needed here.

    outcome = frame.outcome_of(frame.scenario)
    if name not in TABLES or outcome.problems:
        raise InputError("There are no results while the scheduler would refuse this configuration.")
    if outcome.run is None or not outcome.run.done:
        raise InputError(outcome.stopped or "The run has not ended yet. Try again when it has.")
    if (
        name == "containers"
        and sum(len(each.containers.ask) for each in outcome.run.ledgers.values()) > MOST_CONTAINERS
    ):
        raise InputError(f"For more than {MOST_CONTAINERS:,} rows, export the scenario and use `queuescope run`.")
    frame.download(f"{name}.csv", as_csv(TABLES[name](outcome.run)))


def export_items(frame: Frame) -> list[h.Element]:
    usual = [name for name in USUAL if EXPORTS[name].applies_to(frame.scenario)]
    return [
        *(ui.menu_item(EXPORTS[name].label, call(export, name), help=EXPORTS[name].help) for name in usual),
        ui.menu_divider(),
        ui.menu_item("All formats", view(dialog="export"), help="Other ways to deploy, results as CSV, and templates."),
    ]


def export_dialog(frame: Frame) -> h.Node:
    formats = {name: each for name, each in EXPORTS.items() if each.applies_to(frame.scenario)}
    tables = [
        row(f"{name}.csv", words, _download(f"{name}.csv", call(export_table, name)), key=name)
        for name, words in TABLE_HELP.items()
    ]
    groups = {
        "To deploy": _rows({name: each for name, each in formats.items() if each.system}),
        "Results": tables,
        "Scenario and templates": _rows({name: each for name, each in formats.items() if not each.system} | TEMPLATES),
    }
    lines = _advice(frame)
    return ui.dialog(
        "Export",
        bool(lines)
        and ui.notice(h.strong("Before you deploy"), [h.p(line) for line in lines[:MOST_ADVICE]], tone="warn"),
        *(h.div(h.h3(title, cls="eyebrow"), h.ul(rows, cls="rows two")) for title, rows in groups.items() if rows),
        wide=True,
    )


def _rows(formats: Mapping[str, Export]) -> list[h.Element]:
    return [
        row(each.label, each.help, _download(each.label, call(export, name)), key=name)
        for name, each in formats.items()
    ]


def _download(label: str, action: Action) -> h.Element:
    return controls.icon_button("download", f"Download {label}", action, kind="plain")


def _advice(frame: Frame) -> list[str]:
    return advice(frame.scenario.yarn) if frame.scenario.yarn else []
