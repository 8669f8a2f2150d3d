"""The Workload page: YARN's apps, generator and users, or Mesos's frameworks and their capabilities."""

from dashboard.components.editing import assumed, page_heading
from dashboard.pages.workload.mesos import frameworks
from dashboard.pages.workload.yarn import apps
from dashboard.web import h
from dashboard.web.frame import Frame
from dashboard.web.page import Page


def render(frame: Frame) -> h.Node:
    return h.div(
        page_heading(frame, "Workload", None),
        assumed(frame, "workload"),
        h.fragment(apps(frame) if frame.system == "yarn" else frameworks(frame), key=frame.system),
        cls="stack editor-page",
    )


PAGE = Page("/workload", "Workload", render, order=40)
