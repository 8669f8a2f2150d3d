"""What holds for any scenario, over seeded random ones."""

from collections import Counter
from random import Random

import pytest

from dashboard.core.ledger import OPEN
from dashboard.core.mesos.capabilities import EFFECTIVE
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.mesos.cycle import Cycle, run_cycle
from dashboard.core.mesos.funnel import sight_of, steps_of
from dashboard.core.mesos.resources import minus
from dashboard.core.mesos.survey import Survey
from dashboard.core.reasons import NO_REASON, OFFER_UNANSWERED, REASONS
from tests.core.mesos.runs import Played, agents, framework, scenario, tasks

ROLES = ["a", "a/x", "a/y", "b", "c", "*"]
CAN_START = ("NEXT_CYCLE", "OFFER_STARVED")


def drawn(seed):
    random = Random(seed)

    def maybe(chance, **fields):
        return fields if random.random() < chance else {}

    def group(name):
        stack = random.choice([["a"], ["a", "a/x"], ["b"]])
        return agents(
            name,
            random.randint(1, 3),
            random.choice([2, 4, 7.5]),
            random.choice([1024, 4096]),
            more={"disk": 100} | maybe(0.2, gpus=1),
            **maybe(0.2, region="far"),
            **maybe(0.3, revocable={"cpus": 2}),
            **maybe(0.3, reservations=[{"roles": stack, "resources": {"cpus": 1, "mem": 256}}]),
            **maybe(0.3, volumes=[{"name": "v", "role": "a", "disk": 10, "shared": random.random() < 0.7}]),
            **maybe(0.2, mounts=[30, 20]),
            **maybe(0.1, lacks=["MULTI_ROLE"]),
        )

    def request(roles):
        return tasks(
            random.randint(1, 8),
            random.choice([0.5, 1, 3]),
            random.choice([64, 700]),
            more=maybe(0.2, disk=15),
            role=random.choice(roles),
            **maybe(0.8, duration=random.choice([0, 2.5, 20, 90])),
            **maybe(0.3, delay=random.randint(1, 60)),
            **maybe(0.15, revocable=["cpus"]),
            **maybe(0.15, volume="v"),
            **maybe(0.1, hosts=["g0-1"], running=random.random() < 0.5),
        )

    def one(name):
        roles = random.sample(ROLES, random.choice([1, 1, 1, 2]))
        return framework(
            name,
            *(request(roles) for _ in range(random.randint(0, 3))),
            roles=" ".join(roles),
            can=" ".join(each.name for each in EFFECTIVE if random.random() < 0.7),
            submit=random.choice([0, 0, 7.3, 30]),
            refuse_seconds=random.choice([0, 1, 5, 5, 500]),
            **maybe(0.2, tasks_per_offer=1),
            **maybe(0.15, hoard=True),
            **maybe(0.3, suppress=True),
            **maybe(0.15, answer_seconds=random.choice([0.5, 6])),
            **maybe(0.5, relaunch=True),
            **maybe(0.3, unreachable_seconds=random.choice([0, 10])),
            **maybe(0.1, min_allocatable_resources=random.choice([[], [{"cpus": 2}]])),
            **maybe(0.2, reservations=[{"roles": roles[:1], "resources": {"disk": 20, "cpus": 1}}]),
            **maybe(0.2, volumes=[{"name": "v", "role": roles[0], "disk": 5, "shared": random.random() < 0.5}]),
        )

    def event():
        if random.random() < 0.3:
            return random.randint(0, 120), random.choice(["kill", "suppress", "revive", "reconcile"]), "f0"
        kind = random.choice(["unreachable", "unreachable", "return", "return", "gone", "revoke", "restore"])
        return random.randint(0, 120), kind, "g0-1"

    quotas = [
        {"name": name, "weight": random.choice([1, 2.5])}
        | maybe(0.3, guarantee={"cpus": random.choice([1, 4])})
        | maybe(0.3, limit={"cpus": 4, "mem": 2048})
        for name in "abc"
    ]
    return scenario(
        [group(f"g{number}") for number in range(random.randint(1, 3))],
        *(one(f"f{number}") for number in range(random.randint(1, 5))),
        events=[event() for _ in range(random.randint(0, 6))],
        seed=seed,
        roles=quotas,
        region="near",
        flags={"registry_max_agent_age": 20.0} | maybe(0.2, offer_timeout=4.0),
    )


def started(seed):
    chosen = drawn(seed)
    return MesosCluster(chosen.mesos, chosen.events, seed)


def contents(ledger):
    tables = (ledger.containers, ledger.waits, ledger.updates, ledger.shares, *ledger.apps, *ledger.asks)
    fields = ("ask", "node", "start", "end", "ending", "reason", "count", "time", "state", "share", "due")
    columns = [getattr(table, field, None) for table in tables for field in fields]
    return columns, ledger.refusals, ledger.outages, ledger.allowances, ledger.time


def amounts_in(resources):
    return Counter({part.kind: part.amount for part in resources})


