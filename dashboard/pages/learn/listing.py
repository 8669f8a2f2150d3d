"""The list of lessons: the course, and those that came from a file or a link."""

from dashboard.components import controls, ui
from dashboard.components.shell.scenarios import open_scenario
from dashboard.edits.systems import TITLES
from dashboard.lessons.course import course
from dashboard.lessons.reading import read_lesson
from dashboard.pages.learn import progress
from dashboard.pages.learn.progress import Visit
from dashboard.store.library import MissingError
from dashboard.store.snapshot import digest_of
from dashboard.web import h
from dashboard.web.actions import Action, call
from dashboard.web.frame import Frame

TEMPLATE = "elasticity"


def listing_page(frame: Frame) -> h.Element:
    others = dict(progress.progress_of(frame).visits)
    tiles: dict[str, list[h.Element]] = {system: [] for system in TITLES}
    passed = 0
    for number, (name, content) in enumerate(course().items(), start=1):
        lesson, visit = read_lesson(content), others.pop(digest_of(content), None)
        passed += visit is not None and visit.passed
        tiles[lesson.system].append(
            _tile(str(number), lesson.title, lesson.summary, visit, call(progress.open_lesson, name))
        )
    latest = {visit.title: (key, visit) for key, visit in others.items()}  # An author loads one file many times.
    own = [
        _tile(ui.icon("file-earmark-text"), visit.title, "", visit, call(progress.resume, key))
        for key, visit in latest.values()
    ]
    return h.div(
        ui.heading(
            "Learn",
            "Predict, change a few controls, and let the simulator check you. Your own scenario is left as it is.",
            ui.badge(f"{passed} of {len(course())} passed", "good" if passed else "neutral"),
            progress.lesson_file(frame) is not None and home_button(frame),
        ),
        [(h.h2(TITLES[system], cls="eyebrow"), h.ul(each, cls="lesson-tiles")) for system, each in tiles.items()],
        h.h2("Your own lessons", cls="eyebrow"),
        bool(own) and h.ul(own, cls="lesson-tiles"),
        _for_trainers(),
        cls="stack narrow lessons",
    )


def home_button(frame: Frame) -> h.Node:
    """Back to the scenario that was open before the lessons."""
    try:
        home = frame.library.read(progress.progress_of(frame).home)
    except MissingError:
        return None
    words = h.span(f"Back to {home.snapshot.scenario.name}", cls="truncate")
    return controls.button(words, call(open_scenario, home.id).then("/"), icon_name="box-arrow-left", cls="home")


def _tile(mark: h.Node, title: str, summary: str, visit: Visit | None, action: Action) -> h.Element:
    passed = visit is not None and visit.passed
    state = visit is not None and ui.badge("Passed" if passed else "Started", "good" if passed else "info")
    return h.li(
        h.button(
            h.span(ui.icon("check-lg") if passed else mark, cls=h.classes("lesson-mark", passed and "done")),
            h.span(h.strong(title), h.span(summary, cls="muted"), state, cls="lesson-words"),
            act=action,
            type="button",
            cls="panel lesson-tile",
        )
    )


def _for_trainers() -> h.Element:
    words = "A lesson is one YAML file. Load it here to have it checked, then hand it to your class with one link."
    return ui.card(
        None,
        h.div(
            h.p(words, cls="muted"),
            h.div(
                controls.button("Download a template", call(progress.download_lesson, TEMPLATE), icon_name="download"),
                controls.upload("Load a lesson", call(progress.load_lesson), kind="primary", multiple=False),
                cls="cluster",
            ),
            cls="cluster between",
        ),
        data_drop=True,
        aria_label="For trainers",
    )
