"""The words in which Hadoop and Mesos report each reason, so that they can be searched for in a real cluster."""

from dashboard.analysis.why.model import Phrase

_APP = "the app’s diagnostics"
_ACTIVITIES = "the scheduler’s activities"
_LOG = "the ResourceManager’s log"
_CALL = "the exception that the app gets"
_MASTER = "the master’s log"

# From ActivityDiagnosticConstant, CSAMContainerLaunchDiagnosticsConstants, and the messages of the classes that refuse.
HADOOP = {
    "UNKNOWN_QUEUE": Phrase("to unknown queue", _APP),
    "UNKNOWN_QUEUE/parent": Phrase("to non-leaf queue", _APP),
    "UNKNOWN_QUEUE/ambiguous": Phrase("to ambiguous queue", _APP),
    "UNKNOWN_QUEUE/managed": Phrase("Verify automatic queue mapping for user exists in", _APP),
    "PLACEMENT_RULE": Phrase("Application submission have been rejected by a mapping rule", _CALL),
    "ACCESS_DENIED": Phrase("does not have permission to submit", _CALL),
    "QUEUE_STOPPED": Phrase("is STOPPED. Cannot accept submission of application", _APP),
    "MAX_APPLICATIONS": Phrase("cannot accept submission of application", _APP),
    "MAXIMUM_ALLOCATION": Phrase("requested resource is greater than maximum allowed allocation", _CALL),
    "INVALID_PARTITION": Phrase("doesn't have permission to access all labels in resource request", _CALL),
    "INVALID_PARTITION/unknown": Phrase("Invalid label resource request, cluster do not contain", _CALL),
    "INVALID_PARTITION/waits": Phrase("Queue is not able to access partition", _ACTIVITIES),
    "INVALID_REQUEST/execution": Phrase("Only GUARANTEED execution type is supported", _CALL),
    "CONSTRAINTS_DISABLED": Phrase("cannot handle placement constraints", _CALL),
    "COULD_NOT_PLACE_ON_NODE": Phrase("COULD_NOT_PLACE_ON_NODE", "the master’s rejected requests"),
    "COULD_NOT_SCHEDULE_ON_NODE": Phrase("COULD_NOT_SCHEDULE_ON_NODE", "the master’s rejected requests"),
    "OPPORTUNISTIC_REFUSED": Phrase("Opportunistic container queue is full", "the container’s diagnostics"),
    "MAX_PARALLEL_APPS": Phrase("Maximum runnable apps exceeded for", _LOG),
    "AM_LIMIT": Phrase("Queue's AM resource limit exceeded", _APP),
    "USER_AM_LIMIT": Phrase("User's AM resource limit exceeded", _APP),
    "NO_NODES": Phrase("Node's total resource is insufficient for request", _ACTIVITIES),
    "NO_NODES/empty": Phrase("Skipping AM assignment as cluster resource is empty", _APP),
    "NO_NODES/partition": Phrase("Node does not match partition or placement constraints", _ACTIVITIES),
    "QUEUE_MAXIMUM": Phrase("Queue hits max-capacity limit", _ACTIVITIES),
    "QUEUE_MAXIMUM/headroom": Phrase("Queue does not have enough headroom", _ACTIVITIES),
    "USER_LIMIT": Phrase("Queue hits user max-capacity limit", _ACTIVITIES),
    "CLUSTER_FULL": Phrase("node resource is insufficient", _ACTIVITIES),
    "FRAGMENTED": Phrase("Node does not have sufficient resource for request", _ACTIVITIES),
    "NODE_RESERVED": Phrase("Queue skipped because node has been reserved", _ACTIVITIES),
    "PLACEMENT_CONSTRAINT": Phrase("Node does not match partition or placement constraints", _ACTIVITIES),
    "LOCALITY": Phrase("Node skipped because of off-switch delay", _ACTIVITIES),
    "LOCALITY/strict": Phrase("Node skipped because node/rack locality cannot be satisfied", _ACTIVITIES),
    "BORROWING_DELAY": Phrase("should be scheduled to non-partitioned partition first", _ACTIVITIES),
    "BLOCKED_BY_OTHERS": Phrase("Queue does not have enough headroom for inner highest-priority request", _ACTIVITIES),
}

# From the master, its validation and the hierarchical allocator. The allocator applies its other rules in silence.
MESOS = {
    "NEEDS_MULTI_ROLE": Phrase("must not be set when the framework is not MULTI_ROLE capable", "the framework’s error"),
    "INVALID_TASK": Phrase("TASK_ERROR", "the task’s status"),
    "LAUNCH_DROPPED": Phrase("Task launched with invalid offers", "the task’s status"),
    "OLD_AGENT": Phrase("Implicitly filtering agent", _MASTER),
    "SUPPRESSED": Phrase("Suppressed offers for roles", _MASTER),
    "OFFER_FILTERED": Phrase("Filtered offer with", f"{_MASTER}, at verbosity 1"),
}
