"""One lesson: its story and question on the left; its goal, controls and live charts on the right."""

from dashboard.analysis.units import duration
from dashboard.components import controls, ui
from dashboard.components.run_charts import run_chart, scrubber
from dashboard.components.scene import scene_of
from dashboard.lessons import knobs
from dashboard.lessons.course import course
from dashboard.lessons.goal import Result, has_reached, judge
from dashboard.lessons.model import Check, Lesson, Question
from dashboard.lessons.reading import read_lesson
from dashboard.pages.learn import progress
from dashboard.pages.learn.inputs import control_input
from dashboard.pages.learn.listing import home_button
from dashboard.pages.learn.progress import Attempt
from dashboard.scenario.base import InputError
from dashboard.web import h
from dashboard.web.actions import call, view
from dashboard.web.frame import Frame

ALL_LESSONS = view(lessons="all")
AGAINST_TIME = ("allocation", "dominant", "nodes", "reasons-over-time", "states")


def lesson_page(frame: Frame, content: bytes) -> h.Element:
    lesson, attempt = read_lesson(content), progress.attempt_of(frame)
    number = next((number for number, each in enumerate(course().values(), start=1) if each == content), 0)
    predicted = attempt.prediction is not None
    return h.div(
        _top(frame),
        h.div(
            ui.card(
                None,
                h.div(
                    h.p(f"Lesson {number} of {len(course())}" if number else "A trainer’s lesson", cls="eyebrow"),
                    h.h1(lesson.title, tabindex=-1, data_arrival=True),
                ),
                h.p(lesson.story),
                _question(lesson.question, attempt.prediction),
                cls="lesson-story",
            ),
            predicted and _help(lesson, attempt),
            cls="stack lesson-side",
        ),
        predicted and h.div(_work(frame, lesson, content, number), cls="stack lesson-work"),
        cls=h.classes("lesson", not predicted and "predicting"),
    )


def _top(frame: Frame) -> h.Element:
    return h.div(
        h.div(controls.button("All lessons", ALL_LESSONS, icon_name="grid"), home_button(frame), cls="cluster"),
        h.div(
            controls.button("Start over", call(progress.start_over), kind="quiet", icon_name="arrow-counterclockwise"),
            controls.button("Download", call(progress.download_lesson), kind="quiet", icon_name="download"),
            controls.button(
                "Share with a class", call(progress.share_lesson).then(dialog="share"), kind="quiet", icon_name="people"
            ),
            cls="cluster",
        ),
        cls="cluster between lesson-top",
    )


def _question(question: Question, prediction: int | None) -> h.Element:
    def choice(number: int, words: str) -> h.Element:
        if prediction is None:
            return h.button(words, act=call(progress.predict, number), type="button", cls="lesson-choice")
        tone = "good" if number == question.answer else "bad" if number == prediction else "neutral"
        mark = {"good": "Answer", "bad": "Your prediction"}.get(tone)
        return h.div(words, mark and h.strong(mark), cls=f"lesson-choice tone-{tone}")

    verdict = "Right. " if prediction == question.answer else "Not quite. "
    return h.div(
        h.h2(question.text, id="lesson-question"),
        h.div(
            [choice(number, words) for number, words in enumerate(question.choices, start=1)],
            role="group",
            aria_labelledby="lesson-question",
            cls="stack tight",
        ),
        prediction is None and h.p("Predict first. Then the simulator shows what really happens.", cls="muted small"),
        prediction is not None and h.p(h.strong(verdict), question.because, tabindex=-1, data_arrival=True),
        cls="stack lesson-question",
    )


