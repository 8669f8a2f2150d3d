"""Learn: the list of lessons, or the lesson that the open scenario belongs to."""

from dashboard.pages.learn.lesson import lesson_page
from dashboard.pages.learn.listing import listing_page
from dashboard.pages.learn.progress import lesson_file
from dashboard.web import h
from dashboard.web.frame import Frame
from dashboard.web.page import Page


def render(frame: Frame) -> h.Node:
    content = lesson_file(frame)
    return lesson_page(frame, content) if content and "lessons" not in frame.view else listing_page(frame)


PAGE = Page("/learn", "Learn", render, order=80)
