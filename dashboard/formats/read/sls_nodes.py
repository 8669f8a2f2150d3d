"""The Scheduler Load Simulator's nodes file: one JSON object for each rack. Matches SLSUtils.parseNodesFromNodeFile."""

import re
from typing import Any

from msgspec import Struct

from dashboard.formats.draft import Draft
from dashboard.formats.hosts import Host
from dashboard.formats.source import Source, many, shaped
from dashboard.scenario.base import InputError
from dashboard.scenario.wording import counted, listed
from dashboard.scenario.yarn import Resources

NODE = {"memory-mb": 10_240, "vcores": 10}  # yarn.sls.nm.memory.mb and yarn.sls.nm.vcores
NODE_NOTE = "Nodes with no size in the SLS file have SLS's default, 10 GiB and 10 vcores."


class _Rack(Struct):
    rack: str
    nodes: list[dict[str, Any]]


def recognises(source: Source) -> bool:
    return {"rack", "nodes"} <= source.keys


def read(source: Source, draft: Draft) -> None:
    racks = shaped(many(source.data), list[_Rack])
    crowded = []
    for rack in racks:
        for node in rack.nodes:
            if not node.get("node"):
                raise InputError(f'a node in the rack {rack.rack} has no "node" field, which is its name.')
            name = str(node["node"])
            amounts = {key: value for key, value in node.items() if key in NODE or isinstance(value, int)}
            size: Resources = shaped({key: amounts[key] for key in amounts if key not in ("node", "labels")}, Resources)
            if not NODE.keys() <= size.keys():
                draft.assume("cluster", NODE_NOTE)
            labels = re.findall(r"([^\s,()]+)\s*(?:\(\s*exclusive\s*=\s*(\w+)\s*\))?", str(node.get("labels") or ""))
            if len(labels) > 1:
                crowded.append(name)
            for label, exclusive in labels[:1]:
                draft.exclusive[label] = exclusive.lower() != "false"
            host = Host(name, NODE | size, "/" + rack.rack.lstrip("/"), labels[0][0] if labels else "")
            if name in draft.hosts and draft.hosts[name].rack != host.rack:  # SLS names a node within its rack.
                host = host._replace(name=f"{rack.rack}/{name}")
            draft.hosts[host.name] = host
    nodes = sum(len(rack.nodes) for rack in racks)
    draft.say(f"an SLS nodes file, with {counted(nodes, 'node')} in {counted(len(racks), 'rack')}.")
    if crowded:
        draft.leave_out(f"all but the first label of {listed(crowded)}: YARN puts a node in one partition.")


def add_plain_nodes(draft: Draft, count: int, racks: int) -> None:
    """The nodes that a workload file asks for by number."""
    if count > 0:
        draft.counted_nodes = [Host("node", NODE, group="node", copies=count, racks=max(1, min(racks, count)))]
