"""What goes out, and that it comes back the same."""

import csv
import io
import json
from difflib import ndiff
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dashboard.formats.change import advice
from dashboard.formats.exports import EXPORTS
from dashboard.formats.write import scenario_file
from dashboard.formats.write.table_csv import as_csv
from dashboard.scenario.examples import examples
from dashboard.scenario.mesos import Mesos, Role
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import App, Yarn
from tests.formats.samples import CS, SCHEDULER_XML, TREE, imported, xml, yarn_of

ETL, ADHOC, QUEUES = CS + "root.etl.capacity", CS + "root.adhoc.capacity", CS + "root.queues"
quick = settings(derandomize=True, max_examples=80, deadline=None)
texts = st.text(st.sampled_from("ab7 \t\r\n<>&\"'#:=,!-[]\\é队😀\x85\u2028"), min_size=1, max_size=12)
keys = st.sampled_from([*TREE, *(f"{CS}root.{queue}.{name}" for queue in ("etl", "new") for name in ("state", "x<y"))])
edits = st.dictionaries(keys, st.none() | texts, max_size=5)
LAYOUTS = [
    SCHEDULER_XML,
    "\ufeff" + SCHEDULER_XML.replace("\n", "\r\n"),
    xml([(ETL, "1"), *TREE.items(), (ADHOC, ""), (CS + "root.etl.state", "")]).replace("\n", ""),
    xml([*TREE.items(), (ETL, "2")], final=[ETL]).replace(">30<", "><![CDATA[3]]><!-- c -->0<"),
    xml(TREE | {ETL: "${share}", "share": "70", ADHOC: f"${{{CS}root.etl.state}}", CS + "root.etl.state": "30"}),
    "<configuration>" + "".join(f'<property name="{k}" value="{v}"/>' for k, v in TREE.items()) + "</configuration>",
]


def edited(changes, *files):
    scenario = imported(*(files or [SCHEDULER_XML])).scenario
    properties = {key: value for key, value in (scenario.yarn.properties | changes).items() if value is not None}
    return replace(scenario, yarn=replace(scenario.yarn, properties=properties))


def changed_lines(scenario):
    lines = ndiff(SCHEDULER_XML.splitlines(), EXPORTS["xml"].text(scenario).splitlines())
    return [line for line in lines if line[0] in "+-"]


@pytest.mark.parametrize(
    "file", [*(each.encode() for each in LAYOUTS), SCHEDULER_XML.replace("UTF-8", "GBK").encode("gbk")]
)
@pytest.mark.parametrize("kept_as", ["yaml", "json"])
def test_no_edit_is_no_diff_even_through_a_saved_scenario(file, kept_as):
    scenario = imported(EXPORTS[kept_as].content(imported(file).scenario)).scenario
    assert EXPORTS["xml"].content(scenario) == file
    assert EXPORTS["diff"].text(scenario) == ""


def test_one_edit_is_one_line():
    scenario = edited({ETL: "60"})
    assert changed_lines(scenario) == ["-         <value>70</value>", "+         <value>60</value>"]
    assert "@@ -10,7 +10,7 @@\n" in EXPORTS["diff"].text(scenario)


@quick
@given(st.sampled_from(LAYOUTS), edits)
def test_the_diff_turns_the_import_into_the_export(file, changes):
    scenario = edited(changes, file)
    old, new, position = file.split("\n"), [], 0
    for line in EXPORTS["diff"].text(scenario).split("\n")[2:-1]:
        if line.startswith("@@"):
            start = int(line[4:].partition(",")[0]) - 1
            new, position = new + old[position:start], start
        if line[0] in " -":
            assert old[position] == line[1:]
            position += 1
        if line[0] in " +":
            new.append(line[1:])
    assert "\n".join(new + old[position:]) == EXPORTS["xml"].text(scenario)


def test_a_new_property_joins_its_queue_in_the_files_own_style():
    block = (
        f"    <property>\n        <name>{CS}root.etl.state</name>\n        <value>STOPPED</value>\n    </property>\n"
    )
    after_etl = "<value>70</value>\n    </property>\n"
    assert EXPORTS["xml"].text(edited({CS + "root.etl.state": "STOPPED"})) == SCHEDULER_XML.replace(
        after_etl, after_etl + block
    )


def test_a_removed_property_takes_only_its_own_lines():
    assert [line[0] for line in changed_lines(edited({ADHOC: None}))] == ["-"] * 4


def test_a_variable_from_another_file_stays_until_its_value_is_changed():
    files = [xml(TREE | {ETL: "${share}"}), xml({"share": "70"})]
    assert EXPORTS["xml"].text(edited({}, *files)) == files[0]
    assert EXPORTS["xml"].text(edited({ETL: "5"}, *files)) == xml(TREE | {ETL: "5"})
    assert EXPORTS["xml"].text(edited({}, *files, f"{ETL}=5")) == xml(TREE | {ETL: "5"})


@quick
@given(st.sampled_from([*LAYOUTS, TREE]), edits)
def test_edited_xml_reads_back_as_edited(file, changes):
    scenario = edited(changes | {CS + "maximum-applications": "5"}, file)
    assert yarn_of(EXPORTS["xml"].content(scenario)).properties == scenario.yarn.properties


