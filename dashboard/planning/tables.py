"""A study's figures as one pandas frame, for Python callers."""

import pandas as pd
from msgspec.structs import asdict

from dashboard.planning.compare import Comparison
from dashboard.planning.size import Sizing
from dashboard.planning.sweep import Sweep
from dashboard.planning.tune import Tuning


def table_of(result: Comparison | Sizing | Sweep | Tuning) -> pd.DataFrame:
    if isinstance(result, Sizing):
        return pd.DataFrame(
            {"growth": case.growth, "rack_lost": case.rack_lost, **asdict(point)}
            for case in result.cases
            for point in case.curve
        )
    if isinstance(result, Sweep):
        return pd.DataFrame(
            {**dict(result.changes(point)), "queue": queue, "refused": point.refused, **point.figures.get(queue, {})}
            for point in result.points
            for queue in result.queues
        )
    return pd.DataFrame(
        {"queue": row.queue, "figure": name, **asdict(effect)}
        for row in result.queues
        for name, effect in row.effects.items()
    )
