"""Frameworks, and the matrix of their capabilities."""

from dashboard.analysis.units import counted
from dashboard.components import controls, ui
from dashboard.components.editing import problem_notices
from dashboard.components.paging import page_start, pager
from dashboard.components.records.table import Extra, record_card
from dashboard.core.mesos.capabilities import CAPABILITIES, EFFECTIVE, Capability
from dashboard.core.mesos.check import check
from dashboard.edits.roles import set_capability
from dashboard.edits.systems import mesos_of
from dashboard.scenario.mesos import Framework
from dashboard.web import h
from dashboard.web.actions import edit
from dashboard.web.frame import Frame

MATRIX_COLUMNS = 8


def frameworks(frame: Frame) -> h.Node:
    mesos = mesos_of(frame.scenario)
    problems = [each for each in check(mesos) if each.queue and each.key not in ("name", "guarantee", "limit")]
    tasks = Extra("Launches", lambda framework: counted(sum(request.count for request in framework.requests), "task"))
    return (
        problem_notices(frame, problems),
        h.section(
            "frameworks",
            record_card(frame, "Frameworks", ("mesos", "frameworks"), "No framework subscribes.", extra=tasks),
        ),
        bool(mesos.frameworks) and h.section("matrix", _matrix(frame, mesos.frameworks)),
    )


def _matrix(frame: Frame, subscribed: tuple[Framework, ...]) -> h.Element:
    start = page_start(frame.view.get("matrix_from"), MATRIX_COLUMNS, len(subscribed))
    shown = subscribed[start : start + MATRIX_COLUMNS]
    rows = [
        h.tr(
            h.th(h.b(each.label), " ", h.span(each.name, cls="constant"), h.div(each.effect, cls="help"), scope="row"),
            *(h.td(_switch(framework, each)) for framework in shown),
        )
        for each in (*EFFECTIVE, CAPABILITIES[0])
    ]
    heads = [h.div(framework.name, cls="truncate", title=framework.name) for framework in shown]
    table = ui.table("Capabilities of each framework", ["Capability", *heads], rows, cls="matrix")
    about = h.span("Each is off by default. ", h.span("FrameworkInfo.capabilities", cls="constant"), cls="help")
    pages = pager("matrix_from", start, MATRIX_COLUMNS, len(subscribed))
    return ui.card("Capabilities", table, pages, actions=about, cls="flush")


def _switch(framework: Framework, capability: Capability) -> h.Element:
    return controls.switch(
        None,
        capability.name in framework.capabilities,
        edit(set_capability, framework.name, capability.name),
        aria_label=f"{capability.label} {capability.name} for {framework.name}",
    )
