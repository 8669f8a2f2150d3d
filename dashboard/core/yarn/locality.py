"""Delay scheduling: how long a request holds out for the hosts and racks that it named."""

from typing import Final

from mypy_extensions import i64

from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.java import f32
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.state import State

NODE_LOCAL: Final = 0
RACK_LOCAL: Final = 1
OFF_SWITCH: Final = 2
NOT_YET: Final = 3  # The app passes.
NOT_HERE: Final = 4  # The app's next request has a turn.

DEFAULT_RACK: Final = "default-rack"


def locate(state: State, ask: Ask) -> None:
    """As AMRMClient asks: each host brings its rack, which only relaxed requests may fall back on."""
    request = ask.request
    ask.local = bool(request.hosts or request.racks)
    if ask.local:
        ask.hosts = set(request.hosts)
        nodes = [state.node_named.get(host) for host in request.hosts]
        racks = {node.rack if node else DEFAULT_RACK: request.relax_locality for node in nodes}
        ask.racks = racks | dict.fromkeys(request.racks, True)


def level_of(state: State, ask: Ask, node: Node, possible: bool, reserved: bool) -> i64:
    """`assignContainersOnNode`. `possible` says whether the node could take or reserve the container."""
    hosts, racks, settings = ask.hosts, ask.racks, state.settings
    if hosts is None or racks is None:
        return OFF_SWITCH if possible else NOT_YET
    if possible and node.name in hosts:
        return NODE_LOCAL
    if node.rack in racks:
        if not racks[node.rack]:
            return NOT_HERE
        if possible and ask.opportunities > min(state.nodes_up, settings.node_delay):
            return RACK_LOCAL
    if not ask.request.relax_locality:
        return NOT_HERE
    if settings.rack_delay > -1:
        delay = float(min(state.nodes_up, settings.node_delay + settings.rack_delay))
    else:
        spread = min(1.0, f32(float(len(hosts) + len(racks)) / float(state.nodes_up)))
        delay = min(float(state.nodes_up), f32(float(ask.outstanding) * spread))
    return OFF_SWITCH if possible and (reserved or float(ask.opportunities) > delay) else NOT_YET


def accepts(ask: Ask, node: Node) -> bool:
    """Whether it takes this node without any delay."""
    return ask.hosts is None or node.name in ask.hosts
