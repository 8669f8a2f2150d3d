"""The ResourceManager's /scheduler: its own effective resources, and a tree for when no configuration is given."""

from dashboard.core.yarn.config.check import check_without_advice
from dashboard.core.yarn.config.cluster import CALCULATOR
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR
from dashboard.formats import assume
from dashboard.formats.draft import Draft
from dashboard.formats.keys import PREFIX, RESOURCE_TYPES
from dashboard.formats.read.rm_queues import Answer, Queue, properties_of, walk
from dashboard.formats.reproduction import beside_reported
from dashboard.formats.source import Source
from dashboard.scenario.base import InputError
from dashboard.scenario.validation import check_properties
from dashboard.scenario.wording import counted, listed
from dashboard.scenario.yarn import Baseline, Reported, Yarn


def recognises(source: Source) -> bool:
    return "scheduler" in source.keys


def read(source: Source, draft: Draft) -> None:
    if "fairScheduler" in source.head[:1_000] or "fifoScheduler" in source.head[:1_000]:
        raise InputError(
            "this ResourceManager runs the Fair or FIFO scheduler, and Queuescope simulates the CapacityScheduler. "
            "Convert fair-scheduler.xml with Hadoop's `yarn fs2cs`, and import what that writes."
        )
    queues = dict(walk(source.shaped(Answer).scheduler.scheduler_info, "root"))
    reported = [
        Reported(
            queue=path,
            partition=share.partition_name or "",
            guaranteed=share.effective_min_resource.amounts(),
            maximum=share.effective_max_resource.amounts(),
        )
        for path, queue in queues.items()
        for share in queue.shares()
        if share.effective_min_resource and share.effective_max_resource and not queue.is_auto_created_leaf_queue
    ]
    draft.totals = {row.partition: row.maximum for row in reported if row.queue == "root" and row.maximum["memory-mb"]}
    draft.say(f"the ResourceManager's /scheduler, with {counted(len(queues) - 1, 'queue')}.")
    if draft.totals:
        draft.reported = reported
    else:
        why = "it had no nodes" if reported else "Hadoop reports them from 3.1 on"
        draft.leave_out(f"there are no effective resources to compare ours with: {why}.")
    if created := [path for path, queue in queues.items() if queue.is_auto_created_leaf_queue]:
        draft.leave_out(f"{listed(created)}: created from a template while apps need them.")
    draft.fallback = _best_tree(queues, draft)
    mode = "off" if PREFIX + "legacy-queue-mode.enabled" in draft.fallback else "on"
    draft.fallback_reason = (
        "The queues are rebuilt from /scheduler, which does not report the resource calculator, the minimum "
        f"allocation, mappings or user weights: those are assumed, as is legacy queue mode {mode}. "
        "Add capacity-scheduler.xml before you export a file to deploy."
    )


def _best_tree(queues: dict[str, Queue], draft: Draft) -> dict[str, str]:
    """The answer does not say which of Hadoop's two calculations runs, so take the one that gives its figures."""
    custom = sorted({name for total in draft.totals.values() for name in total} - {"memory-mb", "vcores"})
    nodes = assume.nodes_totalling(draft.totals)
    candidates = []
    for legacy in (True, False):
        properties = properties_of(queues, legacy)
        if custom:
            properties |= {RESOURCE_TYPES: ",".join(custom), CALCULATOR: DOMINANT_CALCULATOR}
        check_properties(properties)
        yarn = Yarn(
            properties=properties, nodes=nodes, baseline=Baseline(properties=properties, reported=tuple(draft.reported))
        )
        configuration = check_without_advice(yarn)
        misses = sum(not row.agrees for row in beside_reported(yarn, configuration))
        candidates.append((not configuration.accepted, misses, not legacy, properties, configuration))
        if configuration.accepted and not misses:
            break
    *_, properties, configuration = min(candidates, key=lambda candidate: candidate[:3])
    for path, queue in queues.items():
        derived = configuration.queues.get(path)
        # Rounding aside, a limit that the capacity does not explain was set for the queue.
        if derived and queue.max_applications and abs(derived.max_applications - queue.max_applications) > 1:
            properties[f"{PREFIX}{path}.maximum-applications"] = str(queue.max_applications)
    return properties
