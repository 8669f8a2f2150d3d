"""Flip each Mesos capability on the opening screen, and see its own effect in the charts."""

from playwright.sync_api import expect


def flip(window, capability):
    window.page.get_by_role("switch", name=capability).click()
    window.painted()


def sight(window):
    """What the first framework sees: each part's share of the cluster."""
    return {trace["name"]: trace["x"][0] for trace in window.figure("sight-chart") if trace["x"][0]}


def states(window):
    return {trace["meta"] for trace in window.figure("states-chart")}


def lanes_with(window, state):
    return sum(len(set(trace["y"])) for trace in window.figure("states-chart") if trace["meta"] == state)


def test_capabilities_that_reveal_resources(window):
    window.open("/?system=mesos&t=100")
    for capability, part in (
        ("GPU_RESOURCES", "GPU agents"),
        ("REGION_AWARE", "Remote regions"),
        ("RESERVATION_REFINEMENT", "Refined reservations"),
    ):
        before = sight(window)
        flip(window, capability)
        after = sight(window)
        assert before.keys() - after.keys() == {part}
        assert abs(after["Can be offered"] - before["Can be offered"] - before[part]) < 0.001
    assert sight(window) == {"Can be offered": 1}

    for capability, part, reason in (
        ("REVOCABLE_RESOURCES", "Revocable resources", "Revocable resources hidden"),
        ("SHARED_RESOURCES", "Shared volumes", "Shared volumes hidden"),
    ):
        expect(window.page.get_by_role("main")).not_to_contain_text(reason)
        flip(window, capability)
        assert part in sight(window)
        expect(window.page.get_by_role("main")).to_contain_text(reason)

    flip(window, "MULTI_ROLE")
    assert "Can be offered" not in sight(window)
    expect(window.page.get_by_role("main")).to_contain_text("Needs several roles")


def test_capabilities_that_change_task_states(window):
    window.open("/")
    flip(window, "TASK_KILLING_STATE")  # From the YARN view, which gives way to the Mesos one.
    assert states(window) == {"TASK_RUNNING", "TASK_KILLING", "TASK_KILLED", "TASK_LOST", "DUPLICATE"}
    flip(window, "TASK_KILLING_STATE")
    assert "TASK_KILLING" not in states(window)

    lost = lanes_with(window, "TASK_LOST")
    flip(window, "PARTITION_AWARE")
    assert states(window) >= {"TASK_UNREACHABLE", "TASK_GONE"}
    assert "DUPLICATE" not in states(window)
    assert lanes_with(window, "TASK_LOST") < lost


def test_the_offer_inspector_follows_the_format_and_the_role(window):
    window.open("/?system=mesos&states=offers")
    inspector = window.page.locator(".offer-inspector")
    expect(inspector.get_by_role("columnheader", name="sent")).to_contain_text("Old format")
    expect(inspector).to_contain_text("allocation_info.role: data/")

    flip(window, "RESERVATION_REFINEMENT")
    expect(inspector.get_by_role("columnheader", name="sent")).to_contain_text("New format")
    expect(inspector).to_contain_text("[STATIC data, DYNAMIC data/batch]")

    window.page.get_by_label("Framework", exact=True).select_option("jenkins")
    expect(inspector).to_contain_text("No allocation_info")
