"""check, run, import and export, with their exit statuses."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from dashboard.cli.export import FORMATS_HELP
from dashboard.formats.exports import EXPORTS, TEMPLATES
from tests.formats.samples import APPS, CS, MESOS_STATE, NODES, SCHEDULER, SCHEDULER_XML, TREE, app, xml

REFUSED = SCHEDULER_XML.replace(">70<", ">10<")


def test_check_gives_a_row_for_each_queue(queuescope):
    done = queuescope("check", "cs", "nodes", "--json", cs=SCHEDULER_XML, nodes=NODES)
    answer = json.loads(done.out)
    assert (done.status, answer["accepted"]) == (0, True)
    assert [(row["queue"], row["guaranteed"]["memory-mb"]) for row in answer["queues"]] == [
        ("root", 102_400),
        ("root.etl", 71_679),
        ("root.adhoc", 30_720),
    ]


def test_check_shows_today_reproduced(queuescope):
    assert "3 of 3 agree" in queuescope("check", "cs", "today", cs=SCHEDULER_XML, today=SCHEDULER).out


def test_check_warns_of_what_hadoop_ignores_even_in_a_saved_scenario(queuescope):
    slips = {"root.gone.capacity": "5", "root.etl.user-limit-factr": "2", "maximum-am-resource-percent": "10"}
    file = xml([*TREE.items(), *TREE.items(), *((CS + key, value) for key, value in slips.items())])
    queuescope("import", "cs", "-o", "saved.yaml", cs=file)
    for name in ("cs", "saved.yaml"):
        codes = {problem["code"] for problem in json.loads(queuescope("check", name, "--json").out)["problems"]}
        assert codes >= {"DUPLICATE_KEY", "NO_SUCH_QUEUE", "UNKNOWN_KEY", "AM_PERCENT"}


def test_a_refused_configuration_is_listed_and_exported_but_not_run(queuescope):
    checked = queuescope("check", "cs", "--json", cs=REFUSED)
    assert (checked.status, len(json.loads(checked.out)["queues"])) == (1, 3)
    ran = queuescope("run", "cs", "--json")
    assert (ran.status, json.loads(ran.out)["accepted"]) == (1, False)
    exported = queuescope("export", "cs", "--format", "xml")
    assert (exported.status, exported.out) == (0, REFUSED)


def test_check_from_asks_whether_a_running_cluster_takes_the_change(queuescope):
    alone = xml({CS + "root.queues": "etl", CS + "root.etl.capacity": "100"})
    assert queuescope("check", "new", new=alone, old=SCHEDULER_XML).status == 0
    done = queuescope("check", "new", "--from", "old", "--json")
    assert (done.status, json.loads(done.out)["stop_first"]) == (1, ["root.adhoc"])
    assert queuescope("check", "new", "--from", "old").out.count("cannot be removed") == 1
    assert "<remove-queue>root.adhoc<" in queuescope("export", "new", "--from", "old", "-f", "mutation").out


def test_run_reports_the_state_at_a_time(queuescope):
    done = queuescope("run", "cs", "nodes", "apps", "--until", 8, "--json", cs=SCHEDULER_XML, nodes=NODES, apps=APPS)
    answer = json.loads(done.out)
    assert (answer["time"], [row["state"] for row in answer["apps"]]) == (8, ["RUNNING", "PENDING"])
    assert "inferred" in done.err
    assert "recorded against simulated" in queuescope("run", "cs", "nodes", "apps").out


def test_names_stay_text_in_the_terminal_and_in_csv(queuescope):
    table = queuescope("run", "apps", apps={"app": app(1, name="=[red]\x1b[2J")}).out
    assert "=[red]" in table
    assert "\x1b" not in table
    assert ",'=[red]" in queuescope("export", "apps", "-f", "csv", "--table", "containers").out


def test_an_imported_scenario_gives_what_its_files_gave(queuescope):
    done = queuescope("import", "cs", "mesos", "-o", "saved.json", cs=SCHEDULER_XML, mesos=MESOS_STATE)
    assert done.status == 0
    assert "Read: cs: Hadoop configuration" in done.err
    assert queuescope("run", "saved.json", "--json").out == queuescope("run", "cs", "mesos", "--json").out


def test_a_failed_import_leaves_the_output_alone(queuescope):
    assert queuescope("import", "cs", "bad", "-o", "saved", cs=SCHEDULER_XML, bad="<a", saved="mine").status == 2
    assert queuescope("import", "cs", "-o", "cs").status == 2
    assert (Path("saved").read_text(), Path("cs").read_text()) == ("mine", SCHEDULER_XML)


@pytest.mark.parametrize(
    "arguments",
    [
        ["check"],
        ["check", "missing"],
        ["check", "."],
        ["run", "cs", "--until", "-1"],
        ["run", "cs", "--until", "nan"],
        ["export", "cs", "--format", "xlm"],
        ["export", "cs", "--format", "mesos-quota"],
        ["export", "cs", "--format", "csv", "--table", "nope"],
        ["export", "cs", "--format", "diff", "-o", "cs"],
        ["import", "cs", "-o", "no/such/folder.yaml"],
    ],
    ids=" ".join,
)
def test_wrong_usage_is_status_2(queuescope, arguments):
    done = queuescope(*arguments, cs=SCHEDULER_XML)
    assert (done.status, done.out) == (2, "")
    assert "Error" in done.err


def test_help_names_every_format():
    assert {*EXPORTS, *TEMPLATES} <= set(FORMATS_HELP.replace(",", " ").replace(".", " ").split())


def test_version_says_how_the_core_runs(queuescope):
    assert queuescope("--version").out.endswith(("(interpreted core)\n", "(compiled core)\n"))


def test_check_reads_standard_input_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "dashboard.cli", "check", "-"]
    done = subprocess.run(command, input=SCHEDULER_XML.encode(), capture_output=True, check=True)
    modules = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert b"root.etl" in done.stdout
    assert "typer" in modules
    assert modules.isdisjoint({"numpy", "pandas", "dash", "requests", "yaml", "rich"})
