"""Plan's first question: how many nodes?"""

from dashboard.charts.studies import Chart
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
from dashboard.web.actions import call, command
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
    if (nodes := sizing.cases[-1].nodes) is None:
        raise InputError("No number of nodes meets the target.")
    changes = ((f"nodes:{sizing.group}", str(nodes)),)
    desk(frame, "size").load(lambda each: turned(each, sizing.basis.system, changes), f"Size {sizing.group}: {nodes}")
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
    nodes, applied = sizing.cases[-1].nodes, frame.digest in job.order.digests[1:]
    label = "Applied" if applied else f"Use {nodes or 0:,} {sizing.basis.node}s"
    return nodes not in (None, sizing.today) and controls.button(label, call(apply), kind="primary", disabled=applied)


def lead_chart(_frame: Frame, _job: Job, chart: Chart) -> h.Node:
    return answer.chart_card(chart, cls="lead")
