"""A scenario under construction: a cluster, a queue tree, and more work than the cluster can hold."""

CS = "yarn.scheduler.capacity."
RM = "yarn.resourcemanager."
GPU = "yarn.io/gpu"
USERS = ("ann", "bob", "cy", "dee", "eve")
QUEUE_NAMES = ("etl", "adhoc", "ml", "web", "dev", "prod", "ops", "bi", "a", "b", "c", "low", "high", "default")


class Draft:
    def __init__(self, random, hadoop, features, nodes=None):
        self.random = random
        self.hadoop = hadoop
        self.features = features
        self.properties = {CS + "schedule-asynchronously.enable": "false"}
        self.groups = {}
        self.events = []
        self.until = random.choice([40, 60, 90, 150])
        self.large = nodes is None and random.random() < 0.15
        if features & {"dominant", "gpu"}:
            self.set(CS + "resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator")
        if "gpu" in features:
            self.set("yarn.resource-types", GPU)
        if "vectors" in features:
            self.set(CS + "legacy-queue-mode.enabled", False)
        self._draw_nodes(nodes or (random.randint(12, 50) if self.large else random.randint(1, 8)))
        self.children = {}
        self.access = {"root": [*self.partitions]}
        self._draw_tree(random.randint(10, 30) if self.large else random.randint(2, 8))
        self.apps = [
            self.app(number) for number in range(random.randint(10, 40) if self.large else random.randint(2, 12))
        ]

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *options):
        return self.random.choice(options)

    def some(self, items, probability=0.5):
        return [item for item in items if self.chance(probability)]

    def set(self, key, value):
        self.properties[key] = str(value).lower() if isinstance(value, bool) else str(value)

    def maybe(self, key, *options, probability=0.5):
        if self.chance(probability):
            self.set(key, self.pick(*options))

    def queue_key(self, queue, setting, partition=""):
        return f"{CS}{queue}.{f'accessible-node-labels.{partition}.' if partition else ''}{setting}"

    def vary(self, queues, setting, *options, probability=0.5):
        for queue in queues:
            self.maybe(self.queue_key(queue, setting), *options, probability=probability)

    @property
    def queues(self):
        return [queue for queue in self.children if queue != "root"]

    @property
    def leaves(self):
        return [queue for queue, children in self.children.items() if children == []]

    @property
    def parents(self):
        return [queue for queue, children in self.children.items() if children]

    @property
    def requests(self):
        return [request for app in self.apps for request in app["requests"]]

    @property
    def hosts(self):
        return [f"{group['name']}-{number + 1}" for group in self.nodes for number in range(group["count"])]

    def total(self, resource, partition=""):
        groups = (group for group in self.nodes if group["partition"] == partition)
        return sum(group["count"] * group["resources"].get(resource, 0) for group in groups)

    def split(self, whole, parts, zeros=0.0):
        weights = [0 if self.chance(zeros) else self.random.randint(1, 10) for _ in range(parts - 1)]
        weights.insert(self.random.randrange(parts), self.random.randint(1, 10))
        shares = [whole * weight // sum(weights) for weight in weights]
        shares[weights.index(max(weights))] += whole - sum(shares)
        return shares

    def _draw_nodes(self, count):
        names = ["x", "y"][: self.pick(1, 1, 2)] if self.features & {"partitions", "borrowing"} else []
        self.partitions = {
            name: "borrowing" not in self.features or (name == "y" and self.chance(0.5)) for name in names
        }
        labels = ["", *names, *self.some(["", ""], 0.3)]
        labels = labels[: 1 + len(names)] if count == 1 else labels
        self.nodes = []
        for number, (label, share) in enumerate(zip(labels, self.split(count, len(labels)), strict=True)):
            memory = self.pick(4096, 6144, 8192, 8192, 10_000, 12_288, 16_384, 32_768)
            resources = {"memory-mb": memory, "vcores": self.pick(4, 4, 6, 8, 16)}
            if "gpu" in self.features:
                resources[GPU] = self.pick(0, 1, 2, 4) if number else self.pick(2, 4)
            group = {"name": "nmpqr"[number], "racks": self.pick(1, 2, 3), "partition": label, "resources": resources}
            if share or number <= len(names):
                self.nodes.append(group | {"count": max(1, share)})
        self.random.shuffle(self.nodes)

    def _draw_tree(self, size):
        self.children["root"] = []
        distinct = self.chance(0.6)  # Hadoop treats queues that share a short name differently in many places.
        while len(self.children) <= size:
            parent = self.pick(*(queue for queue in self.leaves if queue.count(".") < 4))
            count = min(self.random.randint(2, 5), size + 1 - len(self.children))
            taken = {short_name(queue) for queue in self.children} if distinct else ()
            names = [
                name + str(len(self.children)) * (name in taken) for name in self.random.sample(QUEUE_NAMES, count)
            ]
            self.children[parent] = [f"{parent}.{name}" for name in names]
            self.children |= {child: [] for child in self.children[parent]}
            self.set(self.queue_key(parent, "queues"), ",".join(map(short_name, self.children[parent])))
        self.amounts = {}
        for partition in ("", *self.partitions):
            self.amounts["root", partition] = (self.total("memory-mb", partition), self.total("vcores", partition))
            if partition:
                self.set(self.queue_key("root", "capacity", partition), 100)
        for parent in self.parents:
            for position, child in enumerate(self.children[parent]):
                self.access[child] = self.some(self.access[parent], 0.6 if position else 1)
                if self.partitions:
                    self.set(self.queue_key(child, "accessible-node-labels"), ",".join(self.access[child]) or " ")
            weighted = "weights" in self.features and (bool(self.partitions) or self.chance(0.8))
            for partition in ("", *self.access[parent]):
                self._share_out(parent, partition, weighted)

    def _share_out(self, parent, partition, weighted):
        children = [child for child in self.children[parent] if partition in ("", *self.access[child])]
        whole = self.pick(100, 100, 1000)
        shares = self.split(whole, len(children), zeros=0.05)
        for child, share in zip(children, shares, strict=True):
            percent = 100 * share / whole if self.amounts[parent, partition] else 0
            memory, vcores = (amount * share // whole for amount in self.amounts[parent, partition] or (0, 0))
            self.amounts[child, partition] = (memory, vcores) if percent or weighted else None
            if "absolute" in self.features:
                gpus = f",{GPU}={self.total(GPU, partition) * memory // self.total('memory-mb', partition)}"
                value = f"[memory={memory},vcores={vcores}{gpus if 'gpu' in self.features else ''}]"
            elif "vectors" in self.features:
                value = self._vector(percent, memory, vcores)
            else:
                value = f"{self.pick(1, 1, 2, 3, 0.5, 7)}w" if weighted else f"{percent:g}"
            self.set(self.queue_key(child, "capacity", partition), value)

    def _vector(self, percent, memory, vcores):
        def amount(absolute):
            return self.pick(absolute, f"{percent:g}%", f"{self.pick(1, 2, 3)}w")

        gpus = f",{GPU}={self.pick(f'{percent:g}%', '1w')}" if "gpu" in self.features else ""
        return self.pick(f"{percent:g}", "2w", f"[memory={amount(memory)},vcores={amount(vcores)}{gpus}]")

    def app(self, number):
        queue = self.pick(*self.leaves[: self.pick(3, 30)])
        app = {
            "name": f"app{number + 1}",
            "queue": queue,
            "user": self.pick(*USERS[: self.pick(2, 5)]),
            "submit": self.pick(0, self.random.randint(0, 10), self.random.randint(0, self.until * 2 // 3)),
            "relaunch": self.chance(0.5),
            "requests": [self.request(queue) for _ in range(self.pick(0, 1, 1, 1, 1, 1, 2, 2, 3))],
        }
        if self.chance(0.75):
            app["master"] = {"memory-mb": self.pick(512, 1024, 1024, 2048), "vcores": 1}
        if self.partitions and self.chance(0.2):
            app["partition"] = self._partition(queue)
        return app

    def request(self, queue):
        memory = self.pick(1024, 1024, 1024, 500, 1500, 2048, 2048, 3072, 4096)
        room = sum(group["count"] * group["resources"]["memory-mb"] for group in self.nodes) // memory
        request = {
            "count": self.random.randint(1, max(2, int(room * self.pick(0.1, 0.3, 0.6, 1.2)))),
            "resources": {"memory-mb": memory, "vcores": self.pick(1, 1, 1, 2, 3)},
        }
        if "gpu" in self.features and self.chance(0.3):
            request["resources"][GPU] = self.pick(1, 1, 2)
        if self.chance(0.85):
            request["duration"] = self.pick(1, 2.5, *(self.random.randint(3, limit) for limit in (10, 20, 40, 80)))
        if self.partitions and self.chance(0.4):
            request["partition"] = self._partition(queue)
        return request

    def _partition(self, queue):
        return (
            self.pick("", "missing", *self.partitions) if self.chance(0.15) else self.pick(*self.access[queue] or [""])
        )

    def case(self):
        yarn = {
            "hadoop": self.hadoop,
            "properties": self.properties,
            "partitions": [{"name": name, "exclusive": exclusive} for name, exclusive in self.partitions.items()],
            "nodes": self.nodes,
            "groups": self.groups,
            "apps": self.apps,
        }
        scenario = {"version": 1, "yarn": yarn, "events": self.events}
        return {"scenario": scenario, "until": self.until, "features": sorted(self.features)}


def short_name(queue):
    return queue.rpartition(".")[2]
