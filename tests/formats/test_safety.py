"""Secrets stay out, other files stay unread, and what is past a limit is refused."""

import pytest

from dashboard.formats import load as loading
from dashboard.formats.exports import EXPORTS
from tests.formats.samples import CS, MESOS_STATE, SCHEDULER_XML, TREE, imported, refusal, xml

SECRET = "hunter2"
SECRETS = {
    "ssl.server.keystore.password": SECRET,
    "fs.s3a.access.key": SECRET,
    "hadoop.zk.auth": f"digest:rm:{SECRET}",
    "store.url": f"jdbc:mysql://hive:{SECRET}@db/hive",
    CS + "ldap.bind-password": SECRET,
}


def inside(addition):
    return ("capacity-scheduler.xml", SCHEDULER_XML.replace("</configuration>", addition + "</configuration>"))


@pytest.mark.parametrize(
    "files",
    [
        [("yarn-site.xml", xml(TREE | SECRETS | {"looks.harmless": SECRET}))],
        [("capacity-scheduler.xml", xml(TREE | SECRETS))],
        [inside(f"<!-- <property><name>db.password</name><value>{SECRET}</value></property> -->")],
        [inside(f"<!-- the admin password is {SECRET} -->")],
        [inside(f"<property><name>a</name><value>b</value><description>token: {SECRET}</description></property>")],
        [xml(TREE | {CS + "queue-mappings": "${via}"}), xml({"via": "${ssl.server.keystore.password}"} | SECRETS)],
        [{"Blueprints": {}, "configurations": [{"capacity-scheduler": TREE}, {"hive-env": {"pw": SECRET}}]}],
        [[{"Classification": "yarn-site", "Properties": TREE | SECRETS}]],
        ["".join(f"{key}={value}\n" for key, value in (TREE | SECRETS).items())],
        [{"yarn": {"properties": TREE | SECRETS, "baseline": {"properties": SECRETS, "xml": xml(TREE | SECRETS)}}}],
        [MESOS_STATE],
    ],
)
def test_a_secret_reaches_neither_the_scenario_nor_a_message(files):
    result = imported(*files)
    assert SECRET not in repr(result)
    assert result.scenario.mesos or TREE.items() <= result.scenario.yarn.properties.items()


def test_queues_may_have_names_that_sound_secret():
    tree = {CS + "root.queues": "secret,token", CS + "root.secret.capacity": "50", CS + "root.token.capacity": "50"}
    assert EXPORTS["xml"].text(imported(xml(tree)).scenario) == xml(tree)


def test_no_other_file_is_read(tmp_path):
    other = tmp_path / "other.xml"
    other.write_text(xml({CS + "maximum-applications": "777"}))
    entity = f'<!DOCTYPE c [<!ENTITY e SYSTEM "{other.as_uri()}">]>'
    assert "entities" in refusal(entity + xml({CS + "root.queues": "&e;"}))
    assert "entities" in refusal(entity + "<nodes><node><id>&e;</id></node></nodes>")
    result = imported(inside(f'<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="{other}"/>'))
    assert result.scenario.yarn.properties == TREE
    assert "XInclude" in result.left_out[0]


def test_a_yaml_tag_runs_nothing(tmp_path):
    refusal(f"yarn: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']")
    assert not (tmp_path / "made").exists()


def laughs():
    return "yarn: &a0 [x, x]\n" + "".join(f"k{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30))


def deep_tree(levels):
    return {f"{CS}root{'.q' * level}.queues": "q" for level in range(levels)}


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (laughs(), "aliases expand"),
        ("yarn: &a [*a]", "no finished anchor"),
        ("yarn: " + "[" * 5_000, "nest"),
        ('{"yarn": ' + "[" * 100_000, "nested"),
        ("<configuration>" + "<a>" * 100_000, "nested"),
        ("<apps>" + "<a>" * 100_000 + "</a>" * 100_000 + "</apps>", "nested"),
        (xml({CS + "root.queues": "${big}" * 19, "big": "x" * 10_000}), "expand"),
        (xml({CS + "root.queues": ",".join(f"q{n}" for n in range(20_001))}), "20,001 queues"),
        (xml(deep_tree(51)), "51 levels"),
        ("name,count,memory_gb,vcores\nbig,50001,64,16", "50,001 nodes"),
        ("name,queue,containers,memory_mb\na,q,20000001,1024", "20,000,001 containers"),
        ({"job.tasks": [], "job.queue.name": "q", "job.count": 10**9}, "limit"),
        ({"mesos": {"agents": [{"name": "a", "count": 2_000, "resources": {"disk": 10**12}}]}}, '"disk" on the agents'),
        ({"num_jobs": 10**9, "workloads": []}, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_past_a_limit_is_refused(file, said):
    assert said in refusal(file)


def test_at_the_limit_is_accepted():
    assert imported(xml(deep_tree(50))).scenario.yarn.properties == deep_tree(50)


def test_files_too_large_are_refused_unread(tmp_path):
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.truncate(201 * 2**20)
    with pytest.raises(loading.InputError, match="200 MB"):
        loading.load_paths([path])


PAST_THE_LIMIT = {
    "csv": ("name,queue,containers,memory_mb\n", "job,etl,{},1024\n", 'last,"etl'),
    "yaml": ("yarn:\n  apps:\n", "  - requests: [{{count: {}}}]\n", "  - ["),
    "sls": ("", '{{"job.start.ms": 0, "job.tasks": [{{"count": {}}}]}}\n', "{"),
}


@pytest.mark.parametrize("kind", PAST_THE_LIMIT)
def test_too_many_containers_are_refused_before_a_large_file_is_parsed(kind):
    """Parsing would come to the fault at the end first."""
    head, row, fault = PAST_THE_LIMIT[kind]
    assert "containers or more, and the limit is 20,000,000" in refusal(head + row.format(140) * 150_000 + fault)


def test_what_only_looks_like_a_count_of_containers_is_not_refused():
    padding = "x" * 2**21
    yaml = f"# count: 30000000 {padding}\nyarn:\n  properties:\n    yarn.row-count: 30000000\n"
    assert imported(yaml).scenario.yarn.properties == {"yarn.row-count": "30000000"}
    rows = f"job,etl,500000,1024,{padding[:100_000]}\n" * 30
    apps = imported(f"name,queue,containers,memory_mb,note\n{rows}Total,,15000000,,\n").scenario.yarn.apps
    assert sum(app.requests[0].count for app in apps) == 15_000_000
