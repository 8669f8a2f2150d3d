"""Random timed scenarios. Each feature is one function that alters a draft, so any set of them can be combined."""

from tests.hadoop.generator import admission, limits, placement, preemption, workload
from tests.hadoop.generator.draft import Draft

CAPACITY_STYLES = ("weights", "absolute", "vectors")
SHAPES = ("dominant", "gpu", "partitions", "borrowing", *CAPACITY_STYLES)  # These decide how a draft is first drawn.
ALTERATIONS = {
    alter.__name__.replace("_", "-"): alter
    for module in (limits, workload, placement, admission, preemption)
    for alter in module.FEATURES
}
FEATURES = (*SHAPES, *ALTERATIONS)
RIVALS = (CAPACITY_STYLES, ("constraints", "processor", "constraints-off"), ("mappings", "json-rules"))


def draft(random, hadoop, allowed=FEATURES, required=(), **size):
    """A scenario with all the `required` features, and some of those `allowed`."""
    chance = random.choice([0.08, 0.15, 0.3]) if len(allowed) > 10 else 0.5
    chosen = {feature for feature in allowed if random.random() < chance} | set(required)
    for rivals in RIVALS:
        present = [feature for feature in rivals if feature in chosen]
        if present:
            chosen -= set(present) - {random.choice([feature for feature in present if feature in required] or present)}
    result = Draft(random, hadoop, chosen, **size)
    for name, alter in ALTERATIONS.items():
        if name in chosen:
            alter(result)
    return result
