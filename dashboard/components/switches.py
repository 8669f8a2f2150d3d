"""The switches that change how a scheduler behaves. Each one's accessible name holds the upstream constant."""

from collections.abc import Collection

from dashboard.components import controls
from dashboard.components.editing import shown_value
from dashboard.components.scene import chosen_framework
from dashboard.core.mesos.capabilities import EFFECTIVE
from dashboard.core.yarn.config.catalogue import CLUSTER_SETTINGS, default_of
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR, MEMORY_CALCULATOR
from dashboard.edits import partitions, roles, settings
from dashboard.web import h
from dashboard.web.actions import Action, call, command, edit, view
from dashboard.web.frame import Frame

OPPORTUNISTIC = "yarn.resourcemanager.opportunistic-container-allocation.enabled"
QUEUE_POLICY = "yarn.nodemanager.opportunistic-containers-queue-policy"
QUEUE_LENGTH = "yarn.nodemanager.opportunistic-containers-max-queue-length"
CALCULATOR = "yarn.scheduler.capacity.resource-calculator"
LEGACY = "yarn.scheduler.capacity.legacy-queue-mode.enabled"
HANDLER = "yarn.resourcemanager.placement-constraints.handler"

SHARING = "On, it lends its idle nodes to other work. Default: off, which is RESPECT_PARTITION_EXCLUSIVITY."

YARN_SWITCHES = ("partitions", "opportunistic", "calculator", "handler", "legacy")


@command
def share_partition(frame: Frame, name: str, shared: bool) -> None:
    frame.apply(
        partitions.set_partition_mode, name, not shared, label=f"{'Share' if shared else 'Stop sharing'} {name}"
    )


def yarn_switches(frame: Frame, only: Collection[str] = YARN_SWITCHES, *, explained: bool = False) -> h.Element | None:
    """All of `YARN_SWITCHES`, or some. Help is in tooltips, and if `explained` also below each switch."""
    yarn, configuration = frame.scenario.yarn, frame.configuration
    if yarn is None or configuration is None:
        return None

    def sets(key: str) -> Action:
        return _showing(frame, "yarn", edit(settings.set_setting, key))

    def about(key: str) -> str:
        setting = CLUSTER_SETTINGS[key]
        return f"{setting.help} Default: {shown_value(default_of(setting, yarn.hadoop))}."

    def tip(key: str) -> str:
        return f"{about(key)}\n{key}"

    def help_for(key: str) -> h.Node:
        return explained and _help(about(key), key)

    def choice(label: str, key: str, value: str, options: dict[str, str], *more: h.Node) -> h.Node:
        constants = {option: option.rpartition(".")[2] for option in options}
        radios = controls.segmented(label, value, options, sets(key), constants=constants, cls="small")
        return h.div(h.span(label, cls="grow"), radios, *more, title=tip(key), cls="switch-row"), help_for(key)

    def flag(label: str, key: str, on: bool, default: bool) -> h.Node:
        action = _showing(frame, "yarn", edit(settings.set_setting_switch, key, default))
        return controls.switch(label, on, action, constant=key, show_constant=False, title=tip(key)), help_for(key)

    policy = configuration.text(QUEUE_POLICY)
    length = controls.number(
        configuration.integer(QUEUE_LENGTH),
        sets(QUEUE_LENGTH),
        cls="small num queue-length",
        min=0,
        step=1,
        disabled=policy != "BY_QUEUE_LEN",
        aria_label=f"Node queue length {QUEUE_LENGTH}",
        title=tip(QUEUE_LENGTH),
    )
    names = partitions.partition_names(yarn)
    rows: dict[str, h.Node] = {
        "partitions": [
            [
                controls.switch(
                    f"Share the {name} partition",
                    not partitions.is_exclusive(yarn, name),
                    _showing(frame, "yarn", call(share_partition, name)),
                    constant="IGNORE_PARTITION_EXCLUSIVITY",
                    cls="stacked",
                    title=SHARING,
                )
                for name in names
            ],
            explained and bool(names) and _help(SHARING),
        ],
        "opportunistic": [
            flag("Opportunistic containers", OPPORTUNISTIC, configuration.flag(OPPORTUNISTIC), default=False),
            choice("Admit by", QUEUE_POLICY, policy, {"BY_RESOURCES": "Resources", "BY_QUEUE_LEN": "Length"}, length),
            help_for(QUEUE_LENGTH),
        ],
        "calculator": choice(
            "Calculator",
            CALCULATOR,
            DOMINANT_CALCULATOR if configuration.dominant else MEMORY_CALCULATOR,
            {MEMORY_CALCULATOR: "Memory only", DOMINANT_CALCULATOR: "Dominant"},
        ),
        "handler": choice(
            "Constraints",
            HANDLER,
            configuration.text(HANDLER),
            {"disabled": "Off", "scheduler": "Scheduler", "placement-processor": "Processor"},
        ),
        "legacy": flag("Legacy queue mode", LEGACY, configuration.legacy, default=True),
    }
    return h.div([row for name, row in rows.items() if name in only], cls="switches")


def framework_picker(frame: Frame) -> h.Element:
    names = [framework.name for framework in frame.scenario.mesos.frameworks] if frame.scenario.mesos else []
    action = _showing(frame, "mesos", view("framework", offer=None))
    return controls.select(chosen_framework(frame), names, action, cls="small", aria_label="Framework")


def capability_switches(
    frame: Frame, only: Collection[str] | None = None, *, explained: bool = False
) -> h.Element | None:
    """For the chosen framework: every capability that has an effect, or those that `only` names."""
    name, mesos = chosen_framework(frame), frame.scenario.mesos
    if not name or mesos is None:
        return None
    held = next(framework.capabilities for framework in mesos.frameworks if framework.name == name)
    switches = [
        (
            controls.switch(
                capability.label,
                capability.name in held,
                _showing(frame, "mesos", edit(roles.set_capability, name, capability.name)),
                constant=capability.name,
                title=(about := f"{capability.effect} Default: off."),
            ),
            explained and _help(about),
        )
        for capability in EFFECTIVE
        if only is None or capability.name in only
    ]
    return h.div(switches, cls=h.classes("switches", not explained and "capabilities"))


def _help(words: str, name: str = "") -> h.Element:
    return h.p(words, name and h.span(name, cls="constant"), cls="help")


def _showing(frame: Frame, system: str, action: Action) -> Action:
    """A switch of the system that is out of view brings it into view, so that its effect is seen."""
    return action if frame.system == system else action.then(system=system, queue=None, reason=None, t=None)
