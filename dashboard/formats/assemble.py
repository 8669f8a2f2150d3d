"""A scenario from what the readers gathered, laid over the one that came before."""

from msgspec.structs import replace

from dashboard.core.yarn.config.cluster import CALCULATOR
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR
from dashboard.formats import assume
from dashboard.formats.draft import About, Draft
from dashboard.formats.hosts import fold
from dashboard.formats.jobs import Inference
from dashboard.formats.keys import PREFIX, RESOURCE_TYPES, ROOT_QUEUES, whole_number
from dashboard.formats.mesos_agents import fold_agents
from dashboard.formats.read.sls_nodes import NODE_NOTE
from dashboard.formats.write.configuration_xml import scheduler_file
from dashboard.scenario.limits import MAX_NODES, within
from dashboard.scenario.mesos import Mesos, Role
from dashboard.scenario.model import Scenario
from dashboard.scenario.validation import check_properties, stray_events
from dashboard.scenario.wording import counted, listed
from dashboard.scenario.yarn import Baseline, Partition, Yarn


def assemble(draft: Draft, base: Scenario, replace_tree: bool) -> Scenario:
    """Nodes, apps, agents and frameworks replace those before them; properties and roles override one by one."""
    draft.file = ""
    replaced: set[tuple[str, About]] = set()
    yarn, mesos = base.yarn, base.mesos
    if draft.settings.raw or draft.xml or draft.fallback or draft.hosts or draft.jobs or draft.apps or draft.exclusive:
        base = assume.withdrawn(base)
        if draft.counted_nodes and not (draft.hosts or (base.yarn and base.yarn.nodes and not replace_tree)):
            draft.hosts = {host.name: host for host in draft.counted_nodes}
            draft.assume("cluster", NODE_NOTE)
        yarn = _configured(draft, base.yarn or Yarn(), replace_tree)
        yarn = _with_workload(draft, _with_resource_types(draft, _with_cluster(draft, yarn)))
        if ROOT_QUEUES in draft.settings.raw:
            replaced.add(("yarn", "configuration"))
        if draft.hosts:
            replaced.add(("yarn", "cluster"))
        if draft.jobs or draft.apps:
            replaced.add(("yarn", "workload"))
    if draft.mesos.seen:
        base = assume.withdrawn(base, "mesos")
        mesos = _mesos(draft, base.mesos or Mesos())
        if draft.mesos.agents:
            replaced.add(("mesos", "cluster"))
        if draft.mesos.frameworks:
            replaced.add(("mesos", "workload"))
    kept = [each for each in base.assumptions if (each.system, each.about) not in replaced]
    assumptions = tuple(dict.fromkeys([*kept, *draft.assumptions]))
    scenario = replace(base, yarn=yarn, mesos=mesos, assumptions=assumptions)
    if replaced and (stray := {event for event, _, _ in stray_events(scenario)}):
        targets = listed(sorted({event.target for event in stray}))
        draft.leave_out(f"{counted(len(stray), 'event')} about what this import replaces: {targets}.")
        scenario = replace(scenario, events=tuple(event for event in scenario.events if event not in stray))
    return scenario


def _configured(draft: Draft, yarn: Yarn, replace_tree: bool) -> Yarn:
    baseline = yarn.baseline or Baseline(properties=yarn.properties)
    properties = yarn.properties
    imported = draft.settings.resolved(properties)
    # A tree that was imported before is better than the fallback; one that was made up here is not.
    has_tree = ROOT_QUEUES in properties and (yarn.baseline is not None or not replace_tree)
    if draft.fallback and ROOT_QUEUES not in imported and not has_tree:
        imported = draft.fallback | imported
        draft.assume("configuration", draft.fallback_reason)
    if ROOT_QUEUES in imported and (replace_tree or yarn.baseline):
        # A whole tree takes the old one's place: none of the old queues' settings may linger in it.
        properties = {key: value for key, value in properties.items() if not key.startswith(PREFIX)}
        site = {key: value for key, value in baseline.properties.items() if not key.startswith(PREFIX)}
        baseline = Baseline(properties=site, reported=() if baseline.xml else baseline.reported)
    properties = properties | imported
    check_properties(properties)
    if ROOT_QUEUES not in properties and (draft.xml or any(key.startswith(PREFIX + "root.") for key in imported)):
        draft.leave_out(
            f"There is no queue tree: these files do not set {ROOT_QUEUES}, so they are only a "
            "part of a configuration. Add the rest of capacity-scheduler.xml."
        )
    if imported or draft.xml:
        # A file of a few overrides does not take the place of the whole file's text.
        xml = draft.xml if ROOT_QUEUES in imported and draft.xml else baseline.xml or draft.xml
        baseline = replace(baseline, properties=baseline.properties | imported, xml=xml)
        if baseline.xml and "${" in baseline.xml:
            # A value that a later file overrode must not pass for what its variable gave.
            literal = {key: value for key, value in imported.items() if draft.settings.raw.get(key) == value}
            earlier = {key: value for key, value in baseline.properties.items() if key not in literal}
            baseline = replace(baseline, xml=scheduler_file(baseline.properties, replace(baseline, properties=earlier)))
    if draft.reported:
        baseline = replace(baseline, reported=tuple(draft.reported))
    unchanged = baseline == Baseline(properties=yarn.properties) and yarn.baseline is None
    return replace(
        yarn, hadoop=draft.hadoop or yarn.hadoop, properties=properties, baseline=None if unchanged else baseline
    )