def _help(lesson: Lesson, attempt: Attempt) -> h.Element:
    # One button changes its job, so that the keyboard's focus stays on it.
    if attempt.hints < len(lesson.hints):
        label, action = "Another hint" if attempt.hints else "Show a hint", call(progress.reveal, "hint")
    elif not attempt.solution:
        label, action = "Show the solution", call(progress.reveal, "solution")
    else:
        label, action = "Apply the solution", call(progress.apply_solution)
    hints = [h.li(ui.icon("lightbulb"), h.span(hint)) for hint in lesson.hints[: attempt.hints]]
    solution = attempt.solution and h.li(
        ui.icon("key"), h.div(_settings(lesson), h.p(lesson.solution.text, cls="muted"))
    )
    return ui.card(
        "Stuck?",
        h.ul(hints, solution, cls="lesson-hints", aria_live="polite"),
        actions=controls.button(label, action, cls="small"),
        cls="lesson-help",
    )


def _settings(lesson: Lesson) -> list[h.Element]:
    rows = []
    for name, value in lesson.solution.set.items():
        control = knobs.control_named(lesson, name)
        shown = (control.choices or {"true": "on", "false": "off"}).get(value, value + control.unit)
        rows.append(h.div(f"{control.label}: ", h.strong(shown)))
    return rows


def _work(frame: Frame, lesson: Lesson, content: bytes, number: int) -> h.Node:
    if not knobs.is_within_controls(lesson, frame.scenario):
        words = "The goal counts only what the lesson’s own controls can do. Undo that change, or start over."
        return ui.card(None, ui.empty("This scenario was changed on another page", words, icon_name="sign-stop"))
    outcome, scene = frame.outcome, scene_of(frame)
    results = _results(frame, lesson)
    passed = bool(results) and all(result.met for result in results)
    if passed and not frame.unsaved:
        progress.record(frame, content, passed=True)
    checks = [_check(check, results[place] if results else None) for place, check in enumerate(lesson.goal.checks)]
    no_link = h.span()  # In place of the link to the Queues page: the cause is one of the controls here.
    task = ui.card(
        None,
        h.div([control_input(control, frame.scenario) for control in lesson.controls], cls="lesson-controls"),
        h.div(
            h.div(h.p("Goal", cls="eyebrow"), h.h2(lesson.goal.text)),
            h.ul(checks, cls="lesson-checks"),
            h.div(ui.run_status(outcome, no_link) or _verdict(lesson, results, number), aria_live="polite"),
            cls="stack lesson-goal",
        ),
        cls="lesson-task",
    )
    charts = scene is not None and [
        run_chart(scene, name, below=place == 0 and name in AGAINST_TIME and scrubber(scene))
        for place, name in enumerate(lesson.charts)
    ]
    narrowed = scene is not None and (bool(scene.view.queue) or scene.view.reason is not None)
    clear = narrowed and controls.button("Show everything", view(queue=None, reason=None), icon_name="funnel-fill")
    return task, clear, h.div(charts, cls=h.classes("lesson-charts", outcome.stale and "stale"))


def _results(frame: Frame, lesson: Lesson) -> list[Result]:
    """Empty while the scenario is refused, or its run has yet to come far enough."""
    outcome = frame.outcome
    if outcome.run is None or outcome.stale or not has_reached(lesson.goal, outcome.run):
        return []
    try:
        return judge(lesson.goal, outcome.run)
    except InputError:  # A control took away the queue or the app that a check names.
        return []


def _check(check: Check, result: Result | None) -> h.Element:
    met = result is not None and result.met
    return h.li(
        ui.icon("check-circle-fill" if met else "circle"),
        h.span(h.span("Met: " if met else "Not met: ", cls="visually-hidden"), check.text, cls="grow"),
        result and h.span(h.strong(result.found), f" at {duration(check.at)}", cls="num muted"),
        cls=h.classes(met and "met"),
    )


def _verdict(lesson: Lesson, results: list[Result], number: int) -> h.Element:
    met = sum(result.met for result in results)
    if met < len(lesson.goal.checks):
        return h.p("Not there yet. Every change is simulated and checked at once.", cls="muted small")
    following = list(course())[number : number + 1] if number else []
    onward = call(progress.open_lesson, following[0]) if following else ALL_LESSONS
    button = controls.button("Next lesson" if following else "More lessons", onward, kind="primary", cls="small")
    return ui.notice(h.strong("Goal met. "), lesson.solution.text, tone="good", actions=button)