@quick
@given(
    st.dictionaries(keys, st.text("ab7,:=[]%é队", min_size=1)),
    st.text("ab, ", min_size=1),
    st.sampled_from(["properties", "emr"]),
)
def test_key_values_and_emr_read_back(changes, acl, name):
    scenario = edited(changes | {CS + "root.acl_submit_applications": acl, "yarn.acl.enable": "true"})
    assert yarn_of(EXPORTS[name].content(scenario)).properties == scenario.yarn.properties


@quick
@given(
    texts | st.sampled_from(["null", "~", "1e3", "no", "<<", "!x"]),
    st.floats(0, 10**6),
    st.sampled_from(["yaml", "json"]),
)
def test_a_scenario_reads_back(text, seconds, name):
    yarn = Yarn(properties={ETL: text}, groups={text: (text,)}, apps=(App(name=text, submit=seconds),))
    scenario = Scenario(name=text, description=text, yarn=yarn)
    assert imported(EXPORTS[name].content(scenario)).scenario == scenario


@pytest.mark.parametrize("name", examples())
def test_the_examples_read_back(name):
    assert imported(EXPORTS["yaml"].content(examples()[name])).scenario == examples()[name]


def test_a_long_scenario_is_written_in_the_syntax_that_is_quick_to_read():
    scenario = Scenario(yarn=Yarn(apps=tuple(App(name=f"a{n}") for n in range(scenario_file.MAX_YAML_ROWS + 1))))
    assert len(json.loads(EXPORTS["yaml"].text(scenario))["yarn"]["apps"]) == len(scenario.yarn.apps)


def test_site_changes_come_out_apart():
    smallest, acls = "yarn.scheduler.minimum-allocation-mb", "yarn.acl.enable"
    scenario = edited({smallest: "512", acls: None}, SCHEDULER_XML, xml({smallest: "1024", acls: "true"}))
    assert EXPORTS["xml"].text(scenario) == SCHEDULER_XML
    site = EXPORTS["yarn-site"].text(scenario)
    assert yarn_of(site).properties == {smallest: "512"}
    assert f"Remove {acls}" in site
    assert f"{smallest}: 1024 -> 512" in EXPORTS["diff"].text(scenario)
    assert any(line.startswith("Restart the ResourceManager") and smallest in line for line in advice(scenario.yarn))


def test_only_the_change_is_in_the_change_formats():
    scenario = edited({ETL: "100", ADHOC: None})
    assert EXPORTS["properties-change"].text(scenario) == f"# capacity-scheduler.xml\n{ETL}=100\n# Remove {ADHOC}\n"
    assert json.loads(EXPORTS["emr-change"].text(scenario)) == [
        {"Classification": "capacity-scheduler", "Properties": {ETL: "100", ADHOC: ""}}
    ]


def test_advice_says_what_must_come_first():
    [stop] = advice(edited({QUEUES: "etl", ETL: "100", ADHOC: None}).yarn)
    assert "root.adhoc" in stop
    assert "STOPPED" in stop
    assert "No restart" in advice(edited({ETL: "60", ADHOC: "40"}).yarn)[0]
    assert "would refuse" in advice(edited({ETL: "60"}).yarn)[0]
    assert advice(edited({}).yarn) == []


def mutation_steps(scenario):
    return [
        (
            step.tag,
            step.findtext("queue-name") or step.text.strip(),
            {e.findtext("key"): e.findtext("value") for e in step.iter("entry")},
        )
        for step in ElementTree.fromstring(EXPORTS["mutation"].content(scenario))
    ]


def test_a_mutation_removes_adds_and_updates():
    branch = {"queues": "x", "capacity": "30", "ordering-policy": "priority-utilization", "x.capacity": "100"}
    changes = {QUEUES: "etl,new", ADHOC: None, ETL: None, CS + "maximum-applications": "5"}
    assert mutation_steps(edited(changes | {f"{CS}root.new.{key}": value for key, value in branch.items()})) == [
        ("remove-queue", "root.adhoc", {}),
        ("add-queue", "root.new", {"capacity": "30"}),
        ("add-queue", "root.new.x", {"capacity": "100"}),
        ("update-queue", "root.new", {"ordering-policy": "priority-utilization"}),
        ("update-queue", "root.etl", {"capacity": None}),
        ("global-updates", "", {CS + "maximum-applications": "5"}),
    ]
    assert mutation_steps(edited({QUEUES: "adhoc,etl"})) == [("update-queue", "root", {"queues": "adhoc,etl"})]


amounts = st.dictionaries(st.sampled_from(["cpus", "mem", "gpus"]), st.floats(0, 10**6))


@quick
@given(
    st.lists(
        st.builds(Role, name=texts, weight=st.floats(0.01, 100), guarantee=amounts, limit=amounts),
        min_size=1,
        unique_by=lambda role: role.name,
    )
)
def test_mesos_bodies_read_back(roles):
    scenario = Scenario(mesos=Mesos(roles=tuple(roles)))
    bodies = (EXPORTS[name].content(scenario) for name in ("mesos-weights", "mesos-quota"))
    assert imported(*bodies).scenario.mesos == scenario.mesos


def test_no_name_in_a_table_is_a_formula():
    names = ["=1+1", "+a", "-a", "@a", " =a", "队列", 'a,"b"']
    table = pd.DataFrame({"app": names, "queue": pd.Categorical(names), "=gpu": -1})
    header, *rows = csv.reader(io.StringIO(as_csv(table).decode("utf-8-sig")))
    assert header == ["app", "queue", "'=gpu"]
    assert rows == [[name, name, "-1"] for name in ["'=1+1", "'+a", "'-a", "'@a", "' =a", "队列", 'a,"b"']]
