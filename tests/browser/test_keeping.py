"""The product's own pages: import, edit and download; and work that is kept, private and shared."""

import re

import pytest
from playwright.sync_api import expect

from dashboard.formats.load import load
from dashboard.scenario.examples import examples
from tests.server import ROOT, Server

KEY = "yarn.scheduler.capacity.root."
XML = f"""<?xml version="1.0"?>
<configuration>
  <!-- Agreed with the reporting team. -->
  <property><name>{KEY}queues</name><value>loads,reports</value></property>
  <property><name>{KEY}loads.capacity</name><value>70</value></property>
  <property><name>{KEY}reports.capacity</name><value>30</value></property>
</configuration>
"""


def capacity(window, queue):
    return window.page.get_by_label(f"Capacity of root.{queue}", exact=True)


def set_capacity(window, queue, text):
    capacity(window, queue).fill(text)
    capacity(window, queue).press("Enter")
    window.painted()


def rename(window, name):
    window.page.locator("#scenario-name").click()
    window.click("Rename").fill("Name", name)


def is_named(window, name):
    expect(window.page.locator("#scenario-name")).to_have_text(name)


def test_an_xml_file_is_dropped_edited_downloaded_and_read_back(window):
    window.open().drop({"capacity-scheduler.xml": XML})
    expect(window.page.get_by_role("dialog", name="Import report")).to_contain_text(re.compile("Read.*Assumed"))
    window.click("Done")
    before = window.figure("standing-chart")
    set_capacity(window, "loads", "20")
    expect(window.page.get_by_role("alert").first).to_contain_text("Stale")
    set_capacity(window, "reports", "80")
    assert window.figure("standing-chart") != before

    downloaded = window.export("capacity-scheduler.xml")
    assert b"Agreed with the reporting team." in downloaded
    properties = load([("again.xml", downloaded)]).scenario.yarn.properties
    assert (properties[f"{KEY}loads.capacity"], properties[f"{KEY}reports.capacity"]) == ("20", "80")
    window.page.locator("#import-files").set_input_files({"name": "again.xml", "mimeType": "", "buffer": downloaded})
    is_named(window, "again")
    expect(capacity(window, "reports")).to_have_value(re.compile("^80"))


def test_work_survives_a_page_change_a_reload_and_a_restart(new_window, tmp_path):
    with Server(tmp_path) as server:
        window = new_window(on=server).open()
        rename(window, "<b>Kept</b>")
        window.click("Queues", "link")
        window.page.reload()
        is_named(window.painted(), "<b>Kept</b>")
        server.kill()
        server.start()
        is_named(window.open(), "<b>Kept</b>")
        is_named(window.click("Undo"), next(iter(examples().values())).name)


def test_a_link_gives_another_browser_a_private_copy_until_it_is_revoked(new_window):
    owner, guest = new_window().open("/queues?t=60"), new_window()
    rename(owner, "Lesson one")
    guest.open(owner.page.url)
    expect(guest.page.get_by_role("alert")).to_contain_text("another browser")
    expect(guest.page.locator("body")).not_to_contain_text("Lesson one")

    link = owner.click("Share").click("Create a link").page.get_by_label("Link to Lesson one").input_value()
    rename(owner.click("Close"), "Lesson two")
    is_named(guest.open(link), "Lesson one")
    expect(guest.page).to_have_url(re.compile(r"/queues\?s=[\w-]+&t=60$"))
    rename(guest, "My answer")
    is_named(owner.open(), "Lesson two")

    owner.click("Share").click("Revoke")
    expect(guest.open(link).page.get_by_role("alert")).to_contain_text("revoked")
    is_named(guest, "My answer")


def test_my_scenarios_has_names_history_and_delete(window):
    page, second = window.open().page, list(examples().values())[1]
    rename(window, "First")
    window.choose("Examples", second.name)
    rename(window.painted(), "Second")
    window.choose("Second", "My scenarios")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_contain_text(["Second", "First"])
    window.click("Delete First").click("Delete")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(1)
    window.click("History of Second").click("Go here: Opened the example")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    is_named(window, second.name)


@pytest.mark.shared
def test_every_published_xml_file_opens(window):
    files = sorted((ROOT.parent / "shared/files/capacity").glob("*.xml"))
    assert files
    window.open()
    for file in files:
        window.drop({file.name: file.read_bytes()})
        expect(window.page.get_by_role("dialog", name="Import report")).to_contain_text(f"Opened {file.name}")
        refused = window.page.get_by_text("The scheduler would refuse this.").count()
        assert refused or window.figure("allocation-chart"), file.name
        window.click("Done").click("Queues", "link").click("Workbench", "link")
