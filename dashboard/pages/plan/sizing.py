"""Plan's first question: how many nodes?"""

from dashboard.charts.studies import Exhibit
from dashboard.components import controls
from dashboard.components.planning import answer
from dashboard.components.planning.studies import desk, job_with_result
from dashboard.edits.quantities import read_number
from dashboard.pages.plan import fields
from dashboard.planning.knobs import turned
from dashboard.planning.size import SizeQuestion, Sizing
from dashboard.planning.stress import checked_growth
from dashboard.scenario.base import InputError
from dashboard.web import h
from dashboard.web.actions import call, command, view
from dashboard.web.frame import Frame
from dashboard.web.jobs import Job

TITLE = "Size"
ICON = "hdd-stack"
RUN = "Find the fewest nodes"
QUESTION = "How many nodes does it take?"
INVITATION = "Set a waiting-time target, and get the fewest nodes that meet it, what they cost, and who uses them."


@command
def run(frame: Frame, **typed: str) -> None:
    growth = fields.read(typed, "growth", "Growth", lambda text: checked_growth(read_number(text.removesuffix("%"))))
    question = SizeQuestion(
        fields.read_targets(frame, typed),
        frame.system,
        typed.get("group", ""),
        growth or 0,
        typed.get("rack") == "true",
        *fields.read_price(typed),
        fields.read_seeds(frame, typed, 1),
    )
    fields.start(frame, "size", question, typed)


@command
def apply(frame: Frame) -> None:
    sizing: Sizing = job_with_result(frame, "size").result
    if (nodes := sizing.nodes) is None:
        raise InputError("No number of nodes meets the target.")
    desk(frame, "size").load(
        lambda each: turned(each, sizing.basis.system, sizing.changes), f"Size {sizing.group}: {nodes}"
    )
    frame.toast(f"{sizing.group} now has {nodes:,} {sizing.basis.node}s. Undo takes that back.", "good")


def form(frame: Frame) -> h.Node:
    typed = fields.typed_before(frame, "size")
    growth = controls.text(typed.get("growth", ""), name="growth", unit="%", placeholder="0", cls="num")
    return fields.question_form(
        call(run),
        RUN,
        fields.target_fields(frame, typed),
        fields.group_fields(frame, typed, "Nodes to size"),
        controls.field("Workload growth", growth, cls="inline"),
        frame.system == "yarn" and controls.switch("With a rack lost", typed.get("rack") == "true", name="rack"),
        fields.seeds_field(frame, typed, 1),
    )


def actions(frame: Frame, job: Job) -> h.Node:
    sizing: Sizing = job.result
    nodes, applied = sizing.nodes, frame.digest in job.order.digests[1:]
    if nodes is None:
        return controls.button("Try retuning", view(study="tune"), kind="primary")
    label = "Applied" if applied else f"Use {nodes:,} {sizing.basis.node}s"
    return nodes != sizing.today and controls.button(label, call(apply), kind="primary", disabled=applied)


def details(frame: Frame, _job: Job, shown: Exhibit) -> h.Node:
    lead, *costs = shown.charts
    # The chart of costs says what their table does.
    tables = [table for table in shown.brief.tables if table.rows and not table.title.startswith("Cost by")]
    cards = [*map(answer.chart_card, costs), *(answer.table_card(frame, table, "rows") for table in tables)]
    return answer.chart_card(lead, cls="lead"), h.div(h.div(cards[:-1], cls="stack"), cards[-1:], cls="grid")
