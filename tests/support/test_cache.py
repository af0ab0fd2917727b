"""The stores in the cache folder."""

import os
import sqlite3
import stat
from contextlib import closing

import pytest

from cpa.support.cache import Store
from cpa.support.errors import CpaError

has_modes = pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")


@pytest.fixture(autouse=True)
def cache(folder, monkeypatch):
    monkeypatch.setenv("CPA_CACHE", str(folder / "cache"))
    return folder / "cache"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def database(path, *statements):
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as connection, connection:
        for statement in statements:
            connection.execute(statement)
    path.chmod(0o644)
    return path


@has_modes
def test_a_store_of_an_earlier_release_is_found_and_made_private(cache):
    path = database(
        cache / "outputs.sqlite",
        "CREATE TABLE store (key PRIMARY KEY, value)",
        "INSERT INTO store VALUES ('key', x'6f6b')",
    )
    assert Store("outputs").get(["key"]) == {"key": b"ok"}
    assert mode(path) == 0o600


@pytest.mark.parametrize("table", ["oaks (height)", "store (town, owner)"])
def test_the_users_database_of_the_same_name_is_left_alone(cache, table):
    path = database(cache / "trees.sqlite", f"CREATE TABLE {table}")
    before = path.read_bytes(), mode(path)
    with pytest.raises(CpaError, match="cpa did not make this database"):
        Store("trees").put({"key": b"a parse"})
    assert (path.read_bytes(), mode(path)) == before
