"""A Dataproc cluster, as `gcloud dataproc clusters describe` or `export` prints it."""

from typing import Any

from msgspec import Struct

from dashboard.formats.draft import Draft
from dashboard.formats.hosts import Host
from dashboard.formats.keys import is_scheduling
from dashboard.formats.nested import objects, settings_of
from dashboard.formats.source import Source, shaped
from dashboard.scenario.base import Count
from dashboard.scenario.wording import counted

FILES = ("capacity-scheduler", "yarn", "core", "resource-types")  # The prefixes of files that a ResourceManager reads.


class _Workers(Struct, rename="camel"):
    num_instances: Count = 0


class _Software(Struct):
    properties: dict[str, Any] = {}


class _Cluster(Struct, rename="camel"):
    software_config: _Software
    worker_config: _Workers | None = None
    secondary_worker_config: _Workers | None = None


def recognises(source: Source) -> bool:
    return source.syntax != "xml" and any("softwareConfig" in each for each in objects(source.data))


def read(source: Source, draft: Draft) -> None:
    cluster = shaped(next(each for each in objects(source.data) if "softwareConfig" in each), _Cluster)
    properties = {}
    for name, value in cluster.software_config.properties.items():
        file, _, key = name.partition(":")
        if file in FILES or not is_scheduling(key):
            properties[key] = value
    draft.configure("a Dataproc cluster", settings_of(properties, draft))
    draft.lay_over_stock("Dataproc")
    for group, workers in (("worker", cluster.worker_config), ("secondary-worker", cluster.secondary_worker_config)):
        if workers and workers.num_instances:
            draft.hosts[group] = Host(group, None, group=group, copies=workers.num_instances)
            draft.say(f"{counted(workers.num_instances, group)}.")
