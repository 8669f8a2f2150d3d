"""The question "why?", from a finished run to its answer. The page, the command and Python callers all ask it here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from dashboard.analysis.findings import Finding, findings, waiting_phrase
from dashboard.analysis.timeline import timeline
from dashboard.analysis.units import clock, counted
from dashboard.analysis.view import View
from dashboard.analysis.why.episodes import Episode, Episodes, Subject, choose, episodes_of, telling_time
from dashboard.analysis.why.fixes import Search
from dashboard.analysis.why.mesos import funnel as mesos
from dashboard.analysis.why.model import REASON_NAMED, Explanation, Fix, Funnel, Lever
from dashboard.analysis.why.replay import Work, advancing, finish
from dashboard.analysis.why.yarn import funnel as yarn
from dashboard.analysis.why.yarn.case import Case
from dashboard.core.ledger import MASTER, OPEN, AppRow
from dashboard.core.simulation import Run
from dashboard.edits.systems import System, only
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import quoted, suggestion


class Answer(NamedTuple):
    findings: list[Finding]
    explanation: Explanation | None  # None if no app was named and none was held up.
    fixes: list[Fix]


@dataclass
class Notebook:
    """What an inquiry has found so far."""

    explanation: Explanation | None = None
    fixes: list[Fix] = field(default_factory=list)
    runs: int = 0
    progress: float = 0


class Inquiry:
    """One subject of one run. Its two parts are `Work`, since each may run the scenario again."""

    def __init__(self, run: Run, system: System, subject: Subject) -> None:
        self.scenario, self.system, self.subject = run.scenario, system, subject
        self.line = timeline(run, system)
        self.episodes = episodes_of(self.line, run.ledgers[system])
        self._whole = run if run.done and len(run.ledgers) == 1 else None
        self._replayed: Run | None = None
        self._levers: list[Lever] | None = None

    def explain(self, notebook: Notebook) -> Work[None]:
        notebook.explanation = yield from self._explanation(notebook)

    def fix(self, notebook: Notebook) -> Work[None]:
        if episode := self.subject.episode:
            search = self._search(episode)
            for _ in search.work((yield from self._first_levers(episode))):
                notebook.fixes, notebook.runs, notebook.progress = search.fixes, search.runs, search.progress
                yield
            notebook.fixes, notebook.runs = search.fixes, search.runs

    def look_ahead(self) -> Work[None]:
        """Before both parts, it lets one replay serve them: the levers are taken on the way to a later moment."""
        episode = self.subject.episode
        if episode and telling_time(episode, self.episodes.ledger) < self.subject.time:
            yield from self._first_levers(episode)

    def _search(self, episode: Episode) -> Search:
        return Search(self.scenario, self.system, self.episodes, episode, self.line.cutoff)

    def _first_levers(self, episode: Episode) -> Work[list[Lever]]:
        if self._levers is None:
            run = yield from self._run_at(telling_time(episode, self.episodes.ledger))
            self._levers = self._search(episode).first_levers(run)
        return self._levers

    def _explanation(self, notebook: Notebook) -> Work[Explanation]:
        app, time, episode = self.subject
        row, horizon = self.episodes.ledger.apps[app], self.line.horizon / 1000
        about = (self.system, row.name, row.queue, row.user, time / 1000)
        if episode is None:
            return Explanation(*about, None, 0, "", False, _untroubled(row, time, horizon))
        run = yield from self._run_at(episode.start if episode.refused else time, notebook)
        funnel, phrase = mesos.explain(run.mesos, episode) if run.mesos else yarn.explain(Case(run, episode))
        sentence = _sentence(self.system, row, episode, funnel, self.line.done)
        return Explanation(
            *about, episode.request, episode.containers, episode.code, episode.refused, sentence, funnel, phrase
        )

    def _run_at(self, time: int, notebook: Notebook | None = None) -> Work[Run]:
        """Work that waits for ever is explained where the run ends, which needs no replay."""
        if self._whole and self._whole.time == time:
            return self._whole
        run, self._replayed = self._replayed, None  # Not to be shared while it moves.
        if run is None or run.time > time:
            run = Run(only(self.scenario, self.system))
        for _ in advancing(run, time):
            if notebook:
                notebook.progress = run.time / max(time, 1)
            yield
        self._replayed = run
        return run


def _untroubled(row: AppRow, time: int, horizon: float) -> str:
    if time < row.submit:
        return f"{row.name} is not submitted until {clock(row.submit / 1000, horizon)}."
    if row.end <= time:
        return (
            f"{row.name} {'finished' if row.state == 'FINISHED' else 'was killed'} at {clock(row.end / 1000, horizon)}."
        )
    return f"{row.name} waits for nothing at this time."


def _sentence(system: System, row: AppRow, episode: Episode, funnel: Funnel, done: bool) -> str:
    whole, one = episode.request == MASTER, episode.containers == 1 or episode.request == MASTER
    who = (
        row.name
        if whole
        else f"{counted(episode.containers, 'container' if system == 'yarn' else 'task')} of {row.name}"
    )
    if episode.refused:
        text = f"{who} {'is' if one else 'are'} rejected: “{REASON_NAMED[episode.code].label}”."
    else:
        length = " for ever" if done and episode.end == OPEN else ""
        phrase = waiting_phrase(episode.code).replace(" its ", " the queue’s " if system == "yarn" else " the role’s ")
        text = f"{who} wait{'s' * one}{length} {phrase}."
    others = [f"“{stage.rule}”" for stage in funnel.stages if stage.verdict == "also binds"]
    if others:
        text += f" {' and '.join(others)} would stop {'it' if one else 'them'} too."
    return text


def subject_of(
    episodes: Episodes, view: View, ranked: list[Finding], app: int | None, request: int | None, seconds: float | None
) -> Subject | None:
    """With nothing chosen, the worst case of the top finding."""
    if (
        app is None
        and view.reason is None
        and seconds is None
        and (top := next((each for each in ranked if each.reason), None))
    ):
        view = episodes.view(view.line, top.queue, top.reason)
    return choose(episodes, view, app, request, None if seconds is None else round(seconds * 1000))


def app_named(episodes: Episodes, name: str) -> int | None:
    return next((app for app, row in enumerate(episodes.ledger.apps) if row.name == name), None)


def why(
    scenario: Scenario,
    app: str | None = None,
    *,
    seconds: float | None = None,
    queue: str = "",
    reason: str = "",
    request: int | None = None,
    system: str | None = None,
    fixes: bool = True,
    explained: Callable[[Explanation], None] = lambda _: None,
) -> Answer:
    """Rank the scenario's findings, and explain one app: the one named, or the worst within a queue and a reason.

    `explained` gets the explanation before the search for fixes, which takes longer.
    """
    run = Run(scenario)
    system = _system_of(run, app, system)
    names = [row.name for row in run.ledgers[system].apps]
    if app is not None and app not in names:
        raise InputError(f"There is no app or framework {quoted(app)}.{suggestion(app, names)}")
    if reason and reason.upper() not in REASON_NAMED:
        raise InputError(f"There is no reason {quoted(reason)}.{suggestion(reason, REASON_NAMED)}")
    run.advance()  # Only now, so that a slip is not reported after a long run.
    line = timeline(run, system)
    episodes, view = episodes_of(line, run.ledgers[system]), _view(run, system, queue, reason)
    position = None if app is None else app_named(episodes, app)
    if request is not None and (
        position is None or request not in {MASTER, *episodes.ask_request[line.columns.ask_app == position]}
    ):
        raise InputError(
            "That request is not one of the app’s. Name an app, and one of its requests that has containers."
        )
    ranked = findings(view, run)
    subject = subject_of(episodes, view, ranked, position, request, seconds)
    if subject is None:
        return Answer(ranked, None, [])
    inquiry, notebook = Inquiry(run, system, subject), Notebook()
    if fixes:
        finish(inquiry.look_ahead())
    finish(inquiry.explain(notebook))
    assert notebook.explanation
    explained(notebook.explanation)
    if fixes:
        finish(inquiry.fix(notebook))
    return Answer(ranked, notebook.explanation, notebook.fixes)


def _system_of(run: Run, app: str | None, named: str | None) -> System:
    if named is not None:
        if named.lower() not in run.ledgers:
            raise InputError(f"This scenario has no {quoted(named)} cluster. Use {' or '.join(run.ledgers)}.")
        return "yarn" if named.lower() == "yarn" else "mesos"
    is_framework = run.mesos is not None and any(row.name == app for row in run.mesos.ledger.apps)
    is_app = run.yarn is not None and any(row.name == app for row in run.yarn.ledger.apps)
    return "mesos" if run.yarn is None or (is_framework and not is_app) else "yarn"


def _view(run: Run, system: System, queue: str, reason: str) -> View:
    """A page ignores a choice that the run lacks. A caller is told."""
    line = timeline(run, system)
    paths = [
        path for path in line.columns.queues if queue in (path, path.removeprefix("root."), path.rpartition(".")[2])
    ]
    if queue and len(paths) != 1 and queue not in paths:
        hint = f" Give its full path: {' or '.join(paths)}." if paths else suggestion(queue, line.columns.queues)
        raise InputError(f"There is no one queue or role {quoted(queue)}.{hint}")
    view = episodes_of(line, run.ledgers[system]).view(line, paths[0] if len(paths) == 1 else queue, reason.upper())
    if reason and view.reason is None:
        raise InputError(f"Nothing in this run waits or is rejected for {reason.upper()}.")
    return view
