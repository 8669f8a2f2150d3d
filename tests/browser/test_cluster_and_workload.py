"""The Cluster and Workload pages, used as a planner would."""

from playwright.sync_api import expect

from dashboard.core.mesos.capabilities import CAPABILITIES
from dashboard.edits.systems import add_system
from dashboard.scenario.model import Event, Scenario
from dashboard.scenario.yarn import Partition
from tests.benchmarks.editors import many_apps
from tests.browser.test_queues import PROPERTIES, pick, submit, xml_of

YARN, MESOS = (add_system(Scenario(), system) for system in ("yarn", "mesos"))


def test_nodes_partitions_and_events(window):
    page = window.load(YARN, "/cluster").page
    window.fill("Nodes of worker", "six")
    expect(page.get_by_role("alert")).to_contain_text("not a number")
    window.fill("Nodes of worker", "6").fill("Memory of worker", "64 GiB")
    expect(page.locator(".totals")).to_contain_text("384 GiB")
    assert len(window.figure("node-heatmap")[0]["z"]) == 6
    window.fill("New partition", "gpu").click("Add node group").fill("GPUs of nodes2", "4").click(
        "Declare and count it"
    )
    pick(window, "Partition of nodes2", "gpu")
    page.get_by_role("radio", name="IGNORE_PARTITION_EXCLUSIVITY").click()
    window.click("Add event").fill("At of event 1", "10 min").fill("Name of worker", "small")
    scenario = window.fill("Name of partition gpu", "fast").scenario()
    assert scenario.events == (Event(at=600, kind="unreachable", target="small-1"),)
    assert scenario.yarn.partitions == (Partition(name="fast", exclusive=False),)
    assert scenario.yarn.nodes[1].partition == "fast"
    assert scenario.yarn.properties["yarn.resource-types"] == "yarn.io/gpu"


def test_what_was_assumed_is_labelled(window):
    window.open("/cluster").drop({"capacity-scheduler.xml": xml_of(PROPERTIES)})
    submit(window, "Done")
    expect(window.open("/cluster").page.get_by_text("No nodes were given")).to_be_visible()
    expect(window.click("Workload", "link").page.get_by_text("No workload was given")).to_be_visible()
    assert [each.about for each in window.click("Mark as checked").scenario().assumptions] == ["cluster"]


def test_apps_requests_the_generator_and_groups(window):
    page = window.load(YARN, "/workload").page

    def arrivals():
        return window.figure("arrivals-chart")[0]["y"]

    before = arrivals()
    window.click("Draw again")
    assert arrivals() != before
    window.fill("Apps/hour of jobs", "0").click("Add app")
    assert sum(arrivals()) == 1
    window.fill("Runs for of request 1", "1 h 30 min").click("Details of request 1").fill(
        "Placement constraint", "near"
    )
    expect(page.get_by_role("alert")).to_contain_text("not a placement constraint")
    window.fill("Placement constraint", "").fill("Tags", "zk, hbase").fill("Queue of app1", "nowhere")
    expect(page.get_by_text('rejects the apps sent to "nowhere"')).to_be_visible()
    page.get_by_label("User", exact=True).fill("ana")
    yarn = window.fill("Groups", "eng, ops").scenario().yarn
    assert (yarn.apps[0].requests[0].duration, yarn.apps[0].requests[0].tags) == (5_400, ("zk", "hbase"))
    assert yarn.groups == {"ana": ("eng", "ops")}


def test_many_apps_are_paged_searched_and_compared_with_their_recorded_waits(window):
    page = window.load(many_apps(300), "/workload").page
    expect(page.get_by_text("1–20 of 300")).to_be_visible()
    assert len(window.figure("recorded-chart")[1]["x"]) == 300
    window.fill("Search apps", "job-277").click("Remove job-277")
    expect(page.get_by_text("No app matches.")).to_be_visible()
    assert len(window.scenario().yarn.apps) == 299


def test_agents_frameworks_and_capabilities(window):
    page = window.load(MESOS, "/cluster").page
    expect(page.get_by_role("main")).not_to_contain_text("Partitions")
    window.click("Details of agent").click("Add reservation").fill("CPUs of reservation 1", "99")
    expect(page.get_by_text("set less aside").first).to_be_visible()
    window.fill("CPUs of reservation 1", "2").click("Add volume").fill("Size of volume1", "1 GiB")
    window.fill("Revocable resources: CPUs", "4").fill("Region of agent", "west").fill("Master’s region", "east")
    window.click("Workload", "link").click("Add framework")
    for capability in CAPABILITIES:
        expect(page.get_by_role("switch", name=f"{capability.name} for")).to_have_count(2)
    page.get_by_role("switch", name="REGION_AWARE for spark").click()
    mesos = window.painted().scenario().mesos
    assert [framework.capabilities for framework in mesos.frameworks] == [("REGION_AWARE",), ()]
    agents = mesos.agents[0]
    assert (mesos.region, agents.region, agents.revocable) == ("east", "west", {"cpus": 4})
    assert (agents.reservations[0].resources, agents.volumes[0].disk) == ({"cpus": 2}, 1_024)
    assert window.click("Add YARN").click("Cluster", "link").click("Remove YARN").scenario().yarn is None
