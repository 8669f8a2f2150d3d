"""Which endpoints of a ResourceManager or a Mesos master make up a scenario."""

import re
import time
from urllib.parse import urlsplit

import msgspec

from dashboard.cli.connection import Connection, UnavailableError
from dashboard.formats.keys import PREFIX
from dashboard.formats.load import Imported, load
from dashboard.scenario.base import InputError

API = "/ws/v1/cluster"
_PAGE = re.compile(r"(/(ws/v1/cluster|cluster|ui2)(/.*)?|(/master)?/(state|slaves)(\.json)?|/)$")


class _Conf(msgspec.Struct):
    properties: list[dict[str, object]]


def pull(url: str, connection: Connection, apps: bool = True, since_hours: float | None = None) -> Imported:
    """`url` has a scheme and no credentials. It may be any page of the server's own interface."""
    parts = urlsplit(url)
    base = f"{parts.scheme}://{parts.netloc}{_PAGE.sub('', parts.path)}"
    fetched = _Fetched(connection)
    try:
        fetched.add(f"{base}{API}/info")
    except UnavailableError as error:
        if error.status != 404:
            raise
        _pull_mesos(base, fetched)
    else:
        _pull_yarn(base, fetched, apps, since_hours)
    imported = load(list(fetched.files.items()))
    scenario = imported.scenario
    if scenario.name == next(iter(fetched.files)).lstrip("/"):
        scenario = msgspec.structs.replace(scenario, name=parts.hostname or scenario.name)
    return imported._replace(scenario=scenario, left_out=(*fetched.missing, *imported.left_out))


class _Fetched:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.files: dict[str, bytes] = {}
        self.missing: list[str] = []

    def add(self, url: str) -> None:
        name = "/" + urlsplit(url).path.rpartition("/")[2]
        self.files[name] = self.connection.get(url, name)

    def add_if_there(self, url: str, loss: str) -> None:
        try:
            self.add(url)
        except UnavailableError as error:
            self.missing.append(f"{loss} ({str(error).partition('. ')[0].rstrip('.')})")


def _pull_yarn(base: str, fetched: _Fetched, apps: bool, since_hours: float | None) -> None:
    fetched.add(f"{base}{API}/scheduler")
    fetched.add_if_there(f"{base}/conf?format=json", "yarn-site.xml's settings. Import that file as well.")
    fetched.add_if_there(
        f"{base}{API}/scheduler-conf",
        "the queues' own properties, which only a mutable store serves, and only to an administrator. "
        "Import capacity-scheduler.xml as well.",
    )
    if "/conf" in fetched.files:
        _keep_site_settings(fetched)
    fetched.add(f"{base}{API}/nodes")
    fetched.add_if_there(f"{base}{API}/get-node-labels", "which partitions are exclusive.")
    if apps:
        since = (
            ""
            if since_hours is None
            else f"?startedTimeBegin={max(0, round((time.time() - since_hours * 3600) * 1000))}"
        )
        fetched.add(f"{base}{API}/apps{since}")


def _keep_site_settings(fetched: _Fetched) -> None:
    """Without Hadoop's defaults, and without queues as they were at start-up where the store has them as they are."""
    try:
        listed = msgspec.json.decode(fetched.files["/conf"], type=_Conf).properties
    except msgspec.MsgspecError:
        del fetched.files["/conf"]
        fetched.missing.append("yarn-site.xml's settings, as /conf did not answer in JSON. Import that file as well.")
        return
    stored = "/scheduler-conf" in fetched.files
    kept = [
        each
        for each in listed
        if not str(each.get("resource")).endswith("-default.xml")
        and not (stored and str(each.get("key")).startswith(PREFIX))
    ]
    fetched.files["/conf"] = msgspec.json.encode(_Conf(kept))


def _pull_mesos(base: str, fetched: _Fetched) -> None:
    try:
        fetched.add(f"{base}/master/state")
    except UnavailableError as error:
        if error.status != 404:
            raise
        raise InputError(f"{base} is neither a ResourceManager nor a Mesos master. Check the port.") from error
    for endpoint, loss in (
        ("slaves", "refined reservations and volumes."),
        ("roles", "roles that no framework uses."),
        ("weights", "the roles' weights."),
        ("quota", "the roles' quota."),
    ):
        fetched.add_if_there(f"{base}/master/{endpoint}", loss)
