"""The monitors that look after created queues. Each runs only if `scheduler.monitor.policies` lists it."""

import math

from dashboard.core.yarn.config.capacities import update_children
from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.cluster import monitors
from dashboard.core.yarn.config.managed import book, entitle, refuses_when_full, spare, update_template
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.config.settings.kinds import CS, RM
from dashboard.core.yarn.config.settings.preemption import DELETION_POLICY, MANAGEMENT_POLICY
from dashboard.core.yarn.config.settings.queue import V2
from dashboard.core.yarn.java import f32, hash_order


class Upkeep:
    """Call each method at every multiple of its interval, in milliseconds. An interval of 0 means never."""

    def __init__(self, configuration: Configuration) -> None:
        running = monitors(configuration)
        self.configuration = configuration
        self.expiry = configuration.integer(CS + V2 + "queue-expiration-time")
        self.removal_interval = max(self.expiry * 1000, 0) if DELETION_POLICY in running else 0
        interval = configuration.integer(RM + "monitor.capacity.queue-management.monitoring-interval")
        self.entitlement_interval = max(interval, 0) if MANAGEMENT_POLICY in running else 0
        self.marked: set[str] = set()

    def remove_idle(self, now: int, busy: set[str], last_submitted: dict[str, int]) -> list[QueueConfig]:
        """Remove created queues found empty twice running, and return them. Matches `AutoCreatedQueueDeletionPolicy`.

        `busy` holds the paths of leaves with apps; `last_submitted`, when each path last took an app or a new child.
        """
        configuration = self.configuration
        idle = [queue for queue in configuration.known.values() if self._is_idle(queue) and queue.path not in busy]
        due = [queue for queue in idle if queue.hadoop_path in self.marked]
        self.marked = {queue.hadoop_path for queue in idle} - self.marked
        removed = [queue for queue in due if (now - last_submitted.get(queue.path, 0)) // 1000 > self.expiry]
        for queue in removed:
            if queue.parent is not None:
                configuration.remove_created(queue.parent, queue)
                update_children(configuration, queue.parent)
        return removed

    def _is_idle(self, queue: QueueConfig) -> bool:
        if not queue.is_dynamic or queue.children or queue.parent is None or queue.parent.template is not None:
            return False
        return self.configuration.read.flag(key_of(V2 + "queue-auto-removal.enable", queue.hadoop_path), True)

    def move_entitlements(self, busy: set[str], first_submitted: dict[str, int]) -> bool:
        """Pass the capacity of empty legacy leaves to waiting ones. Matches `QueueManagementDynamicEditPolicy`.

        `busy` holds the paths of leaves with apps; `first_submitted`, when each took its oldest app that is not parked.
        Returns whether any share changed.
        """
        changed = False
        queues = self.configuration.known
        for path in hash_order([path for path, queue in queues.items() if queue.template is not None]):
            parent = queues[path]
            if parent.template is not None and not refuses_when_full(self.configuration, parent):
                if not all(child.is_dynamic for child in parent.children):
                    break  # A listed child makes Hadoop abandon the round.
                changed = self._move_below(parent, parent.template, busy, first_submitted) or changed
        return changed

    def _move_below(
        self, parent: QueueConfig, template: QueueConfig, busy: set[str], first_submitted: dict[str, int]
    ) -> bool:
        configuration = self.configuration
        # Of the leaves that share a path, any one speaks for it, and the latest takes the change.
        leaves = {leaf.path: configuration.known[leaf.hadoop_path] for leaf in parent.children}
        idle = [leaf for leaf in parent.children if leaf.path not in busy]
        asking = [leaf.path for leaf in parent.listed if leaf.path in first_submitted]  # This order breaks ties.
        wanting = dict.fromkeys([leaves[path] for path in sorted(asking, key=first_submitted.__getitem__)])
        update_template(configuration, parent, template)
        changed = False
        for label, offered in template.labelled.items():
            losing = [leaf for leaf in idle if label in leaf.activated]
            for leaf in losing:
                leaf.labelled[label].configured_minimum = configuration.nothing
            emptied = list(dict.fromkeys([leaves[leaf.path] for leaf in losing]))
            freed = 0.0
            for _ in emptied:
                freed = f32(freed + offered.absolute_capacity)
            room = (
                f32(spare(parent, template, label, freed) / offered.absolute_capacity)
                if offered.absolute_capacity > 0
                else 0.0
            )
            waiting = [leaf for leaf in wanting if label not in leaf.activated]
            chosen = waiting[: math.floor(room)] if 1 <= room < math.inf else []
            for leaf in emptied + chosen:
                entitle(configuration, leaf, template, label, leaf in chosen)
                book(leaf, template, label, leaf in chosen)
                changed = configuration.entitlements_moved = True
        return changed
