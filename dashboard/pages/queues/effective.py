"""Every queue's effective guarantee and maximum, beside the ResourceManager's own if those were imported."""

from dashboard.analysis.units import amount, partition_label, resource_label
from dashboard.components import controls, ui
from dashboard.components.paging import page_start, pager
from dashboard.components.tree.sources import Queues
from dashboard.edits.systems import yarn_of
from dashboard.formats.reproduction import beside_reported
from dashboard.scenario.yarn import Resources
from dashboard.web import h
from dashboard.web.actions import view
from dashboard.web.frame import Frame

PAGE_ROWS = 100
MOST_SEGMENTS = 3
NOTHING_REPORTED = (
    "There are no figures from a ResourceManager to set beside these. To compare, import its /ws/v1/cluster/scheduler. "
    "That holds effective resources only from Hadoop 3.1 on, and only while the cluster has nodes."
)


def partition_picker(source: Queues) -> h.Element | None:
    options = {name: partition_label(name) for name in source.configuration.root.shares}
    if len(options) < 2:
        return None
    if len(options) <= MOST_SEGMENTS and sum(map(len, options.values())) < 30:
        control = controls.segmented("Partition", source.partition, options, view("partition"))
    else:
        control = controls.select(source.partition, options, view("partition"), aria_label="Partition")
    return h.div(h.span("Partition", cls="field-label"), control, cls="cluster between")


def effective_tab(frame: Frame, source: Queues) -> h.Element:
    resources, colours = source.configuration.resources, source.colours
    queues = [queue for queue in source.configuration.queues.values() if source.partition in queue.shares]
    start = page_start(frame.view.get("effective_from"), PAGE_ROWS, len(queues))
    whole = source.configuration.total_of(source.partition)[0] or 1
    rows = []
    for queue in queues[start : start + PAGE_ROWS]:
        share = queue.shares[source.partition]
        spans = [
            h.span(style={"width": f"{min(100 * each[0] / whole, 100):.1f}%"})
            for each in (share.maximum, share.guaranteed)
        ]
        sizes = [
            _size(size, name)
            for each in (share.guaranteed, share.maximum)
            for size, name in zip(each, resources, strict=True)
        ]
        rows.append(
            [
                _name(queue.path, colours[queue.path]),
                h.div(*spans, cls="reach", style={"--colour": colours[queue.path]}),
                *sizes,
            ]
        )
    heads = [
        f"{bound} {resource_label(name).replace('Memory', 'memory').replace('Vcores', 'vcores')}"
        for bound in ("Guaranteed", "Maximum")
        for name in resources
    ]
    table = ui.table(
        "Effective resources",
        ["Queue", "Memory: guarantee, then maximum", *heads],
        rows,
        numeric=range(2, 2 + len(heads)),
        cls="effective",
    )
    refused = not source.configuration.accepted and ui.notice(
        "Hadoop would refuse this configuration, so these figures are only the nearest.", tone="bad"
    )
    card = ui.card(
        "As now configured",
        table,
        pager("effective_from", start, PAGE_ROWS, len(queues)),
        actions=partition_picker(source),
        cls="flush",
    )
    beside = _reproduction(frame)
    return h.div(refused, beside, card, not beside and ui.notice(NOTHING_REPORTED, tone="neutral"), cls="stack")


def _name(path: str, colour: str) -> h.Element:
    return h.button(ui.swatch(colour), path, act=view(queue=path, tab="tree"), type="button", cls="queue-link")


def _size(size: int, resource: str) -> h.Element:
    return h.span(amount(size, resource), title=f"{size:,} {resource}")


def _reproduction(frame: Frame) -> h.Element | None:
    compared = sorted(beside_reported(yarn_of(frame.scenario)), key=lambda row: row.agrees)
    if not compared:
        return None
    agreed = sum(row.agrees for row in compared)
    start = page_start(frame.view.get("reported_from"), 10, len(compared))
    rows: list[list[h.Node]] = [
        [
            row.queue,
            partition_label(row.partition),
            *map(_exact, (row.guaranteed, row.reported_guaranteed, row.maximum, row.reported_maximum)),
            ui.badge("Same", "good") if row.agrees else ui.badge("Differs", "warn"),
        ]
        for row in compared[start : start + 10]
    ]
    heads = ["Queue", "Partition", "Our guarantee", "Its guarantee", "Our maximum", "Its maximum", "Agreement"]
    return ui.card(
        "As imported, beside the ResourceManager’s own figures",
        ui.table("Beside the ResourceManager", heads, rows, numeric=range(2, 6)),
        pager("reported_from", start, 10, len(compared)),
        actions=ui.badge(f"{agreed:,} of {len(compared):,} agree", "good" if agreed == len(compared) else "warn"),
        cls="flush",
    )


def _exact(amounts: Resources | None) -> str:
    """Unrounded, since a difference of one MiB counts here."""
    sizes = [
        f"{size:,} MiB" if name == "memory-mb" else amount(size, name) for name, size in (amounts or {}).items() if size
    ]
    return "–" if amounts is None else ", ".join(sizes) or "0"
