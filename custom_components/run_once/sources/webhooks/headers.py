"""Validators for the headers and query parameters that a user adds to a request."""

import re
from typing import Any

import probatio

from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.template import is_template_string

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_ROW = {"name", "value"}


def _is_misspelt(row: dict[str, str]) -> bool:
    """Whether a row was meant as a name with a value, and would send other names."""
    if "name" in row:
        return "value" not in row and len(row) > 1
    return "value" in map(str.lower, row)


def named_texts(value: Any) -> dict[str, str]:
    """Validate names with values: a mapping, or the rows that a form makes."""
    if isinstance(value, list):
        texts: dict[str, str] = {}
        for row in map(named_texts, filter(None, value)):
            if not any(text.strip() for text in row.values()) and row.keys() <= _ROW:
                continue
            if _is_misspelt(row):
                raise probatio.Invalid("expected a name and a value in each row")
            # The form keeps a mapping that it was given as one of its rows.
            if "name" in row:
                name = row.pop("name").strip()
                texts[name] = row.pop("value", "")
            texts = row | texts
        return texts
    if not isinstance(value, dict):
        raise probatio.Invalid("expected names with their values")
    return {cv.string(name): cv.string(text) for name, text in value.items()}


def _check(name: str, text: str) -> None:
    if not _HEADER_NAME.fullmatch(name):
        raise probatio.Invalid(
            "expected a header's name alone, such as X-Api-Key, with no colon or space"
        )
    if not text.isprintable():
        raise probatio.Invalid(f"expected one line as the value of {name}")


def request_headers(value: Any) -> dict[str, str]:
    """Validate the headers of a call. A name may be pasted with its colon."""
    headers = {
        name.strip().removesuffix(":"): text.strip()
        for name, text in named_texts(value).items()
    }
    for name, text in headers.items():
        _check(name, text)
    return headers


def written_headers(value: Any) -> Any:
    """Validate headers as they are saved, leaving out what a template will give."""
    if not value or (isinstance(value, str) and is_template_string(value)):
        return value
    for name, text in named_texts(value).items():
        if not is_template_string(name):
            _check(name.strip(), "" if is_template_string(text) else text.strip())
    return value
