"""The frame: one tab's scenario and view during one request. Commands change it, and pages draw it."""

from collections.abc import Callable
from typing import Any, Literal

from dashboard.analysis.units import counted
from dashboard.core.yarn.config.check import check
from dashboard.core.yarn.config.model import Configuration
from dashboard.edits.systems import dropped_events
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import listed
from dashboard.store.account import Account
from dashboard.store.cache import Cache
from dashboard.store.database import UnavailableError
from dashboard.store.library import Document, Library
from dashboard.store.notes import VISITOR, Notes
from dashboard.store.snapshot import Snapshot, snapshot_of
from dashboard.web.history import describe
from dashboard.web.outcomes import Outcomes
from dashboard.web.protocol import Download, Request, Toast
from dashboard.web.runs import Outcome

_configurations: Cache[Configuration] = Cache(12_000, lambda configuration: 50 + len(configuration.queues))


class Frame:
    def __init__(self, request: Request, account: Account, document: Document, outcomes: Outcomes) -> None:
        self.path = request.path
        self.view = dict(request.view)
        self.theme = request.theme
        self.polling = request.polling  # The tab only asks for more of a long computation.
        self.account = account
        self.library = Library(account)
        self.document = document  # As stored.
        self.snapshot = document.snapshot  # Ahead of it while `unsaved`.
        self.unsaved = ""  # Why the store failed. From then on, edits are only shown.
        self.toasts: list[Toast] = []
        self.downloads: list[Download] = []
        self.refresh_after: float | None = None
        self._outcomes = outcomes
        self._outcome: Outcome | None = None

    @property
    def scenario(self) -> Scenario:
        return self.snapshot.scenario

    @property
    def digest(self) -> str:
        return self.snapshot.digest

    @property
    def system(self) -> Literal["yarn", "mesos"]:
        wanted = self.view.get("system") == "mesos" or self.scenario.yarn is None
        return "mesos" if wanted and self.scenario.mesos else "yarn"

    @property
    def configuration(self) -> Configuration | None:
        """Shared between requests: read it, never change it."""
        yarn = self.scenario.yarn
        return _configurations.fetch(self.digest, lambda: check(yarn)) if yarn else None

    @property
    def outcome(self) -> Outcome:
        self._outcome = self._outcome or self._find_outcome()
        return self._outcome

    def _find_outcome(self) -> Outcome:
        history, head = self.document.history, self.document.head
        numbers = [self.document.previous or 0, *(number for number in reversed(history) if number < head)]
        earlier = [self.document.snapshot.digest, *(history[number].digest for number in numbers if number in history)]
        return self._outcomes.current(self.snapshot, earlier, self._load)

    def outcome_of(self, scenario: Scenario) -> Outcome:
        return self._outcomes.of(self.snapshot if scenario is self.scenario else snapshot_of(scenario))

    @property
    def notes(self) -> Notes:
        return Notes(self.account, self.document.id)

    @property
    def visitor_notes(self) -> Notes:
        """Those that belong to no one scenario, such as the lessons passed."""
        return Notes(self.account, VISITOR)

    def apply(self, function: Callable[..., Scenario], /, *args: Any, label: str = "", **kwargs: Any) -> None:
        """Make `function(scenario, *args, **kwargs)` the new head: one step of undo."""
        label = label or describe(self.scenario, function, *args, **kwargs)
        self.change(lambda scenario: function(scenario, *args, **kwargs), label)

    def change(self, function: Callable[[Scenario], Scenario], label: str) -> None:
        before = self.scenario
        self._save(function, label)
        if dropped := dropped_events(before, self.scenario):
            named = listed(dict.fromkeys(event.target for event in dropped))
            self.toast(
                f"This also removed {counted(len(dropped), 'event')} for {named}. Undo brings it all back.", "warn"
            )

    def _save(self, function: Callable[[Scenario], Scenario], label: str) -> None:
        def changed(snapshot: Snapshot) -> Snapshot:
            return snapshot_of(function(snapshot.scenario), snapshot)

        if not self.unsaved:
            try:
                self.show(self.library.change(self.document, changed, label))
                return
            except UnavailableError as error:
                self.unsaved = str(error)
        self._show(changed(self.snapshot))

    def open(self, scenario: Scenario, label: str = "Created", origin: str | None = None) -> None:
        """Show a new scenario of the visitor's. With an `origin`, it is listed only once they change it."""
        self.require_saved()
        self.show(self.library.read(self.library.create(snapshot_of(scenario), label, origin)))

    def show(self, document: Document) -> None:
        if document.id != self.document.id:
            self.view = {}
        self.document = document
        self._show(document.snapshot)

    def _show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._outcome = None  # A command may have looked at the one before.

    def require_saved(self) -> None:
        """For commands that act on the stored scenario, which is behind the shown one while the store is down."""
        if self.unsaved:
            raise UnavailableError(self.unsaved)

    def toast(self, text: str, tone: Literal["info", "good", "warn", "bad"] = "info") -> None:
        self.toasts.append(Toast(text, tone))

    def download(self, name: str, data: bytes | str) -> None:
        self.downloads.append(Download(name, data.encode() if isinstance(data, str) else data))

    def refresh(self, seconds: float) -> None:
        self.refresh_after = seconds if self.refresh_after is None else min(seconds, self.refresh_after)

    def _load(self, digest: str) -> Snapshot | None:
        if digest == self.document.snapshot.digest:
            return self.document.snapshot
        return None if self.unsaved else self.library.snapshot(self.document.id, digest)
