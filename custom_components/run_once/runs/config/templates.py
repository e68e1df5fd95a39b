"""Render a key's template exactly, and refuse it if any part has no value.

Home Assistant parses what a template renders, so `1.10` arrives as 1.1, and it
renders a missing value as nothing, so many events come out as one key.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from homeassistant.core import HomeAssistant
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.template import Template, TemplateEnvironment, render_complex

from ...const import DOMAIN
from ...core.model.keys import BadKeyError, KeyProblem, require_value
from ..gate.step import Step
from .template_reader import read_templates

_PART = "run_once_key_part"
# These would turn a null into the text "None", or into something that hides it.
_TEXT_FILTERS = frozenset(
    "base64_encode capitalize format join lower md5 replace sha1 sha256 sha512 "  # noqa: SIM905
    "slugify string title to_json tojson trim truncate upper urlencode".split()
)


class _NoValue(jinja2.StrictUndefined):
    """May be tested, as in `a or b`, but never becomes part of the key."""

    __slots__ = ()

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


class _CheckParts(NodeTransformer):
    """Passes each value that becomes text through the check."""

    @staticmethod
    def _checked(node: nodes.Expr) -> nodes.Expr:
        if isinstance(node, nodes.TemplateData):
            return node
        return nodes.Call(nodes.Name(_PART, "load"), [node], [], None, None)

    def _operands(self, operands: list[nodes.Expr]) -> list[nodes.Expr]:
        return [n if isinstance(n, nodes.Const) else self._checked(n) for n in operands]

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node, *args, **kwargs)
        match node:
            case nodes.Output():
                node.nodes = list(map(self._checked, node.nodes))
            case nodes.Concat():
                node.nodes = self._operands(node.nodes)
            case nodes.Filter(name=name, node=nodes.Expr() as value) if (
                name in _TEXT_FILTERS
            ):
                node.node = self._checked(value)
                if name == "format":
                    node.args = self._operands(node.args)
            case (
                nodes.Add(left=nodes.Const(value=str()))
                | nodes.Add(right=nodes.Const(value=str()))
            ):
                node.left, node.right = self._operands([node.left, node.right])
            case nodes.Mod(left=nodes.Const(value=str())):
                node.right = self._checked(node.right)
            case nodes.Call(node=nodes.Getattr(attr="format" | "join")):
                node.args = self._operands(node.args)
        return node


def _check(value: Any) -> Any:
    if isinstance(value, jinja2.Undefined):
        raise BadKeyError(KeyProblem.NO_VALUE, "undefined")
    require_value(value)
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _check(item)
    return value


@singleton(f"{DOMAIN}_key_environment")
def _environment(hass: HomeAssistant) -> TemplateEnvironment:
    environment = TemplateEnvironment(hass)
    environment.undefined = _NoValue
    return environment


@singleton(f"{DOMAIN}_key_compiler")
def _compiler(hass: HomeAssistant) -> Callable[[str], tuple[jinja2.Template, bool]]:
    environment = _environment(hass)

    @lru_cache(maxsize=512)
    def compile_key(source: str) -> tuple[jinja2.Template, bool]:
        tree = environment.parse(source)
        match tree.body:
            case [nodes.Output(nodes=[_])]:
                single = True
            case _:
                single = False
        tree = _CheckParts().visit(tree).set_environment(environment).set_lineno(1)
        return environment.from_string(tree), single

    return compile_key


def _render(hass: HomeAssistant, source: str, variables: dict[str, Any]) -> Any:
    parts: list[Any] = []

    def part(value: Any) -> Any:
        if isinstance(value, Iterator):
            value = list(value)
        parts.append(_check(value))
        return value

    try:
        template, single = _compiler(hass)(source)
        text = template.render({**variables, _PART: part})
    except BadKeyError:
        raise
    except jinja2.UndefinedError as err:
        raise BadKeyError(KeyProblem.NO_VALUE, "undefined") from err
    except Exception as err:
        # Its message could quote the event.
        raise BadKeyError(KeyProblem.TEMPLATE, type(err).__name__) from err
    if single and parts and isinstance(parts[-1], list | tuple):
        return [v if isinstance(v, dict | list) else str(v) for v in parts[-1]]
    # The layout of a block template is not part of the key.
    return text.strip() if "{%" in source else text


def as_written(step: Step, field: str, rendered: Any) -> Any:
    """Return a step's field as written, before Home Assistant rendered the field."""
    for name in ("data_template", "data"):
        if isinstance(data := step.config.get(name), dict) and field in data:
            return data[field]
    return rendered


def variables_read(hass: HomeAssistant, config: Any) -> set[str]:
    """Return the names that templates read, but for Home Assistant's own functions."""
    use = read_templates(config)
    # What a custom template offers cannot be seen from here.
    names = set() if use.imports else {path[0] for path in use.paths}
    return names - _environment(hass).globals.keys()


def exact_key(hass: HomeAssistant, written: Any, given: Mapping[str, Any]) -> Any:
    """Return the value of a key, with the key's templates rendered."""
    variables = dict(given)

    def render(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(render, value))
        if isinstance(value, Template):
            return _render(hass, value.template, variables)
        return value

    return render(written)


def exact_text(step: Step, field: str, rendered: Any) -> Any:
    """Return a field whose templates must stay the text that they rendered."""
    written = as_written(step, field, rendered)
    if isinstance(rendered, str):
        return rendered
    return render_complex(written, dict(step.variables), parse_result=False)
