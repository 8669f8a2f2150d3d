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
UNTAGGED: Final = define(
    "UNTAGGED", "Constraint without a tag", "The placement processor never answers a batch with an untagged request."
)
NO_NODE_QUEUE: Final = define(
    "NO_NODE_QUEUE", "No node queue has room", "It is sent only to a node whose queue is shorter than its set length."
)
NODE_QUEUE: Final = define(
    "NODE_QUEUE", "Queued on a node", "It has a node, and waits there for running containers to end."
)

# Mesos refuses the framework, or a launch.
NEEDS_MULTI_ROLE: Final = define(
    "NEEDS_MULTI_ROLE", "Needs several roles", "It subscribes with several roles, and lacks MULTI_ROLE."
)
INVALID_ROLES: Final = define("INVALID_ROLES", "Invalid roles", "It subscribes with an invalid or a repeated role.")
INVALID_TASK: Final = define("INVALID_TASK", "Invalid task", "The master takes no task of this form (TASK_ERROR).")
LAUNCH_DROPPED: Final = define("LAUNCH_DROPPED", "Launch dropped", "The offer was rescinded before it was accepted.")

# Mesos lets it wait, in the order that the rules apply.
NO_AGENTS: Final = define("NO_AGENTS", "No agent suits it", "No agent that it may run on could hold it, even if empty.")
NEEDS_GPU_RESOURCES: Final = define(
    "NEEDS_GPU_RESOURCES", "GPU agents hidden", "The agents with room have GPUs, and it lacks GPU_RESOURCES."
)
NEEDS_REGION_AWARE: Final = define(
    "NEEDS_REGION_AWARE", "Remote agents hidden", "The agents with room are remote, and it lacks REGION_AWARE."
)
OLD_AGENT: Final = define("OLD_AGENT", "Agent too old", "The agents with room cannot serve several or nested roles.")
RESERVED_FOR_OTHERS: Final = define(
    "RESERVED_FOR_OTHERS", "Reserved for other roles", "What it needs is reserved for a role that it is not in."
)
NEEDS_SHARED_RESOURCES: Final = define(
    "NEEDS_SHARED_RESOURCES", "Shared volumes hidden", "It needs a shared volume, and lacks SHARED_RESOURCES."
)
NEEDS_REVOCABLE_RESOURCES: Final = define(
    "NEEDS_REVOCABLE_RESOURCES",
    "Revocable resources hidden",
    "It needs revocable resources, and lacks REVOCABLE_RESOURCES.",
)
NEEDS_RESERVATION_REFINEMENT: Final = define(
    "NEEDS_RESERVATION_REFINEMENT",
    "Refined reservations hidden",
    "What it needs has a refined reservation, and it lacks RESERVATION_REFINEMENT.",
)
QUOTA_LIMIT: Final = define("QUOTA_LIMIT", "Quota limit", "It would take its role past the role's quota limit.")
OFFERS_HELD: Final = define("OFFERS_HELD", "Held in offers", "What it needs is idle, in offers that have no answer.")
QUOTA_HEADROOM: Final = define(
    "QUOTA_HEADROOM", "Kept for guarantees", "What is free is kept back for other roles' unmet guarantees."
)
MINIMUM_OFFER: Final = define("MINIMUM_OFFER", "Below the smallest offer", "What it could have is too little to offer.")
SUPPRESSED: Final = define("SUPPRESSED", "Offers suppressed", "It asked for no more offers, and has not revived.")
OFFER_FILTERED: Final = define(
    "OFFER_FILTERED", "Declined earlier", "It declined these resources, and its own filter has yet to expire."
)
OFFER_STARVED: Final = define(
    "OFFER_STARVED", "Starved of offers", "Frameworks ahead of it keep being offered what it needs, and declining it."
)
NEXT_CYCLE: Final = define(
    "NEXT_CYCLE", "Waiting for an offer", "Nothing stops it, but offers go out once a cycle, lowest share first."
)
OFFER_UNANSWERED: Final = define("OFFER_UNANSWERED", "Weighing an offer", "It has an offer, and has yet to answer.")
