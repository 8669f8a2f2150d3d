"""A scenario's events: nodes that leave and return, and apps that are killed."""

from typing import Final, final

from dashboard.core.ledger import KILLED, LOST, Outage
from dashboard.core.yarn import accounts, users
from dashboard.core.yarn.heartbeats import Heartbeats
from dashboard.core.yarn.masters import Masters
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.resizing import Resizer
from dashboard.core.yarn.state import State
from dashboard.core.yarn.timetable import Timetable
from dashboard.scenario.model import Event


@final
class Events:
    def __init__(
        self, events: tuple[Event, ...], state: State, masters: Masters, resizer: Resizer, heartbeats: Heartbeats
    ) -> None:
        self.state: Final = state
        self.masters: Final = masters
        self.resizer: Final = resizer
        self.heartbeats: Final = heartbeats
        self.registrations = len(state.nodes)
        self.timetable: Final[Timetable[Event]] = Timetable()
        app_names = {app.name for app in state.ledger.apps} if events else set()
        for event in events:
            if event.target in app_names if event.kind == "kill" else self._nodes_of(event):
                self.timetable.add(round(event.at * 1000), event)

    def happen(self) -> None:
        while self.timetable.next_time() <= self.state.now:
            for event in self.timetable.pop():
                if event.kind == "kill":
                    for app in [app for app in self.state.apps.values() if app.spec.name == event.target]:
                        self.masters.end(app, KILLED)
                for node in self._nodes_of(event):
                    node.gone = node.gone or event.kind == "gone"
                    if node.up and event.kind != "return":
                        self._lose(node)
                    elif not node.up and not node.gone and event.kind == "return":
                        self._regain(node)

    def _nodes_of(self, event: Event) -> list[Node]:
        if event.kind not in ("unreachable", "return", "gone"):
            return []
        named = self.state.node_named.get(event.target)
        return [named] if named else [node for node in self.state.nodes if node.rack == event.target]

    def _lose(self, node: Node) -> None:
        """`CapacityScheduler.removeNode`."""
        node.up = False
        held = [each for app in self.state.apps.values() for each in app.containers_on(node)]
        self.masters.runtime.end_all(held, LOST)
        if node.reservation is not None:
            accounts.unreserve(self.state, node.reservation)
        self._mark(node, False)
        self.masters.recover()

    def _regain(self, node: Node) -> None:
        node.joined = self.registrations
        self.registrations += 1
        if self.masters.runtime.node_queues:
            self.masters.runtime.node_queues[node.index].reported = 0
        self._mark(node, True)

    def _mark(self, node: Node, up: bool) -> None:
        node.up = up
        self.state.nodes_up += 1 if up else -1
        self.state.ledger.outages.append(Outage(self.state.now, node.index, up))
        self.resizer.follow_nodes()
        self.heartbeats.follow_nodes()
        # The label manager's event makes Hadoop update every queue again, now with the users recounted.
        for leaf in self.state.queues.values():
            if leaf.inactive:
                self.masters.activation.activate(leaf)
                users.remeasure(leaf, self.state.calculator)
                if leaf.active:
                    users.consult(leaf.lanes[0], False)
