"""Orders that Mesos 1.11's sorter_tests.cpp asserts. Each docstring names the test there."""

from dashboard.core.mesos.resources import Kinds, Part
from dashboard.core.mesos.sorter import Sorter

KINDS = Kinds(["cpus", "mem", "disk"])
VOLUME = [Part(KINDS.get("disk", ("role1",), volume="v", shared=True, unit=100_000), 100_000)]


class Clients:
    """Each client is the one framework of the role with its name."""

    def __init__(self, names, disk=0):
        self.sorter = Sorter(KINDS.quantities({"cpus": 100, "mem": 100, "disk": disk}), [])
        self.nodes = {}
        for name in names:
            self.add(name)

    def add(self, name):
        self.nodes[name] = self.sorter.add(name, name)
        self.sorter.activate(self.nodes[name])

    def give(self, name, cpus, mem, volume=None):
        self.sorter.charge(self.nodes[name], 0, KINDS.resources({"cpus": cpus, "mem": mem}) + (volume or []), 1, 1)

    def take(self, name, cpus, mem, volume=None):
        self.sorter.charge(self.nodes[name], 0, KINDS.resources({"cpus": cpus, "mem": mem}) + (volume or []), -1)

    def order(self):
        return " ".join(node.path for node in self.sorter.order(self.sorter.root))


def test_ties_go_to_fewer_allocations_and_then_by_name():
    """AllocationCountTieBreak"""
    clients = Clients("abcde")
    for name, parts in {"a": [3], "b": [3], "c": [1, 1, 1], "d": [2, 1], "e": [3]}.items():
        for part in parts:
            clients.give(name, part, part)
    assert clients.order() == "a b e d c"
    clients.take("c", 3, 3)
    assert clients.order() == "c a b e d"
    clients.give("c", 3, 3)
    assert clients.order() == "a b e d c"
    clients.sorter.deactivate(clients.nodes["c"])
    clients.sorter.activate(clients.nodes["c"])
    assert clients.order() == "a b e d c"
    clients.take("c", 3, 3)
    clients.give("c", 3, 3)
    assert clients.order() == "a b e d c"
    clients.sorter.deactivate(clients.nodes["a"])
    clients.take("a", 3, 3)
    clients.give("a", 1, 3)
    assert clients.order() == "b e d c"
    clients.sorter.activate(clients.nodes["a"])
    assert clients.order() == "b e a d c"


def test_a_parent_competes_with_its_child():
    """AddChildToLeaf"""
    clients = Clients("ab")
    clients.give("a", 10, 10)
    clients.give("b", 6, 6)
    assert clients.order() == "b a"
    clients.add("a/c")
    clients.give("a/c", 5, 5)
    assert clients.order() == "b a/c a"
    clients.take("a", 10, 10)
    clients.sorter.remove(clients.nodes["a"])
    assert clients.order() == "a/c b"
    clients.add("a")
    clients.give("a", 10, 10)
    assert clients.order() == "b a/c a"
    for role, weight, order in (("a/c", 0.2, "b a a/c"), ("a", 3, "a a/c b"), ("a/c", 1, "a/c a b")):
        clients.sorter.role(role).weight = weight
        assert clients.order() == order


def test_a_shared_volume_counts_in_full_for_each_holder():
    """SharedResources"""
    clients = Clients("ab", disk=1000)
    clients.give("a", 5, 5, VOLUME)
    clients.give("b", 6, 6)
    assert clients.order() == "b a"
    clients.add("c")
    clients.give("c", 1, 1, VOLUME)
    assert clients.order() == "b a c"
    clients.take("a", 5, 5, VOLUME)
    clients.sorter.remove(clients.nodes["a"])
    clients.take("b", 4, 4)
    assert clients.order() == "b c"
    clients.add("d")
    clients.give("d", 1, 5, VOLUME)
    assert clients.order() == "b c d"


def test_a_second_copy_of_a_shared_volume_adds_nothing():
    clients = Clients("a", disk=1000)
    shares = []
    for change in (clients.give, clients.give, clients.take, clients.take):
        change("a", 0, 0, VOLUME)
        shares.append(clients.sorter.rank(clients.nodes["a"]).share)
    assert shares == [0.1, 0.1, 0.1, 0]
