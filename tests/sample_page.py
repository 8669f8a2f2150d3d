"""A small page and scenario of the framework's own, so that its tests do not depend on the product's pages."""

from msgspec.structs import replace

from dashboard.components import controls, ui
from dashboard.edits.properties import set_property
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import App, NodeGroup, Request, Yarn
from dashboard.web import h
from dashboard.web.actions import call, command, edit, view
from dashboard.web.page import Page

CAPACITY = "yarn.scheduler.capacity.root.default.capacity"
SIZE = {"memory-mb": 1024, "vcores": 1}


def small(containers=4):
    yarn = Yarn(
        properties={"yarn.scheduler.capacity.root.queues": "default", CAPACITY: "100"},
        nodes=(NodeGroup(name="worker", resources={"memory-mb": 4096, "vcores": 4}),),
        apps=(App(name="job", requests=(Request(count=containers, resources=SIZE, duration=10),)),),
    )
    return Scenario(name="Small", yarn=yarn)


@command
def count_up(frame: object) -> None:
    """Shows both a lost action and one applied twice."""
    frame.change(lambda scenario: replace(scenario, seed=scenario.seed + 1), "Count up")


@command
def set_seed(frame: object, seed: int) -> None:
    if seed == 13:
        raise InputError("Thirteen is not allowed.")
    frame.change(lambda scenario: replace(scenario, seed=seed), "Set the seed")


@command
def set_odd(frame: object, odd: bool) -> None:
    set_seed(frame, frame.scenario.seed // 2 * 2 + odd)


@command
def set_containers(frame: object, containers: int) -> None:
    frame.change(lambda scenario: replace(scenario, yarn=small(containers).yarn), "Set the containers")


def started(run):
    return run and len(run.ledgers["yarn"].containers.ask)


def render(frame):
    scenario, outcome = frame.scenario, frame.outcome
    bars = {"type": "bar", "x": ["started"], "y": [started(outcome.run)], "customdata": ["root.default"]}
    return h.div(
        h.p(f"seed={scenario.seed};", id="seed"),
        h.p(f"started={started(outcome.run)}; previous={started(outcome.previous)}; stale={outcome.stale};"),
        ui.run_status(outcome),
        controls.button("Count up", call(count_up)),
        controls.field("Seed", controls.text(scenario.seed, call(set_seed))),
        controls.field("Live seed", controls.number(scenario.seed, call(set_seed))),
        controls.field("Capacity", controls.text(scenario.yarn.properties[CAPACITY], edit(set_property, CAPACITY))),
        controls.switch("Odd", scenario.seed % 2 == 1, call(set_odd)),
        controls.segmented("Choice", str(scenario.seed), ["0", "5", "13"], call(set_seed)),
        controls.slider(int(frame.view.get("t", 0)), view("t"), label="Time", low=0, high=100),
        controls.form(
            call(set_seed), controls.field("New seed", controls.text("", name="seed")), controls.button("Set")
        ),
        ui.chart("bars", {"data": [bars], "layout": {}}, "Started", click=view("queue")),
        cls="stack",
    )


PAGES = [
    Page("/", "Sample", render),
    Page("/other", "Other", lambda frame: h.p(f"other seed={frame.scenario.seed};")),
    Page("/mesos", "Mesos only", lambda _: "mesos", applies=lambda scenario: scenario.mesos is not None),
    Page("/broken", "Broken", lambda _: 1 / 0, listed=False),
]
