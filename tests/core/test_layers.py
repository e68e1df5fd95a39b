"""Imports point down the layers, and the core alone changes operations and journals."""

import ast
from dataclasses import fields
from functools import cache
from importlib.util import resolve_name
import json

from custom_components.run_once.core.model.entries import Branch, Entry
from custom_components.run_once.core.model.journal import Journal
from custom_components.run_once.runs.internals import INTERNALS, OPTIONAL
from rig.generated import INTEGRATION

LAYERS = [
    "core",
    "store",
    "runs",
    "engine",
    "sources",
    "diagnosis",
    "actions",
    "websocket",
]
# The modules beside the packages: set-up, entities and flows.
TOP = ""
RUN_INTERNALS = ("homeassistant.helpers.trace", "homeassistant.components.trace")
NAMED_TUPLE = {"_asdict", "_make", "_replace"}
WRITES = {"save_operation", "delete_operation"}
# Of the integrations that hassfest lets any other import, those that we use.
ALWAYS_ALLOWED = {"webhook", "websocket_api", "persistent_notification"}


@cache
def modules(layer):
    paths = (INTEGRATION / layer).rglob("*.py") if layer else INTEGRATION.glob("*.py")
    return {
        path.relative_to(INTEGRATION): ast.parse(path.read_text()) for path in paths
    }


@cache
def all_nodes(layer):
    trees = modules(layer).items()
    return [(path, node) for path, tree in trees for node in ast.walk(tree)]


def nodes(kind, *layers):
    for layer in layers:
        yield from (it for it in all_nodes(layer) if isinstance(it[1], kind))


def outside(layer):
    return [other for other in (*LAYERS, TOP) if other != layer]


def imports(layer):
    """Yield each name that a layer imports, in full. Ours begin with `run_once`."""
    for path, node in nodes((ast.Import, ast.ImportFrom), layer):
        prefix = ""
        if isinstance(node, ast.ImportFrom):
            package = ".".join(("run_once", *path.parent.parts))
            prefix = resolve_name("." * node.level + (node.module or ""), package) + "."
        yield from (prefix + alias.name for alias in node.names)


def names_used(node):
    kinds = (ast.Name, ast.Attribute)
    used = (it for it in ast.walk(node) if isinstance(it, kinds))
    return {it.id if isinstance(it, ast.Name) else it.attr for it in used}


def callers_of(names, functions):
    """Return the names, and those of the functions that lead to any of them."""
    found = names | {
        function.name
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Call) and names_used(node.func) & names
    }
    return found if found == names else callers_of(found, functions)


def test_every_package_is_a_layer():
    packages = {path.parent.name for path in INTEGRATION.glob("*/__init__.py")}
    assert packages == set(LAYERS)


def test_no_layer_imports_one_above_it():
    for place, layer in enumerate(LAYERS):
        above = tuple(f"run_once.{name}." for name in LAYERS[place + 1 :])
        assert not [it for it in imports(layer) if f"{it}.".startswith(above)], layer


def test_no_layer_above_the_engine_sets_an_attribute_of_the_engine():
    above = [*LAYERS[LAYERS.index("engine") + 1 :], TOP]
    assert not [
        f"{path}: {ast.unparse(node)}"
        for path, node in nodes(ast.Attribute, *above)
        if isinstance(node.ctx, ast.Store)
        and names_used(node.value)
        & {"engine", "_engine", "DATA_ENGINE", "runtime_data"}
    ]


def test_the_core_imports_neither_home_assistant_nor_a_database():
    assert not [m for m in imports("core") if m.startswith(("homeassistant", "sql"))]


def test_only_runs_reads_traces():
    readers = {it for it in LAYERS for m in imports(it) if m.startswith(RUN_INTERNALS)}
    assert readers == {"runs"}


def private_names(*layers):
    """Return the private attributes that are used on another object than `self`."""
    used = {
        node.attr
        for _, node in nodes(ast.Attribute, *layers)
        if ast.unparse(node.value) not in ("self", "cls", "sys")
    } | {
        node.args[1].value
        for _, node in nodes(ast.Call, *layers)
        if ast.unparse(node.func) == "getattr"
        and isinstance(node.args[1], ast.Constant)
    }
    return {it for it in used if it[0] == "_" and it[1] != "_"} - NAMED_TUPLE


def test_only_runs_uses_private_names_and_the_probe_knows_each():
    assert private_names(*outside("runs")) == set()
    assert private_names("runs") <= set(
        " ".join([*INTERNALS.values(), OPTIONAL]).split()
    )


def test_an_operation_changes_only_through_decide():
    rules = [
        node
        for path, node in nodes(ast.FunctionDef, "core")
        if path.parent.name == "rules"
    ]
    writing = callers_of(WRITES, rules)
    assert {"take_request", "end", "give_up", "replay"} <= writing
    for layer in outside("core"):
        taken = [it for it in imports(layer) if it.startswith("run_once.core.rules.")]
        ends = {it.rpartition(".")[2] for it in taken}
        assert ends & writing == set(), layer
        assert not [
            f"{path}: {ast.unparse(node)}"
            for path, node in nodes(ast.Attribute, layer)
            if node.attr in WRITES
            or (node.attr in writing and ast.unparse(node.value) in ends)
        ]


def test_only_the_core_changes_a_journal():
    methods = [
        node
        for path, node in nodes(ast.FunctionDef, "core")
        if path.name in ("journal.py", "entries.py") and node.name != "copy"
    ]
    assigning = {
        method.name
        for method in methods
        for node in ast.walk(method)
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        and not isinstance(node, ast.Name | ast.Tuple)
    }
    changing = callers_of(assigning | {"append", "pop", "setdefault"}, methods)
    assert {"restart", "fail", "abandon", "note"} <= changing
    parts = {field.name for it in (Journal, Branch, Entry) for field in fields(it)}
    assert not [
        f"{path}: {ast.unparse(node)}"
        for path, node in nodes((ast.Attribute, ast.Subscript), *outside("core"))
        if names_used(node.value) & {"journal", "branch", "entry", "tree"}
        and names_used(node) & (parts | changing)
        and (
            not isinstance(node.ctx, ast.Load) or getattr(node, "attr", "") in changing
        )
    ]


def test_each_integration_that_is_imported_is_one_that_hassfest_allows():
    manifest = json.loads((INTEGRATION / "manifest.json").read_text())
    named = {*manifest["dependencies"], *manifest["after_dependencies"]}
    our_platforms = {path.stem for path in modules(TOP)}
    imported = {
        name.split(".")[2]
        for layer in (*LAYERS, TOP)
        for name in imports(layer)
        if name.startswith("homeassistant.components.")
    }
    assert "webhook" in imported
    assert imported - named - our_platforms - ALWAYS_ALLOWED == set()
