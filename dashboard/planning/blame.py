"""Which rules held a run's work up, and whether more nodes would lift them."""

from collections import defaultdict

import numpy as np

from dashboard.analysis.columns import total_by
from dashboard.analysis.timeline import Timeline
from dashboard.core.ledger import OPEN, Ledger
from dashboard.core.reasons import NO_REASON, REASONS
from dashboard.planning.trial import Blame

# Work that meets one of these never starts, whatever else runs.
PERMANENT = {
    *("UNKNOWN_QUEUE", "PLACEMENT_RULE", "ACCESS_DENIED", "QUEUE_STOPPED", "MAXIMUM_ALLOCATION", "INVALID_PARTITION"),
    *("INVALID_REQUEST", "CONSTRAINTS_DISABLED", "UNTAGGED", "NO_NODES"),
    *("NEEDS_MULTI_ROLE", "INVALID_ROLES", "INVALID_TASK", "NO_AGENTS"),
}
# These are counts or amounts, not shares of the cluster.
FIXED = PERMANENT | {"MAX_APPLICATIONS", "MAX_PARALLEL_APPS", "QUOTA_LIMIT", "SUPPRESSED"}
# These are shares of the queue's guarantee, of its maximum, or of both.
SHARES = {
    "USER_LIMIT": (1, 0),
    "QUEUE_MAXIMUM": (0, 1),
    "AM_LIMIT": (1, 1),
    "USER_AM_LIMIT": (1, 1),
    "COULD_NOT_SCHEDULE_ON_NODE": (1, 1),
}
# The queue setting behind a rule.
SETTINGS = {
    "USER_LIMIT": "user-limit-factor",
    "QUEUE_MAXIMUM": "maximum-capacity",
    "AM_LIMIT": "maximum-am-resource-percent",
    "USER_AM_LIMIT": "maximum-am-resource-percent",
    "MAX_PARALLEL_APPS": "max-parallel-apps",
    "MAX_APPLICATIONS": "maximum-applications",
    "MAXIMUM_ALLOCATION": "maximum-allocation-mb",
    "QUEUE_STOPPED": "state",
    "ACCESS_DENIED": "acl_submit_applications",
    "INVALID_PARTITION": "accessible-node-labels",
    "QUOTA_LIMIT": "limit",
}


def blames(line: Timeline, ledger: Ledger) -> list[Blame]:
    """The costliest first. A master's wait counts for all the containers that its app has yet to ask for."""
    columns = line.columns
    work = total_by(columns.ask_app, columns.app_count, columns.ask_count * columns.ask_is_work)
    weights = np.where(columns.ask_is_master, work[columns.ask_app], 1)[columns.wait_ask] * columns.wait_count
    app_reasons = np.array([app.reason for app in ledger.apps], np.int64)[columns.ask_app[columns.refusal_ask]]
    refusals = np.where(columns.refusal_reason == NO_REASON, app_reasons, columns.refusal_reason)
    refused = columns.ask_is_work[columns.refusal_ask] & (refusals != NO_REASON)

    asks = np.concatenate([columns.wait_ask, columns.refusal_ask[refused]])
    reasons = np.concatenate([columns.wait_reason, refusals[refused]])
    seconds = np.concatenate([weights * line.lengths(columns.wait_start, columns.wait_end), np.zeros(refused.sum())])
    never = np.concatenate([weights * (columns.wait_end == OPEN), columns.refusal_count[refused]])
    queues, partitions = [*columns.queues, ""], [*columns.partitions, ""]
    shape = (len(REASONS), len(queues), len(partitions))
    keys = np.ravel_multi_index((reasons, columns.ask_queue[asks], columns.ask_partition[asks]), shape, mode="wrap")
    cells, rows = np.unique(keys, return_inverse=True)

    allowances = {(row.queue, row.partition): (sum(row.guaranteed), sum(row.maximum)) for row in line.allowances}
    room: dict[str, float] = defaultdict(float)
    for node in columns.nodes:
        room[node.partition] += sum(node.capacity)
    found = []
    totals = (np.bincount(rows, seconds).tolist(), np.bincount(rows, never).tolist())
    for reason, queue, partition, waited, unstarted in zip(*np.unravel_index(cells, shape), *totals, strict=True):
        code, place = REASONS[reason].code, (queues[queue], partitions[partition])
        scale = np.dot(SHARES[code], allowances.get(place, (0, 0))) if code in SHARES else room[place[1]]
        if waited or unstarted:
            found.append(Blame(code, *place, waited, int(unstarted), 0 if code in FIXED else float(scale)))
    return sorted(found, key=lambda blame: -blame.seconds)
