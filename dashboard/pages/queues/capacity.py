"""A queue's guarantee and maximum: a value and a type for each resource, what they come to, and Hadoop's text."""

from dashboard.analysis.units import amount, number, partition_label, resource_label
from dashboard.components import controls
from dashboard.components.editing import total_stat
from dashboard.components.tree.sources import Queues
from dashboard.core.yarn.config.catalogue import SETTINGS
from dashboard.edits.capacities import Setting, kind_of, set_capacity
from dashboard.edits.keys import LEGACY_MODE, ROOT, queue_key
from dashboard.edits.properties import set_property
from dashboard.edits.systems import yarn_of
from dashboard.edits.vectors import entry_text, set_amount, set_type, written_entries
from dashboard.pages.queues.rows import Rows
from dashboard.web import h
from dashboard.web.actions import edit, view
from dashboard.web.frame import Frame

_TITLES: dict[Setting, str] = {"capacity": "Guarantee", "maximum-capacity": "Maximum"}
_HELP = {each.key: f"{each.help} Default: {each.default}%." for each in SETTINGS if each.key in _TITLES}
_TYPES = {"percentage": "Percent", "weight": "Weight", "absolute": "Amount"}
MOST_SEGMENTS = 40


def capacity_editor(frame: Frame, source: Queues, rows: Rows, path: str) -> h.Element:
    parent = path if path == ROOT else source.tree.parents[path]
    notices = [rows.notices(queue_key(path, setting, source.partition)) for setting in _TITLES]
    per_resource = controls.button(
        "Set each resource separately", edit(set_property, LEGACY_MODE, "false"), kind="quiet", cls="small link"
    )
    legacy = (
        "In legacy queue mode, siblings change type together, for every resource; amounts apply to the whole tree. "
    )
    return h.div(
        _whole(source)
        if path == ROOT
        else h.div([_vector(frame, source, path, each) for each in _TITLES], cls="vectors"),
        notices,
        source.configuration.legacy and path != ROOT and h.p(legacy, per_resource, cls="help"),
        _split(frame, source, parent, path),
        path != parent and _split(frame, source, path, path),
        cls="stack capacity",
    )


def _whole(source: Queues) -> h.Element:
    configuration = source.configuration
    totals = zip(configuration.resources, configuration.total_of(source.partition), strict=True)
    words = f"Root has all of the {partition_label(source.partition)} partition. Choose a queue to set its share."
    return h.div(h.div([total_stat(*total) for total in totals], cls="totals"), h.p(words, cls="help"), cls="vector")


def _vector(frame: Frame, source: Queues, path: str, setting: Setting) -> h.Element:
    configuration, partition, title = source.configuration, source.partition, _TITLES[setting]
    known = configuration.queues.get(path)
    share = known.shares.get(partition) if known else None
    effective = () if share is None else share.guaranteed if setting == "capacity" else share.maximum
    types = {kind: words for kind, words in _TYPES.items() if setting == "capacity" or kind != "weight"}
    reported = _reported(frame, path, partition, setting)
    lines: list[h.Node] = []
    for position, (resource, entry) in enumerate(written_entries(configuration, path, partition, setting).items()):
        kind, label = kind_of(entry), f"{title} of {resource_label(resource)}"
        text = entry_text(entry, resource).removesuffix("%").removesuffix("w")
        place = (path, partition, setting, resource)
        value = controls.text(text, edit(set_amount, *place).then(typed=path), aria_label=label, cls="num")
        choice = controls.select(
            kind, types | {kind: _TYPES[kind]}, edit(set_type, *place), aria_label=f"Type of {label.lower()}"
        )
        ours = effective and h.b(amount(effective[position], resource), title=f"{effective[position]:,} {resource}")
        theirs = reported is not None and h.span(
            f"RM: {amount(reported.get(resource, 0), resource)}",
            cls="help",
            title="As the ResourceManager reported it at the import",
        )
        lines.append(
            h.div(
                h.span(resource_label(resource), cls="truncate"),
                value,
                choice,
                h.span(ours or "–", theirs, cls="num comes-to"),
                cls="vector-line",
            )
        )
    key = queue_key(path, setting, partition)
    change = edit(set_capacity, path, partition=partition, setting=setting).then(typed=path)
    written = controls.text(
        source.properties.get(key, ""),
        change,
        placeholder="not set",
        aria_label=f"{title} as Hadoop’s text",
        cls="mono",
        title=key,
    )
    return h.div(
        h.div(
            h.h3(title, partition and f" in {partition_label(partition)}"),
            h.span("Effective", cls="help"),
            cls="cluster between",
        ),
        *lines,
        h.div(h.span("As text", cls="muted"), written, cls="vector-line written"),
        h.p(_HELP[setting], h.span(key, cls="constant"), cls="help"),
        cls="vector",
    )


def _reported(frame: Frame, path: str, partition: str, setting: Setting) -> dict[str, int] | None:
    baseline = yarn_of(frame.scenario).baseline
    for each in baseline.reported if baseline else ():
        if (each.queue, each.partition) == (path, partition):
            return each.guaranteed if setting == "capacity" else each.maximum
    return None


def _split(frame: Frame, source: Queues, parent: str, chosen: str) -> h.Node:
    """How the parent's guaranteed memory is split among its children."""

    def memory(path: str) -> int:
        queue = source.configuration.queues.get(path)
        return queue.shares[source.partition].guaranteed[0] if queue and source.partition in queue.shares else 0

    children, whole = source.tree.children[parent], memory(parent)
    if not (children and whole):
        return None
    colours, scale = source.colours, max(whole, sum(map(memory, children)))
    shown = {chosen, *sorted(children, key=memory, reverse=True)[:MOST_SEGMENTS]}
    segments = [
        h.span(
            h.span(cls="split-colour", style={"background": colours[child]}),
            share > 0.09 and h.span(f"{source.name(child)} {number(100 * memory(child) / whole)}%", cls="truncate"),
            act=view(queue=child),
            title=f"{child}: {amount(memory(child), 'memory-mb')}",
            style={"width": f"{100 * share:.2f}%"},
            cls=h.classes("split-part", child == chosen and "chosen"),
        )
        for child in children
        if child in shown and (share := memory(child) / scale)
    ]
    found = source.imbalance(parent, frame.view.get("typed"))
    mend = found and (
        h.span(found[0], cls="toned tone-warn small"),
        controls.button("Rebalance", found[1], cls="small"),
    )
    return h.div(
        h.div(
            h.span(f"How {parent} splits its {amount(whole, 'memory-mb')}", cls="field-label grow"), mend, cls="cluster"
        ),
        h.div(*segments, cls=h.classes("split-bar", chosen in children and bool(memory(chosen)) and "narrowed")),
        cls="stack tight",
    )
