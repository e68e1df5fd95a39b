"""Finds what the templates in a configuration read, from Jinja's syntax tree.

A search of a template's text cannot tell the variable `claim` from the message "New
claim". Where the tree does not show which part of a value is used, as when a macro or
a filter is given the value, all of the value counts as read.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from jinja2 import TemplateSyntaxError, nodes

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.helpers.script_variables import ScriptVariables
from homeassistant.helpers.template import (
    Template,
    TemplateEnvironment,
    is_template_string,
)

# A variable and the fields that lead into it, such as ("trigger", "json", "id").
type ValuePath = tuple[str, ...]
# For each name that a template has set itself: the outer values that it may stand for.
type _Scope = dict[str, set[ValuePath]]

_GETTERS = frozenset({"get", "getall", "getone"})


@dataclass(slots=True)
class TemplateUse:
    """The variables and functions that templates use inside their braces."""

    # The values that come from outside. Any part of such a value may be used.
    paths: set[ValuePath] = field(default_factory=set)
    # Each field that is looked up in any value, after that value's name if it has one.
    lookups: set[tuple[str, str]] = field(default_factory=set)
    # The functions, filters and tests.
    functions: set[str] = field(default_factory=set)
    # The string constants. Any of them may reach a comparison, as through a list.
    strings: set[str] = field(default_factory=set)
    # A custom template is imported, whose functions and strings are not seen.
    imports: bool = False
    # The custom template is given every variable.
    shares_variables: bool = False

    def fields_of(self, variable: str) -> set[str] | None:
        """Return the fields of a variable that are read; none if any may be."""
        if self.shares_variables or (variable,) in self.paths:
            return None
        return {path[1] for path in self.paths if path[0] == variable}

    def may_read(self, variable: str) -> bool:
        """Whether any part of a variable may be read."""
        return self.fields_of(variable) != set()

    def names_field(self, variable: str, *names: str) -> bool:
        """Whether a template asks by name for any of these fields of a variable.

        A variable that is passed on whole may come back under any other name.
        """
        if (fields := self.fields_of(variable)) is None:
            fields = self.strings | {name for _, name in self.lookups}
        return not fields.isdisjoint(names)

    def calls(self, *names: str) -> bool:
        """Whether any of these functions is used, also as in `select('has_value')`."""
        return any(name in self.functions or name in self.strings for name in names)

    @property
    def is_constant(self) -> bool:
        """Whether the templates use no variable or function, as plain text does not."""
        return not (self.paths or self.functions or self.imports)

    @property
    def asks_about_absence(self) -> bool:
        """Whether a template itself deals with entities that have no state."""
        absent = (STATE_UNAVAILABLE, STATE_UNKNOWN)
        return self.calls("has_value") or not self.strings.isdisjoint(absent)


def read_templates(config: Any) -> TemplateUse:
    """Return the use of a template or a configuration, validated or as written."""
    total = TemplateUse()
    for use in _uses(config):
        total.paths |= use.paths
        total.lookups |= use.lookups
        total.functions |= use.functions
        total.strings |= use.strings
        total.imports |= use.imports
        total.shares_variables |= use.shares_variables
    return total


def parts_of(config: Any) -> Iterator[Any]:
    """Yield a configuration and all its parts. Keys can be templates too."""
    yield config
    if isinstance(config, ScriptVariables):
        config = config.variables
    if isinstance(config, Mapping):
        config = [*config, *config.values()]
    if isinstance(config, list | tuple):
        for item in config:
            yield from parts_of(item)


def templates(config: Any) -> list[Template]:
    """Return the templates in a validated configuration."""
    return [part for part in parts_of(config) if isinstance(part, Template)]


def _uses(config: Any) -> Iterator[TemplateUse]:
    for part in parts_of(config):
        match part:
            case Template(template=source) | str(source) if is_template_string(source):
                yield _read_source(source)
            case {"condition": "trigger"}:
                yield TemplateUse(paths={("trigger", "id")})


@cache
def _environment() -> TemplateEnvironment:
    return TemplateEnvironment(None)


@lru_cache(maxsize=2048)
def _read_source(source: str) -> TemplateUse:
    try:
        tree = _environment().parse(source)
    except TemplateSyntaxError:
        # Home Assistant cannot render this either, so it is only text.
        return TemplateUse()
    reader = _Reader(has_macros=tree.find(nodes.Macro) is not None)
    reader.visit_all(tree.body, {})
    return reader.use


class _Reader:
    """Walks a template's tree, and tracks the names that the template sets."""

    def __init__(self, *, has_macros: bool) -> None:
        self.use = TemplateUse()
        # A macro sees names that are set after it, so aliases cannot be followed.
        self._follows_aliases = not has_macros

    def visit_all(self, body: Iterable[nodes.Node | None], scope: _Scope) -> None:
        """Read statements in order, or expressions whose whole values are used."""
        for node in body:
            if isinstance(node, nodes.Stmt):
                self._statement(node, scope)
            elif node is not None:
                paths = self._value(node, scope)
                self.use.paths |= paths

    def _statement(self, node: nodes.Stmt, scope: _Scope) -> None:
        match node:
            case nodes.Assign(target=nodes.Name(name=name)) if self._follows_aliases:
                scope[name] = self._value(node.node, scope)
            case nodes.Assign():
                self.visit_all([node.node], scope)
                scope |= _own_names(node.target)
            case nodes.AssignBlock():
                self.visit_all([*node.body, node.filter], dict(scope))
                scope |= _own_names(node.target)
            case nodes.If():
                self._branches(node, scope)
            case nodes.For():
                self.visit_all([node.iter, *node.else_], dict(scope))
                inner = scope | _own_names(node.target, nodes.Name("loop", "store"))
                self.visit_all([node.test, *node.body], inner)
            case nodes.With():
                self.visit_all(node.values, scope)
                self.visit_all(node.body, scope | _own_names(*node.targets))
            case nodes.Macro() | nodes.CallBlock():
                outer = node.iter_child_nodes(only=("call", "defaults"))
                self.visit_all(outer, scope)
                self.visit_all(node.body, scope | _own_names(*node.args))
            case (
                nodes.Import() | nodes.FromImport() | nodes.Include() | nodes.Extends()
            ):
                self.use.imports = True
                self.use.shares_variables |= getattr(node, "with_context", True)
                self.visit_all([node.template], scope)
            case _:
                self.visit_all(node.iter_child_nodes(), dict(scope))

    def _branches(self, node: nodes.If, scope: _Scope) -> None:
        """Read an `if`. Afterwards, a name may have its value from any branch."""
        bodies = [[branch.test, *branch.body] for branch in (node, *node.elif_)] + [
            node.else_
        ]
        scopes = [dict(scope) for _ in bodies]
        for body, inner in zip(bodies, scopes, strict=True):
            self.visit_all(body, inner)
        for name in set[str]().union(*scopes):
            scope[name] = {
                path for branch_scope in scopes for path in _resolve(name, branch_scope)
            }

    def _value(self, node: nodes.Node, scope: _Scope) -> set[ValuePath]:
        """Return the outer values that an expression only names. Read all the rest."""
        if (lookup := _as_lookup(node)) is not None:
            owner, name, defaults = lookup
            self.visit_all(defaults, scope)
            paths = {(*path, name) for path in self._value(owner, scope)}
            self.use.lookups.update([(_name_of(owner), name)], *map(pairwise, paths))
            return paths
        children = list(node.iter_child_nodes())
        match node:
            case nodes.Name(name=name):
                return _resolve(name, scope)
            case nodes.Const(value=str(text)):
                self.use.strings.add(text)
            case nodes.Filter(name=name) | nodes.Test(name=name):
                self.use.functions.add(name)
            case nodes.Call(node=nodes.Name(name=name)):
                self.use.functions.update(path[-1] for path in _resolve(name, scope))
            case nodes.Call(node=nodes.Getattr(node=owner)):
                # A method, such as `items`, is no field, and may use all of its owner.
                children[0] = owner
            case nodes.Compare(
                expr=nodes.Const(value=str(name)),
                ops=[nodes.Operand(op="in" | "notin", expr=owner)],
            ):
                self.use.lookups.add((_name_of(owner), name))
        self.visit_all(children, scope)
        return set()


