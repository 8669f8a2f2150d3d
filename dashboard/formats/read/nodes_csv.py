"""A CSV inventory, with one row for each node, or for each kind of node with a count."""

from dashboard.formats.draft import Draft
from dashboard.formats.hosts import DEFAULT_RACK, Host, UniqueNames
from dashboard.formats.sheet import Sheet, find_header
from dashboard.formats.source import Source
from dashboard.scenario.base import InputError
from dashboard.scenario.limits import MAX_NODES
from dashboard.scenario.wording import counted, quoted

TEMPLATE = """\
name,count,memory_gb,vcores,gpus,partition,racks,price
worker,20,128,32,,,2,1.50
gpu,4,256,48,4,gpu,1,6.20
"""
COLUMNS = {
    "name": "host hostname node nodename server machine fqdn",
    "group": "type nodetype instancetype nodegroup model",
    "count": "nodes quantity qty instances",
    "memory": "mem ram",
    "vcores": "cores cpu cpus vcpu vcpus cpucores",
    "gpus": "gpu",
    "partition": "label labels nodelabel",
    "rack": "rackname",
    "racks": "",
    "price": "cost priceperhour costperhour hourlyprice",
}


def recognises(source: Source) -> bool:
    header = find_header(source, COLUMNS)
    return bool(header and header.columns.keys() & {"memory", "vcores", "rack"})


def read(source: Source, draft: Draft) -> None:
    header = find_header(source, COLUMNS)
    assert header
    sheet = Sheet(source, header, MAX_NODES)
    for needed, spelt in (("memory", "memory_gb or memory_mb"), ("vcores", "vcores")):
        if needed not in sheet.columns:
            raise InputError(f"line {header.line}: a CSV of nodes needs a column named {spelt}.")
    rows = zip(
        sheet.lines,
        zip(*map(sheet.texts, ("name", "group", "partition", "rack")), strict=True),
        zip(*map(sheet.wholes, ("count", "vcores", "gpus", "racks")), strict=True),
        sheet.mebibytes("memory"),
        sheet.numbers("price"),
        strict=True,
    )
    names, total = UniqueNames(), 0
    for line, (name, group, partition, rack), (count, vcores, gpus, racks), memory, price in rows:
        if memory is None or vcores is None:
            raise InputError(f"line {line}: the node's {'memory' if memory is None else 'vcores'} cell is empty.")
        if name and count is None and name in names.uses:
            raise InputError(
                f"line {line}: the node {quoted(name)} is listed twice. Remove one row, or add a count column."
            )
        host = Host(
            name=names.take(name or f"{group or 'node'}-{line}"),
            resources={"memory-mb": memory, "vcores": vcores} | ({"yarn.io/gpu": gpus} if gpus else {}),
            rack=rack or DEFAULT_RACK,
            partition=partition or "",
            group=group or (name if name and count is not None else ""),
            price=price,
            copies=count,
            racks=racks or 1,
        )
        draft.hosts[host.name] = host
        total += 1 if count is None else count
    draft.say(f"a CSV inventory, with {counted(total, 'node')}.")
    for note in sheet.notes:
        draft.leave_out(note)
