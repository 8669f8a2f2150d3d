"""Plan's third question: what does a setting do?"""

from itertools import groupby

from dashboard.charts.studies import Exhibit
from dashboard.components import controls
from dashboard.components.planning import answer
from dashboard.components.planning.studies import desk, job_with_result
from dashboard.pages.plan import fields
from dashboard.planning.briefs.sweep import where
from dashboard.planning.choices import Choice, choices, label_of, usual_values
from dashboard.planning.knobs import GROWTH, find_group, groups_of, turned
from dashboard.planning.sweep import Sweep, SweepQuestion, axis_of, check_axes
from dashboard.scenario.base import InputError
from dashboard.web import h
from dashboard.web.actions import call, command, view
from dashboard.web.frame import Frame
from dashboard.web.jobs import Job

TITLE = "Sweep"
ICON = "grid-3x3"
RUN = "Run the sweep"
QUESTION = "What does a setting do?"
INVITATION = "Run one or two settings through their values. A click on any point then loads it."
NONE = "none"


@command
def run(frame: Frame, **typed: str) -> None:
    names = [name for name in "xy" if typed.get(name, NONE) != NONE]
    axes = [axis_of(frame.scenario, frame.system, typed[name], typed.get(f"{name}s", "")) for name in names]
    check_axes(axes)
    fields.start(frame, "sweep", SweepQuestion(axes, frame.system, fields.read_seeds(frame, typed, 1)), typed)


@command
def load_point(frame: Frame, position: int) -> None:
    sweep: Sweep = job_with_result(frame, "sweep").result
    if position not in range(len(sweep.points)):
        raise InputError("That point has not been run yet.")
    point = sweep.points[position]
    if point.refused:
        raise InputError(f"The scheduler would refuse that point. {point.refused}")
    words = where(sweep, point)
    desk(frame, "sweep").load(lambda each: turned(each, sweep.basis.system, sweep.changes(point)), f"Load {words}")
    frame.toast(f"The scenario now has {words}. Undo takes that back.", "good")


def form(frame: Frame) -> h.Node:
    typed, offered = fields.typed_before(frame, "sweep"), list(choices(frame.scenario, frame.system))
    defaults = (GROWTH, NONE)
    if groups_of(frame.scenario, frame.system):
        defaults = (f"nodes:{find_group(frame.scenario, frame.system).name}", GROWTH)
    return fields.question_form(
        call(run),
        RUN,
        _axis_fields(frame, typed, offered, "x", defaults[0]),
        _axis_fields(frame, typed, [Choice(NONE, ""), *offered], "y", defaults[1]),
        h.p("Values are a list, as in 1, 2, 4, or a range with its step, as in 10..50:5.", cls="help"),
        fields.seeds_field(frame, typed, 1),
    )


def _axis_fields(frame: Frame, typed: fields.Typed, offered: list[Choice], name: str, default: str) -> h.Node:
    keys = {choice.key for choice in offered}
    key = next(each for each in (frame.view.get(name), typed.get(name), default) if each in keys) or default
    label = "Setting" if name == "x" else "Second setting"

    def picker() -> h.Node:
        options: list[h.Node] = []
        for topic, members in groupby(offered, lambda choice: choice.topic):
            listed = [h.option("None" if each.key == NONE else label_of(each.key), value=each.key) for each in members]
            options.append(h.optgroup(listed, label=topic) if topic else listed)
        return h.span(h.select(options, value=key, name=name, act=view(name), cls="input"), cls="control")

    usual = "" if key == NONE else usual_values(frame.scenario, frame.system, key)
    given = typed.get(f"{name}s", "") if typed.get(name) == key else ""
    values = controls.text(given, name=f"{name}s", placeholder=usual, aria_label=f"Values of the {label.lower()}")
    return h.div(
        controls.field(label, h.lazy(f"sweep {name}", picker, frame.digest, frame.system, key)),
        key != NONE and h.fragment(values, key=key),
        cls="stack tight",
    )


def actions(_frame: Frame, _job: Job) -> h.Node:
    return None


def details(frame: Frame, job: Job, shown: Exhibit) -> h.Node:
    sweep: Sweep = job.result
    queues = {queue: sweep.basis.name(queue) for queue in sweep.queues}
    chosen = wanted if (wanted := frame.view.get("of", "")) in queues else ""
    pickers = (
        h.span("Click a point to load it", cls="muted small hint"),
        controls.select(chosen, queues, view("of"), cls="small", aria_label="Whose figure"),
        answer.metric_picker(frame),
    )

    def loader(position: int) -> h.Node:
        point = sweep.points[position]
        label = f"Load {where(sweep, point)}"
        return not point.refused and controls.button("Load", call(load_point, position), cls="small", aria_label=label)

    return (
        answer.chart_card(shown.charts[0], *pickers, click=call(load_point), cls="lead clickable"),
        answer.table_card(frame, shown.brief.tables[0], "rows", last=loader),
    )
