"""Why work waits or is refused. Every wait in a ledger has exactly one of these."""

from typing import Final, NamedTuple


class Reason(NamedTuple):
    code: str
    label: str  # A few plain words, for a legend.
    meaning: str  # One sentence.


REASONS: Final[list[Reason]] = []


def define(code: str, label: str, meaning: str) -> int:
    """Ledgers hold the position in `REASONS`, which is only good within one version."""
    REASONS.append(Reason(code, label, meaning))
    return len(REASONS) - 1


NO_REASON: Final = -1

# YARN refuses the app.
UNKNOWN_QUEUE: Final = define(
    "UNKNOWN_QUEUE", "No such queue", "The app names no leaf queue that exists or can be made."
)
PLACEMENT_RULE: Final = define("PLACEMENT_RULE", "Placement rule", "A placement rule rejects the app.")
ACCESS_DENIED: Final = define("ACCESS_DENIED", "Not allowed to submit", "The queue's ACLs leave this user out.")
QUEUE_STOPPED: Final = define("QUEUE_STOPPED", "Queue stopped", "The queue, or one above it, takes no new apps.")
MAX_APPLICATIONS: Final = define(
    "MAX_APPLICATIONS", "Too many apps", "The queue or the user has all the apps it may have."
)

# YARN refuses a request.
MAXIMUM_ALLOCATION: Final = define("MAXIMUM_ALLOCATION", "Container too large", "It exceeds the maximum allocation.")
INVALID_PARTITION: Final = define(
    "INVALID_PARTITION", "Partition not allowed", "The partition does not exist, or the queue has no access to it."
)
INVALID_REQUEST: Final = define("INVALID_REQUEST", "Invalid request", "Hadoop takes no request of this form.")
CONSTRAINTS_DISABLED: Final = define(
    "CONSTRAINTS_DISABLED", "Constraints are off", "It has tags or a constraint, and no handler is set for them."
)
COULD_NOT_PLACE_ON_NODE: Final = define(
    "COULD_NOT_PLACE_ON_NODE",
    "No node to place it on",
    "The placement processor found no node with room that suits it.",
)
COULD_NOT_SCHEDULE_ON_NODE: Final = define(
    "COULD_NOT_SCHEDULE_ON_NODE", "Placed, then refused", "A node was found, but the scheduler refused to commit it."
)
OPPORTUNISTIC_REFUSED: Final = define(
    "OPPORTUNISTIC_REFUSED", "Node queue refused it", "The node's policy took no more opportunistic containers."
)

# YARN lets it wait, in the order that the rules apply.
MAX_PARALLEL_APPS: Final = define(
    "MAX_PARALLEL_APPS", "Parallel app limit", "The queue or the user already runs all the apps it may run at once."
)
AM_LIMIT: Final = define("AM_LIMIT", "Master limit", "Application masters hold all that the queue lets them.")
USER_AM_LIMIT: Final = define(
    "USER_AM_LIMIT", "User's master limit", "This user's masters hold all that one user's may."
)
NO_NODES: Final = define("NO_NODES", "No node large enough", "No node in its partition could hold it, even if empty.")
QUEUE_MAXIMUM: Final = define(
    "QUEUE_MAXIMUM", "Queue maximum", "The queue, or one above it, is at its maximum capacity."
)
USER_LIMIT: Final = define("USER_LIMIT", "User limit", "The user holds more than one user may hold in this queue.")
CLUSTER_FULL: Final = define("CLUSTER_FULL", "Cluster full", "Other work holds the resources that it needs.")
FRAGMENTED: Final = define("FRAGMENTED", "No node has room", "Enough is free in total, but not on any one node.")
NODE_RESERVED: Final = define("NODE_RESERVED", "Node reserved", "The nodes with room are held for other containers.")
PLACEMENT_CONSTRAINT: Final = define(
    "PLACEMENT_CONSTRAINT", "Placement constraint", "No node with room meets its constraint."
)
LOCALITY: Final = define("LOCALITY", "Waiting for locality", "It holds out for the hosts or racks that it named.")
BORROWING_DELAY: Final = define(
    "BORROWING_DELAY",
    "Borrowing delay",
    "It must be passed over once for each node before it may use a shared partition.",
)
BLOCKED_BY_OTHERS: Final = define(
    "BLOCKED_BY_OTHERS",
    "Behind a blocked request",
    "Work ahead of it does not fit, and the scheduler holds room for that.",
)
HEARTBEAT: Final = define(
    "HEARTBEAT", "Next heartbeat", "Nothing stops it, but nodes take work only as they report in."
)
NODE_QUEUE: Final = define(
    "NODE_QUEUE", "Queued on a node", "It has a node, and waits there for running containers to end."
)
