"""Real published files, which are kept outside the project."""

from pathlib import Path

import pytest

from dashboard.core.simulation import simulate
from dashboard.formats.exports import EXPORTS
from dashboard.formats.load import load, load_paths
from dashboard.formats.verdict import verdict
from dashboard.scenario.base import InputError

pytestmark = pytest.mark.shared
FOLDER = Path(__file__).parents[3] / "shared" / "files"
FILES = sorted(str(path.relative_to(FOLDER)) for path in FOLDER.glob("*/*"))
FRAGMENTS = ("capacity/mixed-vectors-aligned-fragment.txt", "capacity/stock-ambari-label-capacity-minus-one.xml")


def test_the_files_are_there():
    assert len(FILES) > 25


@pytest.mark.parametrize("name", FILES)
def test_a_file_imports_and_runs_or_says_what_is_missing(name):
    if name.startswith("fair/"):
        with pytest.raises(InputError, match="fs2cs"):
            load_paths([FOLDER / name])
        return
    imported = load_paths([FOLDER / name]).completed()
    scenario = imported.scenario
    assert load([("saved", EXPORTS["yaml"].content(scenario))]).scenario == scenario
    if name in FRAGMENTS:
        assert "root.queues" in imported.left_out[-1]
        assert not verdict(scenario)["accepted"]
    else:
        assert any(len(ledger.containers.ask) for ledger in simulate(scenario, 3_600).ledgers.values())


@pytest.mark.parametrize("name", [name for name in FILES if name.startswith("capacity/") and name.endswith(".xml")])
def test_an_unedited_file_is_exported_byte_for_byte(name):
    assert EXPORTS["xml"].content(load_paths([FOLDER / name]).scenario) == (FOLDER / name).read_bytes()
