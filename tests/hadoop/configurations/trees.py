"""Random queue trees that Hadoop mostly accepts, with every kind of capacity and setting."""

from dashboard.core.yarn.config.catalogue import LEAF_TEMPLATE, LEGACY_TEMPLATE, PARENT_TEMPLATE, TEMPLATE, key_of
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR
from dashboard.core.yarn.config.settings.kinds import CS, RM
from dashboard.core.yarn.config.settings.preemption import DELETION_POLICY, INTRA, MANAGEMENT_POLICY, PREEMPTION_POLICY
from dashboard.core.yarn.config.settings.queue import V1, V2

NAMES = ("a", "b", "c", "default", "etl", "adhoc", "ana", "eng", "sales", "users", "Q-1", "q_2", "数据")
ACLS = ("*", " ", "ana", "bo,cy.d", " eng", "ana sales,ops", "bo ", " *", "ana, bo")
SETTINGS = {
    "minimum-user-limit-percent": ("100", "50", "33.3", "1", " 25 "),
    "user-limit-factor": ("1", "2", "0.5", "-1", "10", "1.5f"),
    "maximum-am-resource-percent": ("0.1", "0.5", "1", ".25", "10"),
    "maximum-applications": ("0", "3", "500", "-1", "0x20"),
    "max-parallel-apps": ("1", "20", "0"),
    "maximum-application-lifetime": ("-1", "0", "600", "3600"),
    "default-application-lifetime": ("-1", "0", "60", "600"),
    "priority": ("0", "3", "-2"),
    "disable_preemption": ("true", "false", "TRUE", "yes"),
    "intra-queue-preemption.disable_preemption": ("true", "false"),
    "maximum-allocation-mb": ("2048", "4096", "-1"),
    "maximum-allocation-vcores": ("1", "2"),
    "maximum-allocation": ("memory-mb=4096,vcores=2", "memory=4G, vcores=1", "memory=2048,vcores=1", "memory-mb=2 g"),
    "user-settings.ana.weight": ("0.5", "1", "0"),
    "acl_submit_applications": ACLS,
    "acl_administer_queue": ACLS,
    "state": ("STOPPED", "stopped"),
}
CLUSTER_SETTINGS = {
    CS + "maximum-applications": ("10000", "100", "777"),
    CS + "global-queue-max-application": ("50", "20000", "0"),
    CS + "maximum-am-resource-percent": ("0.2", "0.35"),
    CS + "minimum-user-limit-percent": ("50", "10"),
    CS + "user-limit-factor": ("3", "-1"),
    CS + "max-parallel-apps": ("5",),
    CS + "user.ana.max-parallel-apps": ("2",),
    CS + "node-locality-delay": ("-1", "10"),
    CS + V2 + "maximum-queue-depth": ("1", "3"),
    "yarn.scheduler.minimum-allocation-mb": ("256", "1000"),
    "yarn.scheduler.maximum-allocation-mb": ("16384", "4096"),
    "yarn.scheduler.maximum-allocation-vcores": ("2", "16"),
    "yarn.resource-types.memory-mb.maximum-allocation": ("12288", "-1"),
    INTRA + "enabled": ("true",),
}


