import pytest

from dashboard.scenario.base import InputError
from dashboard.store import schema
from dashboard.store.cache import Cache
from dashboard.store.database import UnavailableError, database_url


def test_a_newer_store_is_refused_by_name(store):
    store.database.prepare()
    with store.database.writing() as connection:
        connection.execute(schema.formats.update().values(version=99))
    with pytest.raises(InputError, match=r"format version 99.*up to version 1"):
        store.database.prepare()


def test_a_store_that_is_down_says_so_and_recovers(store):
    with store.down(), pytest.raises(UnavailableError, match="not answering"):
        store.database.ping()
    store.database.ping()


def test_a_disk_that_is_wiped_needs_a_database(tmp_path):
    with pytest.raises(InputError, match=r"wiped.*DATABASE_URL"):
        database_url({"DYNO": "web.1", "QUEUESCOPE_DATA": str(tmp_path)})
    url = database_url({"DYNO": "web.1", "DATABASE_URL": "postgres://u:p@db.example/name"})
    assert (url.drivername, url.host, url.database) == ("postgresql+psycopg", "db.example", "name")


@pytest.mark.parametrize("url", ["mysql://u:hunter2@db/name", "hunter2", "postgresql://u:hunter2@db:port/name"])
def test_an_unusable_address_is_refused_without_showing_its_password(url):
    with pytest.raises(InputError, match="DATABASE_URL") as refusal:
        database_url({"DATABASE_URL": url})
    assert "hunter2" not in str(refusal.value)


def test_the_data_folder_is_private(tmp_path):
    database_url({"QUEUESCOPE_DATA": str(tmp_path / "new")})
    assert (tmp_path / "new").stat().st_mode & 0o077 == 0


def test_the_cache_drops_the_least_recently_used_by_weight():
    cache = Cache(6, len)
    for key in "abc":
        cache.put(key, "..")
    cache.get("a")
    cache.put("c", "....")
    assert [cache.get(key) for key in "abc"] == ["..", None, "...."]
