"""Configuration in each of its formats."""

import json

import pytest
import yaml

from tests.formats.samples import CS, SCHEDULER_XML, TREE, imported, refusal, xml, yarn_of

ETL = CS + "root.etl.capacity"
ACL = CS + "root.etl.acl_submit_applications"
LINES = "".join(f"{key}={value}\n" for key, value in TREE.items())
SHAPES = {
    "xml": SCHEDULER_XML,
    "crlf and a mark": b"\xef\xbb\xbf" + SCHEDULER_XML.replace("\n", "\r\n").encode(),
    "utf-16": SCHEDULER_XML.replace("UTF-8", "UTF-16").encode("utf-16"),
    "gbk": SCHEDULER_XML.replace("UTF-8", "GBK").encode("gbk"),
    "attributes": "<configuration>"
    + "".join(f'<property name="{key}" value="{value}"/>' for key, value in TREE.items())
    + "</configuration>",
    "key=value": "# queues\n\n" + LINES,
    "aligned": LINES.replace("=", "   = ").replace("\n", " \r\n"),
    "in quotes": LINES.replace("=", '="').replace("\n", '"\n'),
    "continued": LINES.replace("etl,", "etl,\\\n    "),
    "flat json": TREE,
    "flat yaml": "".join(f"{key}: {value}\n" for key, value in TREE.items()),
    "scheduler-conf": {"property": [{"name": key, "value": value} for key, value in TREE.items()]},
    "conf": {"properties": [{"key": key, "value": value, "isFinal": False} for key, value in TREE.items()]},
    "ambari items": {"items": [{"type": "capacity-scheduler", "properties": TREE}]},
    "ambari history": {
        "items": [
            {"configurations": [{"type": "capacity-scheduler", "version": 10, "properties": TREE}]},
            {"configurations": [{"type": "capacity-scheduler", "version": 9, "properties": {ETL: "1"}}]},
        ]
    },
    "ambari desired": [{"Clusters": {"desired_config": [{"type": "capacity-scheduler", "properties": TREE}]}}],
    "ambari script": {"properties": TREE, "properties_attributes": {"final": {ETL: "true"}}},
    "blueprint": {"Blueprints": {}, "configurations": [{"capacity-scheduler": {"properties": TREE}}]},
    "bare blueprint": {"Blueprints": {}, "configurations": [{"capacity-scheduler": TREE}]},
    "blueprint text": {"configurations": [{"capacity-scheduler": {"properties": {"capacity-scheduler": LINES}}}]},
    "emr": [{"Classification": "capacity-scheduler", "Properties": TREE}],
    "emr described": {"Cluster": {"Configurations": [{"Classification": "capacity-scheduler", "Properties": TREE}]}},
    "emr yaml": yaml.dump({"Configurations": [{"Classification": "x", "ConfigurationProperties": TREE}]}).replace(
        "'", ""
    ),
    "dataproc": yaml.dump(
        {"config": {"softwareConfig": {"properties": {f"capacity-scheduler:{k}": v for k, v in TREE.items()}}}}
    ),
    "dataproc flag": "--properties=^#^" + "#".join(f"capacity-scheduler:{k}={v}" for k, v in TREE.items()),
    "dataproc commas": ",".join(f"capacity-scheduler:{k}={v}" for k, v in TREE.items()),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_properties(shape):
    yarn = yarn_of(SHAPES[shape])
    assert yarn.properties == yarn.baseline.properties == TREE


def test_the_last_duplicate_wins_and_is_warned_of():
    result = imported(xml([*TREE.items(), (ETL, "60")]))
    assert result.scenario.yarn.properties[ETL] == "60"
    [warning] = result.warnings
    assert (warning.queue, warning.code) == ("root.etl", "DUPLICATE_KEY")
    assert "lines 3 and 5" in warning.message


def test_an_empty_duplicate_sets_nothing():
    assert yarn_of(xml([*TREE.items(), (ETL, "")])).properties[ETL] == "70"


def test_later_files_override_all_but_final_keys():
    result = imported(xml(TREE, final=[ETL]), xml({ETL: "1", CS + "root.adhoc.capacity": "2"}))
    assert result.scenario.yarn.properties == TREE | {CS + "root.adhoc.capacity": "2"}
    assert [each.code for each in result.warnings] == ["FINAL_KEY"]


def test_variables_come_from_any_file_and_never_from_the_environment(monkeypatch):
    monkeypatch.setenv("SHARE", "99")
    scheduler = TREE | {ETL: "${local.share}", CS + "maximum-applications": "${env.SHARE}"}
    result = imported(xml(scheduler), xml({"local.share": "${local.tens}0", "local.tens": "${env.SHARE:-7}"}))
    assert result.scenario.yarn.properties == TREE | {CS + "maximum-applications": "${env.SHARE}"}
    assert [each.code for each in result.warnings] == ["UNSET_VARIABLE"]


def test_variables_that_refer_to_each_other_are_refused():
    assert "refer to each other" in refusal(xml({ETL: "${a}", "a": "${b}", "b": "${a}"}))


@pytest.mark.parametrize("acl", [" ", " analysts", "ana,bo ", "ana analysts"])
def test_spaces_in_an_acl_are_kept(acl):
    for file in (xml({ACL: acl}), f"{ACL}={acl}\r\n", f"{ACL} = {acl}\n", {ACL: acl}):
        assert yarn_of(file).properties == {ACL: acl}


def test_unquoted_yaml_values_stay_as_written():
    text = f"- Classification: c\n  Properties:\n    {CS}root.queues: no\n    {CS}root.no.capacity: 100.00\n"
    assert yarn_of(text).properties == {CS + "root.queues": "no", CS + "root.no.capacity": "100.00"}


def test_a_template_expression_is_left_out_and_said():
    result = imported(f"- Classification: c\n  Properties:\n    {CS}root.queues: a\n    {ETL}: !Ref Share\n")
    assert ETL not in result.scenario.yarn.properties
    assert ETL in result.left_out[0]


def test_overrides_alone_are_laid_over_the_stock_queue():
    workers = {"workerConfig": {"numInstances": 3}}
    software = {"properties": {"yarn:yarn.nodemanager.resource.memory-mb": "12288", f"mapred:{ETL}": "5"}}
    result = imported({"config": {"softwareConfig": software, **workers}})
    yarn = result.scenario.yarn
    assert yarn.properties[CS + "root.queues"] == "default"
    assert ETL not in yarn.properties
    assert [(group.count, group.resources["memory-mb"]) for group in yarn.nodes] == [(3, 12_288)]
    assert "Dataproc" in result.assumed[0]


def test_a_fragment_says_what_is_missing():
    for fragment in (f"{ETL}=70", xml({CS + "maximum-applications": "5"})):
        result = imported(fragment).completed()
        assert "root.queues" in result.left_out[0]
        assert CS + "root.queues" not in result.scenario.yarn.properties


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (SCHEDULER_XML.replace("70</value>", "70</valu>"), "line 13"),
        (SCHEDULER_XML[:-20], "ends early"),
        ("\n" + SCHEDULER_XML, "before <?xml"),
        (SCHEDULER_XML.encode("gbk"), "line 2: this is not UTF-8"),
        (json.dumps(TREE, indent=1).replace('"70"', '"70'), "line 3"),
        ("yarn:\n  nodes: [\n apps: }", "line 3"),
        (LINES + "oops\n", "line 4"),
        ("<allocations><queue name='a'/></allocations>", "fs2cs"),
        ({"scheduler": {"schedulerInfo": {"type": "fairScheduler"}}}, "fs2cs"),
        ("<!DOCTYPE html><html><br></html>", "web page"),
        (b"PK\x03\x04\xff", "workbook"),
        (" \n", "empty"),
        ("Dear team,\nplease find attached", "not recognised"),
        ({"Blueprints": {}, "configurations": []}, "no scheduling properties"),
    ],
)
def test_an_unusable_file_is_named_with_the_cause(file, said):
    message = refusal(("upload.bin", file))
    assert message.startswith("upload.bin: ")
    assert said in message
