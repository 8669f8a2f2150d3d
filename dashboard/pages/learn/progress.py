"""What is kept of a lesson, and the commands that move it on.

Each lesson is worked in a scenario of its own, so the visitor's is never touched. That scenario's notes hold the
lesson's file, which goes with share links, and the learner's attempt, which does not.
"""

from typing import Literal

import msgspec
from msgspec.structs import replace

from dashboard.lessons import knobs
from dashboard.lessons.course import course
from dashboard.lessons.model import Lesson
from dashboard.lessons.reading import at, prove, read_lesson
from dashboard.scenario.base import InputError
from dashboard.store.library import MissingError
from dashboard.store.shares import Shares
from dashboard.store.snapshot import digest_of, snapshot_of
from dashboard.web.actions import command, view_text
from dashboard.web.frame import Frame
from dashboard.web.protocol import Upload

LESSON, ATTEMPT, PROGRESS = "lesson", "lesson attempt", "lessons"
MOST_REMEMBERED = 100


class Attempt(msgspec.Struct):
    prediction: int | None = None  # Counted from 1.
    hints: int = 0
    solution: bool = False


class Visit(msgspec.Struct):
    title: str
    scenario: str
    passed: bool = False


class Progress(msgspec.Struct):
    visits: dict[str, Visit] = {}  # By the digest of the lesson's file.
    home: str = ""  # The visitor's own scenario, from which they last opened a lesson.


def lesson_file(frame: Frame) -> bytes | None:
    content: bytes | None = frame.notes.get(LESSON, bytes)
    return content


def attempt_of(frame: Frame) -> Attempt:
    return frame.notes.get(ATTEMPT, Attempt) or Attempt()


def progress_of(frame: Frame) -> Progress:
    return frame.visitor_notes.get(PROGRESS, Progress) or Progress()


def record(frame: Frame, content: bytes, *, passed: bool = False, home: str = "") -> None:
    """Remember where this lesson is being worked. Once passed, it stays passed."""
    key, visit = digest_of(content), Visit(read_lesson(content).title, frame.document.id, passed)

    def merged(progress: Progress) -> Visit:
        return replace(visit, passed=passed or progress.visits.get(key, visit).passed)

    if home or merged(known := progress_of(frame)) != known.visits.get(key):
        with frame.visitor_notes.changing(PROGRESS, Progress) as progress:
            progress.visits = dict(list((progress.visits | {key: merged(progress)}).items())[-MOST_REMEMBERED:])
            progress.home = home or progress.home


@command
def open_lesson(frame: Frame, name: str) -> None:
    _open(frame, _from_course(name))


@command
def load_lesson(frame: Frame, files: list[Upload]) -> None:
    if len(files) != 1:
        raise InputError("Choose one lesson file at a time.")
    with at(files[0].name):
        prove(read_lesson(files[0].data))
    _open(frame, files[0].data)
    frame.toast("The lesson is sound: its start fails the goal, and its solution meets it.", "good")


@command
def resume(frame: Frame, key: str) -> None:
    """For a lesson that came from a file or a link."""
    if not _return_to(frame, key, _home(frame)):
        raise InputError("That lesson’s scenario was deleted. Load its file, or open its link, again.")


@command
def download_lesson(frame: Frame, name: str = "") -> None:
    """One of the course, or else the open one."""
    content = _from_course(name) if name else _open_file(frame)
    frame.download("lesson.json" if content.lstrip().startswith(b"{") else "lesson.yaml", content)


@command
def share_lesson(frame: Frame) -> None:
    """The link opens the start, however far the trainer has come."""
    frame.require_saved()
    lesson = _open_lesson(frame)
    start = frame.document._replace(snapshot=snapshot_of(lesson.start))
    Shares(frame.account).create(start, "/learn", _opening_view(lesson))


@command
def predict(frame: Frame, choice: int | None = None) -> None:
    if choice is None or not 1 <= choice <= len(_open_lesson(frame).question.choices):
        raise InputError("Choose one of the answers.")
    with frame.notes.changing(ATTEMPT, Attempt, keep=False) as attempt:
        attempt.prediction = choice
    record(frame, _open_file(frame))


@command
def reveal(frame: Frame, what: Literal["hint", "solution"]) -> None:
    with frame.notes.changing(ATTEMPT, Attempt, keep=False) as attempt:
        attempt.hints += what == "hint"
        attempt.solution |= what == "solution"


@command
def turn(frame: Frame, name: str, value: str) -> None:
    control = knobs.control_named(_open_lesson(frame), name)
    frame.change(lambda scenario: knobs.turn(control, scenario, value), f"{control.label}: {value}")


@command
def apply_solution(frame: Frame) -> None:
    lesson = _open_lesson(frame)
    frame.change(lambda _: knobs.turned(lesson, lesson.solution.set), "Applied the solution")


@command
def start_over(frame: Frame) -> None:
    lesson = _open_lesson(frame)
    frame.change(lambda _: lesson.start, "Started the lesson over")
    frame.notes.delete(ATTEMPT)


def _open(frame: Frame, content: bytes) -> None:
    lesson, key, home = read_lesson(content), digest_of(content), _home(frame)
    if _return_to(frame, key, home):
        return
    frame.open(lesson.start, "Opened the lesson", origin=f"lesson/{key}")
    frame.notes.put(LESSON, content, shared=True, keep=False)
    _arrive(frame, content, home)


def _return_to(frame: Frame, key: str, home: str) -> bool:
    frame.require_saved()
    visit = progress_of(frame).visits.get(key)
    if visit is None:
        return False
    try:
        frame.show(frame.library.read(visit.scenario))
    except MissingError:
        return False
    frame.library.visit(visit.scenario)
    _arrive(frame, _open_file(frame), home)
    return True


def _arrive(frame: Frame, content: bytes, home: str) -> None:
    frame.view = _opening_view(read_lesson(content))
    record(frame, content, home=home)


def _opening_view(lesson: Lesson) -> dict[str, str]:
    """The charts open at the time of the first check."""
    return {"t": view_text(lesson.goal.checks[0].at)} | ({"resource": lesson.resource} if lesson.resource else {})


def _home(frame: Frame) -> str:
    return "" if lesson_file(frame) else frame.document.id


def _from_course(name: str) -> bytes:
    if name not in course():
        raise InputError("There is no such lesson. Reload the page.")
    return course()[name]


def _open_file(frame: Frame) -> bytes:
    if content := lesson_file(frame):
        return content
    raise InputError("This scenario is not a lesson. Choose one under Learn.")


def _open_lesson(frame: Frame) -> Lesson:
    return read_lesson(_open_file(frame))
