from dashboard.charts.paired import MOST_ROWS, paired_figure
from dashboard.planning.basis import basis_of
from dashboard.planning.compare import QueueEffects
from dashboard.planning.intervals import paired
from dashboard.planning.metrics import WAIT
from dashboard.scenario.examples import example


def test_large_losses_leave_room_for_the_gains():
    waits = {"": 200} | {f"root.loser{n}": 1_000 + n for n in range(30)} | {"root.winner": 90}
    queues = [QueueEffects(name, bool(name), "", {WAIT.name: paired([100], [after])}) for name, after in waits.items()]
    rows = str(paired_figure(basis_of(example(), "yarn", [0]), queues, WAIT)["data"][0]["hovertext"])
    assert rows.count("<b>") == MOST_ROWS
    assert all(name in rows for name in ("Whole cluster", "winner", "loser29"))