class Draft:
    def __init__(self, random):
        self.random = random
        self.properties = {}
        self.leaves, self.parents, self.creators = [], [], []
        self.legacy = self.chance(0.5)
        if not self.legacy:
            self.properties[CS + "legacy-queue-mode.enabled"] = "false"
        self.custom = []
        if self.chance(0.5):
            self.properties[CS + "resource-calculator"] = DOMINANT_CALCULATOR
            self.custom = random.sample(["yarn.io/gpu", "disk", "licence.x"], random.choice([0, 0, 1, 1, 2, 3]))
            self.properties["yarn.resource-types"] = random.choice([",", ", "]).join(self.custom)
            if "disk" in self.custom and self.chance(0.3):
                self.properties["yarn.resource-types.disk.units"] = random.choice(["k", "G", "Mi", "m"])
        self.labels = random.sample(["gpu", "ssd", "x"], random.choice([0, 0, 0, 1, 1, 2, 3]))
        self.nodes = [
            self._group(label, number)
            for label in ["", *self.labels]
            for number in range(random.choice([0, 1, 1, 1, 1, 1, 2, 2]))
        ]
        self._sprinkle(CLUSTER_SETTINGS, "", 0.1)
        if self.chance(0.3):
            self.properties[RM + "scheduler.monitor.enable"] = "true"
            policies = random.sample([PREEMPTION_POLICY, DELETION_POLICY, MANAGEMENT_POLICY], random.choice([0, 2, 3]))
            self.properties[RM + "scheduler.monitor.policies"] = ",".join(policies)
        if self.chance(0.15):
            self.set("root", "capacity", random.choice(["100", "50", "1w", "-1"]), random.choice(["", *self.labels]))
        if self.chance(0.1):
            self.set("root", "maximum-capacity", random.choice(["100", "80", "-1", "[memory=900000,vcores=900]"]))
        budget = {"memory": random.choice([16_384, 100_000, 1_000_000, 40_000_000]), "vcores": random.choice([20, 300])}
        self._parent(
            "root", ["", *self.labels], None, budget | {name: random.choice([8, 5000]) for name in self.custom}
        )

    def chance(self, probability):
        return self.random.random() < probability

    def set(self, path, suffix, value, label=""):
        self.properties[key_of(suffix, path, label)] = value

    def _group(self, label, number):
        pick = self.random.choice
        size = {"memory-mb": pick([8192, 102_400, 61_234, 262_144, 9_000_001]), "vcores": pick([3, 8, 20, 64, 97])}
        size |= {name: pick([0, 1, 4, 3000]) for name in self.custom}
        return {"name": f"n{label}{number}", "count": pick([1, 1, 2, 3]), "partition": label, "resources": size}

    def _sprinkle(self, settings, prefix, probability):
        for key, values in settings.items():
            if self.chance(probability):
                self.properties[prefix + key] = self.random.choice(values)

    def _parent(self, path, labels, kind, budget):
        """`kind` is the parent's own; `budget` is what absolute children may share."""
        random, depth = self.random, path.count(".")
        self.parents.append(path)
        self._sprinkle(SETTINGS, key_of("", path), 0.03)
        if self.chance(0.1):
            self.set(path, "ordering-policy", random.choice(["utilization", "priority-utilization"]))
        if self.chance(0.15 if depth else 0.01):
            self._managed(path, labels, kind, budget)
            if self.chance(0.95):
                return
        kinds = ["percent", "percent", "weight"]
        if not self.legacy:
            kinds += ["absolute", "any", "any", "any"]
        elif kind == "absolute":
            kinds = ["absolute"]
        elif kind is None:
            kinds.append("absolute")
        kind = random.choice(kinds)
        if self.chance(0.4 if kind in ("weight", "any") else 0.05):
            self._flexible(path, labels)
            if self.chance(0.3):
                return
        names = random.sample(NAMES, random.choice([1, 2, 2, 3, 3, 4] if depth else [1, 2, 3, 4, 5, 13]))
        self.set(path, "queues", random.choice([",", ",", ", ", ",\n  "]).join(names))
        holders = {label: [name for name in names if not label or self.chance(0.7)] or names for label in labels}
        parts = {label: dict(zip(held, self._split(len(held)), strict=True)) for label, held in holders.items()}
        for name in names:
            child, own = f"{path}.{name}", [label for label in labels if name in parts[label]]
            part = min(parts[label][name] for label in own)
            share = {resource: int(amount * part / 100) for resource, amount in budget.items()}
            for label in own:
                self._capacity(child, label, kind, parts[label][name], share)
            if self.labels and self.chance(0.4):
                self.set(child, "accessible-node-labels", ",".join(own[1:]) or " ")
                if self.chance(0.3):
                    self.set(child, "default-node-label-expression", random.choice(own) or " ")
            if part and depth < 3 and self.chance(0.35 if len(names) < 6 else 0.1):
                self._parent(child, own, kind, share)
            else:
                self.leaves.append(child)
                self._sprinkle(SETTINGS, key_of("", child), 0.06)
                if self.chance(0.15):
                    self.set(
                        child, "ordering-policy", random.choice(["fifo", "fair", " fair", "fifo-for-pending-apps"])
                    )

    def _split(self, count):
        steps = self.random.choice([10, 100, 100, 1000, 10_000])
        cuts = sorted(self.random.randint(0, steps) for _ in range(count - 1))
        return [(high - low) * 100 / steps for low, high in zip([0, *cuts], [*cuts, steps], strict=True)]

    def _capacity(self, path, label, kind, part, share):
        random = self.random
        if kind == "any":
            kind = random.choice(["percent", "weight", "absolute", "mixed", "mixed"])
            part = min(part * random.choice([1, 1, 1, 1.5]), 100)
        self.set(path, "capacity", self.capacity_text(kind, part, share), label)
        if self.chance(0.4):
            if kind == "absolute" or self.chance(0.1 if self.legacy else 0.3):
                larger = {name: int(amount * random.choice([1, 1, 1.2, 2])) for name, amount in share.items()}
                text = self.capacity_text("absolute", 0, larger)
            elif not self.legacy and self.chance(0.3):
                text = self._vector(share, lambda name: random.choice([f"{random.randint(0, 120)}%", str(share[name])]))
            else:
                text = random.choice(["100", "80", "50.5", "33.3", "10", "0", *([] if label else ["-1", "150"])])
            self.set(path, "maximum-capacity", text, label)
        if label and self.chance(0.1):
            self.set(path, "maximum-am-resource-percent", "0.4", label)

    def capacity_text(self, kind, part, share):
        random = self.random
        if kind == "percent":
            return f"{part:g}"
        if kind == "weight":
            weight = random.choice(["1", "2", "3", "0.5", "7.3", "100", "0", "10000"]) + "w"
            return self._vector(share, lambda name: weight) if self.chance(0.05) else weight
        if kind == "mixed":
            return self._vector(
                share, lambda name: random.choice([f"{part:g}%", f"{random.randint(0, 5)}w", str(share[name])])
            )

        def amount(name):
            if name == "memory" and self.chance(0.3):
                return random.choice([f"{share[name] // 1024}Gi", f"{share[name]}Mi", f"{share[name] // 1000}G"])
            return str(share[name])

        return self._vector(share, amount)

    def _vector(self, share, amount):
        names = [name for name in share if name == "memory" or self.chance(0.93)]
        if self.chance(0.1):
            self.random.shuffle(names)
        spelling = {"memory": self.random.choice(["memory", "memory", "memory-mb"])}
        pairs = [f"{spelling.get(name, name)}={amount(name)}" for name in names]
        return "[" + self.random.choice([",", ",", ", "]).join(pairs) + "]"

    def _managed(self, path, labels, kind, budget):
        random, template = self.random, f"{path}.{LEGACY_TEMPLATE}"
        self.creators.append(path)
        self.set(path, V1 + "enabled", "true")
        self._sprinkle(
            {"max-queues": ("1", "3"), "fail-on-exceeding-parent-capacity": ("true",)}, key_of(V1, path), 0.2
        )
        kind = kind if kind == "absolute" else random.choice(["percent"] * 5 + ["weight"])
        for label in [label for label in labels if self.chance(0.85)]:
            part = random.choice([50, 30, 100, 12.5, 0])
            self._capacity(
                template, label, kind, part, {name: int(amount * part / 100) for name, amount in budget.items()}
            )
        self._sprinkle(SETTINGS, key_of("", template), 0.06)

    def _flexible(self, path, labels):
        random = self.random
        self.creators.append(path)
        self.set(path, V2 + "enabled", "true")
        self._sprinkle({"max-queues": ("2", "5"), "maximum-queue-depth": ("1", "3")}, key_of(V2, path), 0.15)
        for _ in range(random.randint(0, 3)):
            owner = random.choice([path, path, path + ".*", path.rpartition(".")[0] + ".*" if "." in path else path])
            template = f"{owner}.{random.choice([TEMPLATE, TEMPLATE, LEAF_TEMPLATE, PARENT_TEMPLATE])}"
            kinds = ["weight"] * 9 + ["percent"] if self.legacy else ["weight", "any"]
            for label in [label for label in labels if self.chance(0.6)]:
                self._capacity(template, label, random.choice(kinds), 20, {"memory": 4096, "vcores": 2})
            self._sprinkle(SETTINGS | {V2 + "queue-auto-removal.enable": ("false",)}, key_of("", template), 0.08)