def _as_lookup(node: nodes.Node) -> tuple[nodes.Node, str, list[nodes.Node]] | None:
    """Return the owner, field and defaults of `a.b`, `a['b']` or `a.get('b', c)`."""
    match node:
        case (
            nodes.Getattr(node=owner, attr=name)
            | nodes.Getitem(node=owner, arg=nodes.Const(value=str(name)))
        ):
            return owner, name, []
        case nodes.Call(
            node=nodes.Getattr(node=owner, attr=method),
            args=[nodes.Const(value=str(name)), *_],
        ) if method in _GETTERS:
            return owner, name, list(node.iter_child_nodes())[2:]
    return None


def _name_of(node: nodes.Node) -> str:
    """Return the last name in an expression such as `a.b`, or else empty text."""
    if (lookup := _as_lookup(node)) is not None:
        return lookup[1]
    return node.name if isinstance(node, nodes.Name) else ""


def _resolve(name: str, scope: _Scope) -> set[ValuePath]:
    return scope.get(name, {(name,)})


def _own_names(*targets: nodes.Node) -> _Scope:
    """Return the names that a statement sets, as standing for no outer value."""
    found = (
        node for target in targets for node in (target, *target.find_all(nodes.Name))
    )
    return {node.name: set() for node in found if isinstance(node, nodes.Name)}
