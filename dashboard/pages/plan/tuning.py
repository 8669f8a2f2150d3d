"""Plan's second question: retune, or buy?"""

from dashboard.charts.studies import Exhibit
from dashboard.components import controls
from dashboard.components.planning import answer
from dashboard.components.planning.studies import desk, job_with_result
from dashboard.pages.plan import fields, wishes
from dashboard.planning.knobs import turned
from dashboard.planning.tune import SEEDS, TRIES, TuneQuestion, Tuning
from dashboard.web import h
from dashboard.web.actions import call, command
from dashboard.web.frame import Frame
from dashboard.web.jobs import Job

TITLE = "Retune or buy"
ICON = "sliders"
RUN = "Search for better settings"
QUESTION = "Retune, or buy?"
INVITATION = "Look for capacities and limits that meet the target on today’s nodes, and see what buying would cost."


@command
def run(frame: Frame, **typed: str) -> None:
    price, currency = fields.read_price(typed)
    question = TuneQuestion(
        fields.read_targets(frame, typed),
        frame.system,
        wishes.bounds(frame),
        tries=fields.read_count(typed, "tries", "Configurations to try", TRIES),
        seeds=fields.read_seeds(frame, typed, SEEDS),
        group=typed.get("group", ""),
        price=price,
        currency=currency,
    )
    fields.start(frame, "tune", question, typed)


@command
def apply(frame: Frame) -> None:
    tuning: Tuning = job_with_result(frame, "tune").result
    desk(frame, "tune").load(lambda each: turned(each, tuning.basis.system, tuning.changes), "Apply the tuned settings")
    frame.toast("The tuned settings are in place. Export has the diff to deploy, and Undo takes them back.", "good")


def form(frame: Frame) -> h.Node:
    typed = fields.typed_before(frame, "tune")
    tries = controls.text(typed.get("tries", TRIES), name="tries", input_mode="numeric", cls="num")
    return fields.question_form(
        call(run),
        RUN,
        fields.target_fields(frame, typed),
        fields.group_fields(frame, typed, "Nodes to buy"),
        h.div(
            controls.field("Configurations to try", tries, cls="inline"),
            fields.seeds_field(frame, typed, SEEDS, "Workloads to search on"),
            fields.opener("Bounds of the search", "bounds", len(wishes.bounds(frame))),
            cls="stack tight",
        ),
    )


def actions(frame: Frame, job: Job) -> h.Node:
    applied = frame.digest in job.order.digests[1:]
    label = "Applied" if applied else "Apply the settings"
    return bool(job.result.changes) and controls.button(label, call(apply), kind="primary", disabled=applied)


def details(frame: Frame, _job: Job, shown: Exhibit) -> h.Node:
    brief, (lead, *others) = shown
    return (
        answer.chart_card(lead, cls="lead"),
        h.div(answer.changes_card(frame, brief, "Settings to change"), map(answer.chart_card, others), cls="grid"),
        [answer.table_card(frame, table, "rows", "stacked") for table in brief.tables],
    )
