"""Keeps a request's credentials out of the trigger, which is traced and stored."""

from collections.abc import Iterable, Iterator
import re
from typing import Any

from multidict import CIMultiDict, CIMultiDictProxy, MultiDict, MultiDictProxy

from ...runs.config.template_reader import read_templates
from .options import Options
from .receiving import Received

_CREDENTIAL = re.compile(
    r"auth(?!or(?!i))|cookie|credential|hmac|jwt|passw|secret|signature|token"
    r"|(?<!idempotency.)(?<!event.)key$|(^|[-_.])(sig|pass|pwd)$",
    re.IGNORECASE,
)
_NEVER_KEPT = frozenset({"authorization", "proxy-authorization", "cookie"})
# A shorter one could be part of another value by chance.
_MIN_SECRET_LENGTH = 8


def is_credential(name: str) -> bool:
    """Whether the name of a header or query parameter is a credential's."""
    return _CREDENTIAL.search(name) is not None


def names_read_by(config: Any) -> frozenset[str]:
    """Return the headers and query parameters that an automation's templates name."""
    lookups = read_templates(config).lookups
    names = (name.lower() for owner, name in lookups if owner in ("headers", "query"))
    return frozenset(names) - _NEVER_KEPT


def without_credentials(
    request: Received, options: Options, reads: frozenset[str]
) -> dict[str, Any]:
    """Return the variables `headers` and `query`.

    A credential that the automation reads stays, or its condition would turn every
    event away. The trigger's own secret never does.
    """

    def is_withheld(name: str) -> bool:
        if name.lower() == options.secret_header.lower():
            return True
        return is_credential(name) and name.lower() not in reads

    # A proxy may repeat the query in a header.
    tokens = [value for name, value in request.query.items() if is_withheld(name)]
    secrets = [it for it in (options.secret, *tokens) if len(it) >= _MIN_SECRET_LENGTH]

    def kept(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        for name, value in pairs:
            if not is_withheld(name) and not any(it in value for it in secrets):
                yield name, value

    return {
        "headers": CIMultiDictProxy(CIMultiDict(kept(request.headers.items()))),
        "query": MultiDictProxy(MultiDict(kept(request.query.items()))),
    }
