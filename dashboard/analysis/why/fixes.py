"""The search for fixes: pull a lever, run, read off that run whatever still holds the app up, and lift that too."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from dashboard.analysis.columns import Columns, Mask
from dashboard.analysis.reasons import ROUTINE
from dashboard.analysis.why import effects
from dashboard.analysis.why.episodes import Episode, Episodes
from dashboard.analysis.why.mesos import levers as mesos
from dashboard.analysis.why.model import Fix, Lever
from dashboard.analysis.why.replay import Work, advancing, replay
from dashboard.analysis.why.yarn import levers as yarn
from dashboard.analysis.why.yarn.case import Case
from dashboard.core.ledger import MASTER, OPEN
from dashboard.core.problems import RefusedError
from dashboard.core.simulation import Run
from dashboard.core.validation import validate
from dashboard.edits.changes import apply_changes
from dashboard.edits.records import Place
from dashboard.edits.systems import System, only
from dashboard.formats.change import advice
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import Baseline

MOST_FIXES = 3
MOST_LEVERS = 4
MOST_GROWTH = 5  # No fix makes a cluster more than this many times as large.
MOST_STEPS = 8  # For one fix.
PROMPT = 60_000  # Work that starts within this many milliseconds is held up no longer.
# Once a fix starts more of the work, it goes on to lift only these. It does not look for room for all the rest.
LIMITS = ("MAX_PARALLEL_APPS", "AM_LIMIT", "USER_AM_LIMIT", "QUEUE_MAXIMUM", "USER_LIMIT", "QUOTA_LIMIT")


class Trial(NamedTuple):
    scenario: Scenario
    pulled: tuple[tuple[str, Lever], ...]  # Each with the code of the rule that it was pulled against.
    run: Run
    episodes: Episodes


class Search:
    def __init__(self, scenario: Scenario, system: System, base: Episodes, episode: Episode, end: int) -> None:
        """`end` is how far the scenario's own run went: OPEN, unless it was cut short."""
        self.scenario, self.system, self.base, self.episode, self.end = scenario, system, base, episode, end
        self.deadline = end if episode.is_final else episode.start + min(PROMPT, (episode.end - episode.start) // 2)
        self.fixes: list[Fix] = []
        self.runs = 0
        self.progress = 0.0

    def first_levers(self, run: Run) -> list[Lever]:
        """`run` stands at a time within the episode."""
        return list(islice(self._levers(run, self.episode, 1), MOST_LEVERS))

    def work(self, levers: list[Lever]) -> Work[None]:
        """Fixes appear in `fixes` as they are proved."""
        offered: list[set[Place]] = []
        for done, lever in enumerate(levers, 1):
            if trial := (yield from self._pursue(lever)):
                trial = yield from self._pruned(trial)
                places = _places(trial.pulled)
                # One that only adds to an earlier fix is not the smallest.
                if not any(earlier <= places for earlier in offered) and (fix := (yield from self._judge(trial))):
                    offered.append(places)
                    self.fixes = sorted([*self.fixes, fix], key=_buys_machines)
            self.progress = done / len(levers)
            if len(self.fixes) == MOST_FIXES:
                break

    def _levers(self, run: Run, episode: Episode, push: int) -> Iterator[Lever]:
        """Those that change something, and stay within reason."""
        on_yarn = self.system == "yarn"
        seen, most = set(), MOST_GROWTH * max(2, effects.machines(only(self.scenario, self.system))[0])
        for lever in yarn.levers(Case(run, episode), push) if on_yarn else mesos.levers(mesos.Case(run, episode), push):
            try:
                changed = apply_changes(run.scenario, lever.changes)
            except InputError:
                continue
            if lever.name not in seen and changed != run.scenario and effects.machines(changed)[0] <= most:
                seen.add(lever.name)
                yield lever

    def _pursue(self, first: Lever) -> Work[Trial | None]:
        """The last trial that started more of the work than those before it."""
        best, least = None, self._shortfall(self.base)
        trial = yield from self._try(self.scenario, (), self.episode.code, [first])
        for _ in range(MOST_STEPS):
            if trial is None:
                break
            if (shortfall := self._shortfall(trial.episodes)) < least:
                best, least = trial, shortfall
            obstacle = self._obstacle(trial.episodes) if shortfall else None
            if obstacle is None or obstacle.code in ROUTINE:
                return trial if best is None else best
            if best and not self._must_go_on(trial, obstacle):
                break
            levers = yield from self._next_levers(trial, obstacle)
            trial = yield from self._try(trial.scenario, trial.pulled, obstacle.code, levers)
        return best

    def _pruned(self, trial: Trial) -> Work[Trial]:
        """Without the levers that turn out to make no difference."""
        for name in list(dict.fromkeys(lever.name for _, lever in trial.pulled))[:-1]:
            *kept, (code, last) = others = [each for each in trial.pulled if each[1].name != name]
            if _places(others) & _places(each for each in trial.pulled if each[1].name == name):
                continue  # A later lever built on this one's value.
            try:
                scenario = apply_changes(self.scenario, [change for _, lever in kept for change in lever.changes])
            except InputError:
                continue
            smaller = yield from self._try(scenario, tuple(kept), code, [last])
            if smaller and self._shortfall(smaller.episodes) <= self._shortfall(trial.episodes):
                trial = smaller
        return trial

    def _must_go_on(self, trial: Trial, obstacle: Episode) -> bool:
        """Whether a fix that already starts more of the work is still only half of one."""
        if not self.episode.is_final:
            return obstacle.code in LIMITS and obstacle.code not in dict(trial.pulled)
        # A master that starts is no use if nothing else of the app ever does.
        is_whole = self.episode.request == MASTER or trial.pulled[-1][1].name == "nodes"
        return is_whole or obstacle.refused or obstacle.code in LIMITS

    def _next_levers(self, trial: Trial, obstacle: Episode) -> Work[list[Lever]]:
        """A lever that was pulled already goes further before another is touched."""
        run = trial.run
        if obstacle.refused and run.time != obstacle.start:
            run = yield from replay(trial.scenario, self.system, obstacle.start)
        pulls = Counter(lever.name for code, lever in trial.pulled if code == obstacle.code)
        used = {lever.name for _, lever in trial.pulled}
        levers = self._levers(run, obstacle, 2 ** max(0, max(pulls.values(), default=0) - 1))
        return sorted(levers, key=lambda lever: (pulls[lever.name] > 2, lever.name not in used))

    def _try(
        self, scenario: Scenario, pulled: tuple[tuple[str, Lever], ...], code: str, levers: list[Lever]
    ) -> Work[Trial | None]:
        """Run the first of these levers with which the scheduler would start."""
        for lever in levers:
            try:
                changed = apply_changes(scenario, lever.changes)
                # If it is refused again at the same moment, the rest of the run can tell nothing more.
                run = yield from replay(
                    changed, self.system, self.episode.start if self.episode.refused else self.deadline
                )
            except InputError, RefusedError:
                continue
            self.runs += 1
            episodes = self._read(run)
            if self.episode.refused and not (episodes.refused & self._own(episodes)).any():
                yield from advancing(run, self.deadline)
                episodes = self._read(run)
            return Trial(changed, (*pulled, (code, lever)), run, episodes)
        return None

    def _read(self, run: Run) -> Episodes:
        ledger = run.ledgers[self.system]
        return Episodes(Columns(ledger, copy=True), ledger)

    def _own(self, episodes: Episodes) -> Mask:
        own: Mask = (episodes.app == self.episode.app) & (episodes.request == self.episode.request)
        return own

    def _shortfall(self, episodes: Episodes) -> int:
        left = effects.unstarted(episodes, self.episode, self.deadline)
        if self.episode.request == MASTER:
            return 2 * left or int(effects.is_idle(episodes, self.episode, self.deadline))
        return left

    def _obstacle(self, episodes: Episodes) -> Episode | None:
        """What holds the request up now, or else whatever it comes after."""
        holding = (episodes.app == self.episode.app) & (episodes.refused | (episodes.end == OPEN))
        return episodes.worst(holding & self._own(episodes), holding)

    def _judge(self, trial: Trial) -> Work[Fix | None]:
        yield from advancing(trial.run, self.end)
        after, noun = self._read(trial.run), "container" if self.system == "yarn" else "task"
        if (gain := effects.gain(self.base, after, self.episode, noun)) is None:
            return None
        try:
            validate(trial.scenario)
        except InputError:
            return None
        gains, costs = effects.side_effects(self.base, after, self.episode, noun)
        yield
        changes = [change for _, lever in trial.pulled for change in lever.changes]
        first, *rest = {lever.name: lever.title for _, lever in trial.pulled}.values()
        *titles, last = [first, *(title[0].lower() + title[1:] for title in rest)]
        return Fix(
            title=", ".join([*titles, f"and {last}"]) if titles else last,
            lifts=list(dict.fromkeys([self.episode.code, *(code for code, _ in trial.pulled)])),
            differences=effects.differences(self.scenario, trial.scenario, changes),
            gains=[gain, *gains],
            costs=[*effects.hardware(self.scenario, trial.scenario), *costs],
            deploy=_deploying(self.scenario, trial.scenario),
            changes=changes,
        )


def _places(pulled: Iterable[tuple[str, Lever]]) -> set[Place]:
    return {change.place for _, lever in pulled for change in lever.changes}


def _buys_machines(fix: Fix) -> bool:
    return any(change.place[:2] in (("yarn", "nodes"), ("mesos", "agents")) for change in fix.changes)


def _deploying(before: Scenario, after: Scenario) -> list[str]:
    """What a running ResourceManager would need: a refresh, a queue stopped first, or a restart."""
    if before.yarn is None or after.yarn is None or before.yarn.properties == after.yarn.properties:
        return []
    return advice(replace(after.yarn, baseline=Baseline(properties=before.yarn.properties)))
