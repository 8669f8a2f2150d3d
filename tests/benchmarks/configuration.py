"""CPU time to check a queue tree, to resize it and to judge a refresh, in both of Hadoop's calculations."""

import time

from dashboard.core.yarn.config.capacities import resize
from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.check import check
from dashboard.core.yarn.config.refresh import refresh
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.scenario.yarn import NodeGroup, Yarn


def tree(parents, leaves, legacy):
    properties = {CS + "legacy-queue-mode.enabled": str(legacy).lower(), CS + "maximum-applications": "1000000"}
    for path, count in [("root", parents), *((f"root.q{number}", leaves) for number in range(parents))]:
        properties[key_of("queues", path)] = ",".join(f"q{number}" for number in range(count))
        for number in range(count):
            properties[key_of("capacity", f"{path}.q{number}")] = f"{number % 7 + 1}w"
            properties[key_of("maximum-capacity", f"{path}.q{number}")] = "80"
    nodes = NodeGroup(name="worker", count=15_000, resources={"memory-mb": 262_144, "vcores": 64})
    return Yarn(properties=properties, nodes=(nodes,))


def best_ms(action, *arguments):
    times = []
    for _ in range(3):
        began = time.process_time()
        action(*arguments)
        times.append(time.process_time() - began)
    return min(times) * 1000


def main():
    print(f"{'queues':>7} {'mode':>8} {'check ms':>9} {'resize ms':>10} {'refresh ms':>11}")
    for parents, leaves in ((3, 3), (20, 29), (50, 99)):
        for legacy in (True, False):
            yarn = tree(parents, leaves, legacy)
            configuration = check(yarn)
            print(
                f"{len(configuration.queues):7} {'legacy' if legacy else 'vectors':>8} {best_ms(check, yarn):9.1f}"
                f" {best_ms(resize, configuration, configuration.totals):10.1f}"
                f" {best_ms(refresh, yarn.properties, yarn):11.1f}"
            )


if __name__ == "__main__":
    main()
