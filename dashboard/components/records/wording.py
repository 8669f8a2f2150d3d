"""What each field of each record is called on a page."""

from typing import NamedTuple

from dashboard.scenario.mesos import AgentGroup, Framework, Reservation, TaskRequest, Volume
from dashboard.scenario.model import Event
from dashboard.scenario.yarn import App, NodeGroup, Request, Stream


class Words(NamedTuple):
    label: str
    help: str = ""
    blank: str = ""  # What it means to leave the field empty.


NOUNS: dict[type, str] = {
    NodeGroup: "node group",
    AgentGroup: "agent group",
    Reservation: "reservation",
    Volume: "volume",
    App: "app",
    Request: "request",
    TaskRequest: "request",
    Stream: "stream",
    Framework: "framework",
    Event: "event",
}
CHOICES = {
    "GUARANTEED": "Guaranteed",
    "OPPORTUNISTIC": "Opportunistic",
    "unreachable": "Node is lost",
    "return": "Node returns",
    "gone": "Node is gone for good",
    "kill": "Work is killed",
    "revoke": "Agent revokes",
    "restore": "Agent restores",
    "suppress": "Framework suppresses",
    "revive": "Framework revives",
    "reconcile": "Framework reconciles",
}

_COMMON = {
    "name": Words("Name"),
    "queue": Words("Queue", "A leaf’s full path, or its name if no other queue has it."),
    "price": Words("Price an hour", "Of one machine, for the plan’s costs.", "–"),
    "duration": Words("Runs for", "A time, such as 90, 5 min or 1:30:00.", "for ever"),
    "submit": Words("Submitted at", "From the start of the run, such as 90, 5 min or 1:30:00."),
    "execution": Words(
        "Execution", "Opportunistic ones queue on a node, and give way. ExecutionType; default: GUARANTEED."
    ),
    "master": Words("Master", "Leave it empty for an unmanaged master, which takes no container."),
    "hosts": Words("Host names", "Real names for the first machines, with commas."),
    "relaunch": Words("Ask again", "For containers that were preempted, evicted or lost."),
    "requests": Words("Requests"),
    "resources": Words("Resources", "Of each one. Sizes are in MiB, unless they have a unit such as 64 GiB."),
    "partition": Words("Partition", blank="The queue’s default"),
}
_OWN: dict[type, dict[str, Words]] = {
    NodeGroup: {
        "count": Words("Nodes"),
        "racks": Words("Racks", "How many racks the nodes are spread over."),
        "partition": Words("Partition", "Hadoop’s node label. By default, none."),
        "attributes": Words("Attributes", "For placement constraints, such as os=rhel9, disk=ssd."),
        "rack_names": Words("Rack names", "Nodes are dealt to these in turn, in place of numbered racks."),
    },
    Request: {
        "count": Words("Containers"),
        "partition": Words("Partition", blank="The app’s"),
        "tags": Words("Tags", "For other containers’ constraints to name."),
        "constraint": Words("Placement constraint", "In Hadoop’s syntax, such as notin,node,hbase."),
        "priority": Words("Priority", "Lower numbers go first."),
        "delay": Words("Due after", "From the app’s submission."),
        "stage": Words("Stage", "Due once all lower stages have ended."),
        "hosts": Words("Preferred nodes", "With commas.", "any"),
        "racks": Words("Preferred racks", "With commas.", "any"),
        "relax_locality": Words("Relax locality", "Take another node after the delay. relaxLocality; default: on."),
    },
    App: {
        "user": Words("User", "User limits, ACLs and queue mappings go by it."),
        "priority": Words("Priority", "Higher numbers go first.", "the queue’s default"),
        "lifetime": Words("Lifetime", "It is killed this long after submission.", "the queue’s default"),
        "recorded_wait": Words("Recorded wait", "On the real cluster, to compare with.", "none"),
    },
    Stream: {
        "apps_per_hour": Words("Apps/hour", "The mean rate. Arrivals are random."),
        "start": Words("From", "The first moment that an app can arrive."),
        "end": Words("Until", "The last."),
        "daily_swing": Words("Daily swing", "From 0, a steady rate, to 1, twice the rate at the peak."),
        "peak_hour": Words("Peak hour", "Of the day, from 0 to 24."),
        "users": Words("Users", "Each app belongs to one of them."),
        "containers": Words("Containers", "The mean for one app, without its master."),
        "containers_spread": Words("Spread of containers", "Standard deviation over mean. 0 makes all alike."),
        "duration": Words("Mean run", "Of one container."),
        "duration_spread": Words("Spread of run times", "Standard deviation over mean."),
    },
    AgentGroup: {
        "count": Words("Agents"),
        "region": Words("Region", "From the agent’s --domain. Any but the master’s is remote.", "local"),
        "revocable": Words("Revocable resources", "On top of the others, for frameworks with REVOCABLE_RESOURCES."),
        "reservations": Words("Reservations", "Out of each agent’s resources. Two or more roles make a refinement."),
        "volumes": Words("Persistent volumes", "Out of each agent’s disk."),
        "mounts": Words("Mount disks", "Sizes with commas. Each is offered whole.", "none"),
        "lacks": Words("Old agent lacks", "Any of MULTI_ROLE, HIERARCHICAL_ROLE, RESERVATION_REFINEMENT.", "nothing"),
    },
    Reservation: {"roles": Words("Roles"), "dynamic": Words("Dynamic")},
    Volume: {"role": Words("Role"), "disk": Words("Size"), "shared": Words("Shared")},
    TaskRequest: {
        "count": Words("Tasks"),
        "role": Words("Role", blank="the framework’s first"),
        "revocable": Words("Revocable resources", "Names, such as cpus, that it takes only from that pool.", "none"),
        "volume": Words("Volume", "The persistent volume that it needs.", "none"),
        "delay": Words("Due after", "From the framework’s subscription."),
        "hosts": Words("Only on agents", "With commas.", "any"),
        "running": Words("Already running", "On those agents, when the framework subscribes."),
    },
    Framework: {
        "roles": Words("Roles", "With commas; several need MULTI_ROLE. FrameworkInfo.roles; default: *."),
        "submit": Words("Subscribes at", "From the start of the run."),
        "tasks_per_offer": Words("Tasks an offer", "The most that it launches from one offer.", "all that fit"),
        "refuse_seconds": Words("Declines for", "How long what it declines stays away. refuse_seconds; default: 5 s."),
        "hoard": Words("Hoard offers", "Keep those that it cannot use."),
        "suppress": Words("Suppress when idle", "Ask for no offers while it has nothing to launch."),
        "answer_seconds": Words("Answers after", "How long it holds each offer."),
        "min_allocatable_resources": Words(
            "Smallest offer", "min_allocatable_resources, such as cpus:1;mem:512|gpus:1.", "the master’s"
        ),
        "relaunch": Words("Replace lost tasks", "Those reported lost, gone, dropped or unknown."),
        "unreachable_seconds": Words("Replace unreachable after", "If it replaces lost tasks.", "never"),
        "kill_grace_seconds": Words("Grace after a kill", "Resources stay held meanwhile. KillPolicy.grace_period."),
        "reservations": Words("Reservations to make", "Each once, from the first offer that allows it."),
        "volumes": Words("Volumes to create", "Each once, from disk that is reserved for the role."),
    },
    Event: {
        "at": Words("At", "From the start of the run, such as 90, 5 min or 1:30:00."),
        "kind": Words("What happens"),
        "target": Words("To", "The name of a node, a YARN rack or an agent; or of an app or a framework."),
    },
}


def words_for(kind: type, field: str) -> Words:
    return _OWN.get(kind, {}).get(field) or _COMMON.get(field) or Words(field.replace("_", " ").capitalize())
