"""A power cut can empty a file that was not synced, which Repairs calls corrupt."""

import ast

from rig.generated import INTEGRATION

STORAGE = "homeassistant.helpers.storage"


def stores(tree):
    """Yield each call that makes one of Home Assistant's storage files."""
    names = {
        alias.asname or alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module == STORAGE
        for alias in node.names
    }
    for node in ast.walk(tree):
        called = ast.unparse(node.func) if names and isinstance(node, ast.Call) else ""
        if called.partition("[")[0] in names:
            yield ast.unparse(node)


def test_every_storage_file_is_synced_before_it_replaces_the_old_one():
    trees = (ast.parse(path.read_text()) for path in INTEGRATION.rglob("*.py"))
    calls = [call for tree in trees for call in stores(tree)]
    assert calls
    assert [call for call in calls if "atomic_writes=True" not in call] == []