def _with_cluster(draft: Draft, yarn: Yarn) -> Yarn:
    if draft.hosts:
        within(sum(host.copies or 1 for host in draft.hosts.values()), MAX_NODES, "nodes", "List fewer.")
        usual = assume.node_size(yarn.properties)
        yarn = replace(yarn, nodes=fold(draft.hosts.values(), usual))
        if sizeless := sum(host.copies or 1 for host in draft.hosts.values() if host.resources is None):
            draft.assume("cluster", f"No size was given for {counted(sizeless, 'node')}: {assume.size_note(yarn)}")
    elif draft.totals and not yarn.nodes:
        yarn = replace(yarn, nodes=assume.nodes_totalling(draft.totals))
        draft.assume("cluster", "The cluster has the ResourceManager's totals, split among assumed nodes.")
    exclusive = {partition.name: partition.exclusive for partition in yarn.partitions} | draft.exclusive
    if unknown := sorted({host.partition for host in draft.hosts.values()} - {"", *exclusive}):
        draft.assume("cluster", f"No file says whether {listed(unknown)} is exclusive, so it is, as by default.")
    return replace(yarn, partitions=tuple(Partition(name=name, exclusive=each) for name, each in exclusive.items()))


def _with_resource_types(draft: Draft, yarn: Yarn) -> Yarn:
    """A ResourceManager that reports a custom resource has it registered, and so runs the dominant calculator."""
    sizes = [host.resources or {} for host in draft.hosts.values()] + list(draft.totals.values())
    names = sorted({name for size in sizes for name in size} - {"memory-mb", "vcores"})
    is_given = ROOT_QUEUES in yarn.properties and all(each.text != draft.fallback_reason for each in draft.assumptions)
    added = {}
    if (
        names
        and RESOURCE_TYPES not in yarn.properties
        and ("Dominant" in yarn.properties.get(CALCULATOR, "") or not is_given)
    ):
        added[RESOURCE_TYPES] = ",".join(names)
        draft.assume("configuration", f"The nodes have {listed(names)}, so {RESOURCE_TYPES} is taken to list that.")
    if (
        (yarn.properties | added).get(RESOURCE_TYPES)
        and CALCULATOR not in yarn.properties
        and draft.fallback
        and not is_given
    ):
        added[CALCULATOR] = DOMINANT_CALCULATOR
        draft.assume("configuration", "Custom resources need the DominantResourceCalculator, so it is taken to run.")
    baseline = yarn.baseline and replace(yarn.baseline, properties=yarn.baseline.properties | added)
    return replace(yarn, properties=yarn.properties | added, baseline=baseline)


def _with_workload(draft: Draft, yarn: Yarn) -> Yarn:
    if not (draft.jobs or draft.apps):
        return yarn
    inference = Inference(
        whole_number(yarn.properties, "yarn.scheduler.minimum-allocation-mb", 1024),
        whole_number(yarn.properties, "yarn.scheduler.maximum-allocation-mb", 8192),
        whole_number(yarn.properties, "yarn.scheduler.maximum-allocation-vcores", 4),
    )
    apps = (*draft.apps, *inference.apps(draft.jobs.values(), draft.app_names))
    for text in inference.explanations():
        draft.assume("workload", text)
    return replace(yarn, apps=apps, generator=())


def _mesos(draft: Draft, mesos: Mesos) -> Mesos:
    found = draft.mesos
    roles = {role.name: role for role in mesos.roles}
    for name, fields in found.roles.items():
        role = replace(roles.get(name, Role(name=name)), **fields)
        if name in roles or role != Role(name="*"):
            roles[name] = role
    return replace(
        mesos,
        region=found.region or mesos.region,
        flags=mesos.flags | found.flags,
        roles=tuple(roles.values()),
        agents=fold_agents(found.agents.values()) or mesos.agents,
        frameworks=tuple(found.frameworks.values()) or mesos.frameworks,
    )
