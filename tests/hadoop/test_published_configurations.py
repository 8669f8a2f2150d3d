"""The acceptance cases and published configurations in ../shared, put to real Hadoop."""

import json
from pathlib import Path

import pytest

from dashboard.formats.load import load_paths
from tests.hadoop import configurations
from tests.hadoop.conformance import load
from tests.hadoop.generator.draft import CS
from tests.hadoop.jvm import VERSIONS, Jvm
from tests.hadoop.timed import Timed

SHARED = Path(__file__).parents[3] / "shared"
pytestmark = [pytest.mark.hadoop, pytest.mark.shared]


@pytest.fixture(scope="module", params=VERSIONS)
def jvm(request):
    with Jvm(request.param) as running:
        yield running


def agreed_answer(jvm, yarn):
    case = {"scenario": {"version": 1, "yarn": yarn | {"hadoop": jvm.version}}}
    answer = configurations.ask(jvm, case)
    assert configurations.difference(case, answer) is None
    return answer


@pytest.mark.parametrize("path", sorted(SHARED.glob("cases/capacity/*.json")), ids=lambda path: path.stem)
def test_hadoop_gives_what_the_case_expects(jvm, path):
    case = json.loads(path.read_text())
    answer = agreed_answer(jvm, case["scenario"]["yarn"])
    assert ("refused" not in answer) == case["expect"].get("accepted", True)
    for row in case["expect"].get("queues", []):
        for bound in {"guaranteed", "maximum"} & set(row):
            amounts = answer["queues"][row["queue"]][f"{bound} {row['partition']}"]
            assert (
                row[bound].items() <= dict(zip(("memory-mb", "vcores", "yarn.io/gpu"), amounts, strict=False)).items()
            )


@pytest.mark.parametrize("path", sorted(SHARED.glob("cases/yarn/*.json")), ids=lambda path: path.stem)
def test_we_agree_with_hadoop_on_a_timed_case(jvm, path):
    case, suite = load(path, 300), Timed()
    yarn = case["scenario"]["yarn"]
    yarn["hadoop"] = jvm.version
    yarn["properties"].setdefault(CS + "schedule-asynchronously.enable", "false")
    assert suite.difference(case, suite.ask(jvm, case)) is None


@pytest.mark.parametrize("path", sorted(SHARED.glob("files/capacity/*")), ids=lambda path: path.name)
def test_we_agree_with_hadoop_on_a_published_file(jvm, path):
    properties = load_paths([path]).scenario.yarn.properties
    labels = {
        key.split("accessible-node-labels.")[1].split(".")[0]
        for key in properties
        if "node-labels." in key and "accessible" in key
    }
    size = {"memory-mb": 117_760, "vcores": 30}
    nodes = [
        {"name": f"n{label}", "count": 3, "partition": label, "resources": size} for label in ["", *sorted(labels)]
    ]
    agreed_answer(jvm, {"properties": properties, "nodes": nodes})
