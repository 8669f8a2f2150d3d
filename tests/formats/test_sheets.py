"""CSV as people save it."""

import pytest

from dashboard.formats.exports import TEMPLATES
from dashboard.scenario.model import Scenario
from tests.formats.samples import imported, refusal, yarn_of

JOBS = """\
name,queue,submit,containers,memory_mb,vcores,duration_s
load,etl,2027-01-13 14:00:00,1200,2048,1,90.5
report,adhoc,2027-01-14 02:30:00,3,1536,2,1800
"""


def dated(first, second):
    return JOBS.replace("2027-01-13 14:00:00", first).replace("2027-01-14 02:30:00", second)


VARIANTS = {
    "crlf and a mark": "\ufeff" + JOBS.replace("\n", "\r\n"),
    "utf-16 with tabs": JOBS.replace(",", "\t").encode("utf-16"),
    "semicolons and decimal commas": JOBS.replace(",", ";").replace("90.5", "90,5").replace("1200", "1.200"),
    "thousands": JOBS.replace("1200", '"1,200"').replace("1800", '"1,800"'),
    "header case": JOBS.replace("name,queue", "Job Name, QUEUE ").replace("memory_mb", "Memory (MiB)"),
    "camel case": JOBS.replace("memory_mb", "memoryMB").replace("submit", "submitTime"),
    "title and blank rows": "Jobs, January\n,,,\n" + JOBS.replace("\nreport", "\n\n,,,,,,\nreport"),
    "a title like a header": "Jobs by day, queue, user\n" + JOBS,
    "cr": JOBS.replace("\n", "\r"),
    "totals": JOBS + "Total,,,1203,,,\n",
    "units in cells": JOBS.replace("_mb", "").replace("2048", "2 GB").replace("1536", "1.5g").replace("1800", "30 min"),
    "gigabytes": JOBS.replace("_mb", "_gb").replace("2048", "2").replace("1536", "1.5").replace("1800", "0:30:00"),
    "day first": dated("13/01/2027 14:00", "14/01/2027 02:30"),
    "month first": dated("1/13/27 2:00 PM", "1/14/27 2:30 AM"),
    "dotted": dated("13.01.2027 14:00:00", "14.01.2027 02:30:00"),
    "year first": dated("2027/1/13 14:00", "2027年1月14日 2:30"),
    "month names": dated("13 Jan 2027 14:00", "Thu Jan 14 02:30:00 UTC 2027"),
    "zones": dated("2027-01-13T15:00:00+01:00", "2027-01-14T02:30:00Z"),
    "epoch": dated("1799848800", "1799893800000"),
    "seconds": dated("0", "45000"),
}


def test_a_row_is_an_app():
    load, report = yarn_of(JOBS).apps
    assert (load.name, load.queue, load.submit, report.submit) == ("load", "etl", 0, 45_000)
    [request] = load.requests
    assert (request.count, request.resources, request.duration) == (1_200, {"memory-mb": 2_048, "vcores": 1}, 90.5)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_gives_the_clean_result(variant):
    assert yarn_of(VARIANTS[variant]).apps == yarn_of(JOBS).apps


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (dated("01/02/2027 14:00", "02/02/2027 14:00"), 'line 2, column "submit": 01/02/2027 may have the day'),
        (dated("46400.58", "46401.1"), "day numbers"),
        (dated("1.79985E+12", "1.79989E+12"), "has rounded"),
        (dated("soon", "later"), "is not a time"),
        (JOBS.replace(",", ";").replace("90.5", "1,500"), "1,500 may be 1500 or 1.5"),
        (JOBS.replace("memory_mb", "memory"), "may be MB or GB"),
        (JOBS.replace("90.5", "90,5"), "line 2 has 8 cells"),
        (JOBS.replace("90.5", "1:30"), "h:mm:ss"),
        (JOBS.replace(",3,", ",-3,"), "line 3"),
        (JOBS.replace(",3,", ",2.5,"), "whole number"),
        (JOBS.replace("load", '"load'), "Close its quote"),
        (JOBS.splitlines()[0], "no rows"),
        ("host,memory_gb\na,64", "needs a column named vcores"),
        ("host,memory_gb,vcores\na,64,8\na,64,8", "listed twice"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(file, said):
    assert said in refusal(file)


def test_start_and_end_give_the_wait_and_the_duration():
    result = imported("app,queue,submitted,started,ended,cost centre\na,q,0,20,80,x")
    [app] = result.scenario.yarn.apps
    assert (app.recorded_wait, app.requests[0].duration) == (20, 60)
    assert any("containers of 1 GiB" in text for text in result.assumed)
    assert "cost centre" in result.left_out[0]


def test_an_inventory_folds_hosts_and_counts_kinds():
    [group] = yarn_of("Hostname;RAM (GB);Cores;Rack\na;62,5;16;r1\nb;62,5;16;r2\n").nodes
    assert (group.hosts, group.rack_names, group.resources) == (
        ("a", "b"),
        ("r1", "r2"),
        {"memory-mb": 64_000, "vcores": 16},
    )


def test_the_templates_import():
    yarn = yarn_of(*(template.content(Scenario()) for template in TEMPLATES.values()))
    assert [(group.name, group.count, group.price) for group in yarn.nodes] == [("worker", 20, 1.5), ("gpu", 4, 6.2)]
    assert [(app.submit, app.recorded_wait) for app in yarn.apps] == [(0, 12), (600, 95)]