def check_books(cluster):
    """Every task is in one state, and every resource is free, offered or in use, exactly once."""
    ledger, allocator, now = cluster.ledger, cluster.allocator, cluster.ledger.time
    accounted = Counter(ledger.containers.ask)
    for refusal in ledger.refusals:
        accounted[refusal.ask] += refusal.containers
    for ask, count, reason, end in zip(
        ledger.waits.ask, ledger.waits.count, ledger.waits.reason, ledger.waits.end, strict=True
    ):
        assert reason != NO_REASON
        accounted[ask] += count * (end == OPEN)
    assert all(accounted[row] == ask.count for row, ask in enumerate(ledger.asks) if ask.due <= now)

    held = {agent: Counter() for agent in allocator.agents}
    for scheduler in cluster.schedulers:
        own = {seat: Counter() for seat in scheduler.seats.values()}
        holdings = [(offer.seat, offer) for offer in scheduler.offers]
        holdings += [(scheduler.seats[each.ask.role], each) for each in scheduler.launches if not each.cut_off]
        for seat, holding in holdings:
            for kind, amount in amounts_in(holding.resources).items():
                held[holding.agent][kind] += 0 if kind.shared else amount
                own[seat][kind, holding.agent] = amount + (0 if kind.shared else own[seat][kind, holding.agent])
        for seat, amounts in own.items():
            assert list(seat.node.held) == [
                sum(amount for (kind, _), amount in amounts.items() if kind.resource == resource)
                for resource in range(len(ledger.resources))
            ]
    spare, unused = cluster.kinds.zero(), cluster.kinds.zero()
    for agent, taken in held.items():
        assert taken + amounts_in(agent.free) == amounts_in(agent.profile.total)
        for plain, parts in ((spare, agent.free), (unused, agent.idle)):
            for part in parts:
                plain[part.kind.resource] += part.amount * part.kind.plain
    assert (spare, unused) == (allocator.spare, allocator.unused)


def check_explanations(cluster):
    """The funnel ends with an agent to start on exactly when the reason says that nothing stops the task."""
    survey = Survey(cluster.stocks, cluster.ledger.time)
    for scheduler in cluster.schedulers:
        for ask in scheduler.asks:
            steps = steps_of(survey, scheduler.seats[ask.role], ask.need, ask.hosts)
            fitting = [step.fitting for step in steps]
            assert fitting == sorted(fitting, reverse=True)
            assert ask.reason == OFFER_UNANSWERED or (fitting[-1] > 0) == (REASONS[ask.reason].code in CAN_START)
        if scheduler.roles:
            sight = sight_of(cluster, scheduler.app, cluster.ledger.time)
            whole = [sum(parts) * 1000 for parts in zip(sight.visible, *sight.hidden.values(), strict=True)]
            assert whole == pytest.approx(list(cluster.allocator.total))


def test_a_run_in_steps_keeps_its_books_and_equals_the_whole_run():
    for seed in range(60):
        cluster = started(seed)
        for time in (0, 999, 7_300, 20_000, 31_000, 55_500, 90_000, 121_000, 400_000, OPEN):
            cluster.advance(time)
            check_books(cluster)
            check_explanations(cluster)
        assert contents(cluster.ledger) == contents(Played(drawn(seed)).ledger), seed


def test_a_cycle_that_is_skipped_would_have_launched_nothing():
    tried = 0
    for seed in range(200):
        cluster = started(seed)
        cluster.advance(Random(seed).choice([3_000, 25_000, 70_000, 150_000]))
        if not cluster.pace.hopeful:
            for offer in run_cycle(cluster.allocator, cluster.ledger.time):
                for ask in cluster.schedulers[offer.seat.app].asks:
                    if ask.role == offer.seat.viewer.role and (ask.hosts is None or offer.agent in ask.hosts):
                        tried += 1
                        assert ask.need.pick(offer.resources) is None, seed
    assert tried > 50


def plain_cycle(allocator, now):
    """A cycle with no short cut: every framework is tried on every agent, in an order that is sorted afresh."""
    cycle = Cycle(allocator, now)
    candidates = [agent for agent in allocator.agents if agent.free]
    stages = [True] * any(allocator.sorter.role(f"{quota.role}/.").active for quota in cycle.budget.unmet)
    for cycle.for_guarantees in (*stages, False):
        allocator.random.shuffle(candidates)
        for agent in candidates:
            for node in allocator.sorter.order(allocator.sorter.root):
                earlier = [offer.resources for offer in cycle.offers if offer.agent is agent]
                cycle.available = minus(agent.free, [part for each in earlier for part in each if part.kind.shared])
                cycle._try(allocator.seats[node], agent)
    return cycle.offers


def test_the_short_cuts_of_a_cycle_change_no_offer():
    made = 0
    for seed in range(150):
        results = []
        for allocate in (run_cycle, plain_cycle):
            cluster = started(seed)
            cluster.advance(30_000)
            offers = allocate(cluster.allocator, Random(seed).choice([31_000, 900_000]))
            results.append(
                [(o.seat.app, o.seat.viewer.role, o.agent.name, cluster.kinds.sum(o.resources)) for o in offers]
            )
        assert results[0] == results[1], seed
        made += len(results[0])
    assert made > 300
