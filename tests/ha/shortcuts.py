"""Fixtures that spare each test the work which only takes time."""

from functools import cache
import gc
from unittest.mock import patch

import pytest

from custom_components.run_once import blueprint_installer
from custom_components.run_once.store.databases import SQLite
from homeassistant.components.blueprint import Blueprint


@pytest.fixture(autouse=True)
def enable_event_loop_debug():
    """Leave it off: the plugin's stack trace for every callback doubles the time."""


@pytest.fixture(autouse=True)
def fewer_collections():
    """Collect garbage between tests, where no test can see what that logs."""
    before = gc.get_threshold()
    # The young alone: the plugin collects the rest before each file.
    gc.collect(0)
    # Only the longest tests make so many objects.
    gc.set_threshold(1_000_000)
    yield
    gc.set_threshold(*before)


@pytest.fixture(autouse=True)
def quick_freezing(monkeypatch):
    """Have freezegun search a module again only if its number of names has changed."""
    monkeypatch.setattr(
        "freezegun.api._get_module_attributes_hash",
        lambda module: (id(module), len(getattr(module, "__dict__", ()))),
    )


class _Statements(dict):
    """Compiled statements for all connections, though each has its own dialect."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_STATEMENTS = _Statements()


@pytest.fixture(autouse=True)
def quick_sqlite(monkeypatch):
    """Compile each statement once, and never sync. A crash is a copy of the commits."""
    connect = SQLite.connect

    def connect_quickly(database, *, write):
        connection = connect(database, write=write)
        connection.exec_driver_sql("PRAGMA synchronous=OFF")
        return connection.execution_options(compiled_cache=_STATEMENTS)

    monkeypatch.setattr(SQLite, "connect", connect_quickly)


@pytest.fixture(autouse=True, scope="session")
def blueprints_read_once():
    """Parse, check and write out each text of a blueprint once."""
    load, blueprints = blueprint_installer.load_yaml_dict, {}

    def make_once(source, **options):
        if (key := (source.name, source.read_bytes())) not in blueprints:
            blueprints[key] = blueprint = Blueprint(load(source), **options)
            blueprint.yaml = cache(blueprint.yaml)
        return blueprints[key]

    with (
        patch.object(blueprint_installer, "load_yaml_dict", lambda source: source),
        patch.object(blueprint_installer, "Blueprint", make_once),
    ):
        yield
