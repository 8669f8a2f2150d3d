"""Time the Mesos allocator: `python -m tests.benchmarks.mesos`. Exits 1 if a cycle misses its target."""

import sys
import time
from functools import partial
from random import Random

from msgspec.structs import replace

from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.mesos.cycle import run_cycle
from dashboard.core.simulation import Run
from dashboard.scenario.examples import example
from tests.core.mesos.runs import agents, framework, scenario, tasks

DISK = {"disk": 4096}


def many_agents(roles):
    frameworks = [framework(f"f{n}", tasks(20), roles=f"r{n % roles}") for n in range(1_000)]
    return scenario(agents(count=10_000, cpus=2, mem=1024, more=DISK), *frameworks)


def many_quotas(share, names=("cpus", "mem", "disk")):
    """Each role's guarantee and limit is this share of one agent."""
    quota = {name: amount * share for name, amount in ({"cpus": 10, "mem": 5120} | DISK).items() if name in names}
    roles = [{"name": f"r{n}", "guarantee": quota, "limit": quota} for n in range(3_000)]
    frameworks = [framework(f"f{n}", tasks(10), roles=role["name"]) for n, role in enumerate(roles)]
    return scenario(agents(count=3_000, cpus=10, mem=5120, more=DISK), *frameworks, roles=roles)


def busy_hours(count, frameworks, each):
    random = Random(0)

    def work(n):
        request = tasks(each, random.choice([1, 2]), random.choice([1024, 4096]), duration=random.randint(60, 600))
        return framework(f"f{n}", request, roles=f"r{n % 10}", submit=random.randint(0, 600))

    return scenario(agents(count=count, cpus=16, mem=65_536), *map(work, range(frameworks)))


# With a target, only the first instant is run; "in all" adds its subscriptions, answers, launches and reasons.
CASES = (
    ("One cycle: 10,000 agents, 1,000 frameworks in one role", lambda: many_agents(1), 0.5),
    ("One cycle: 10,000 agents, 1,000 frameworks and roles", lambda: many_agents(1_000), 0.5),
    ("One cycle: 3,000 agents and roles, quota of 1/5 agent", lambda: many_quotas(0.2), 2),
    ("One cycle: 3,000 agents and roles, quota of 1 agent", lambda: many_quotas(1), 2),
    ("One cycle: 3,000 agents and roles, quota of 5 agents", lambda: many_quotas(5), 2),
    ("One cycle: 3,000 agents and roles, quota on CPUs alone", lambda: many_quotas(0.2, ["cpus"]), 2),
    ("Whole run: the opening example", example, 0),
    ("Whole run: 50 agents, 20 frameworks, 10,000 tasks", lambda: busy_hours(50, 20, 500), 0),
    ("Whole run: 200 agents, 40 frameworks, 40,000 tasks", lambda: busy_hours(200, 40, 1_000), 0),
)


def timed(action):
    start = time.process_time()
    action()
    return time.process_time() - start


def cycle_alone(chosen):
    """The allocator's part, which is what upstream's benchmarks time."""
    cluster = MesosCluster(chosen.mesos, chosen.events, chosen.seed)
    cluster.agenda.run_due()
    return timed(lambda: run_cycle(cluster.allocator, 0))


def main():
    missed = False
    print(f"{'CPU seconds':56}{'cycle':>7}{'target':>8}{'in all':>8}{'cycles':>8}{'offers':>10}{'tasks':>8}")
    for name, build, target in CASES:
        chosen = build()
        cycle = cycle_alone(chosen) if target else 0
        run = Run(replace(chosen, yarn=None))
        in_all, cluster = timed(partial(run.advance, 0 if target else None)), run.mesos
        offers, started = sum(log.made for log in cluster.ledger.offers), len(cluster.ledger.containers.ask)
        against = f"{cycle:7.2f}{target:8}" if target else ""
        print(f"{name:56}{against:15}{in_all:8.3f}{cluster.cycles:8,}{offers:10,}{started:8,}", flush=True)
        missed |= cycle > target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
