"""Parses a PostgreSQL URL, including passwords that are not percent-encoded."""

from dataclasses import dataclass, field, replace
import re
from typing import Self
from urllib.parse import parse_qsl, quote, unquote, urlencode

MAX_LENGTH = 2048
# Stands for the password wherever a URL is shown.
MASK = "***"

# libpq's own parser ends the password at the first @ or /, and quotes the rest in
# its errors. Here the password runs up to the first @ that an address follows.
_URL = re.compile(
    r"""
    postgres(?:ql)?(?:\+\w+)?://
    (?: (?P<user>[^:/]*?) (?: :(?P<password>.*?) )? @ )?
    (?: \[(?P<ipv6>[0-9a-f:.]+)\] | (?P<host>[\w.%-]*) )
    (?: :(?P<port>[0-9]+) )?
    (?: /(?P<dbname>[^/?@]*)/? )?
    (?: \?(?P<query>\w+=.*)? )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LONE_PERCENT = re.compile(r"%(?![0-9a-f]{2})", re.IGNORECASE)
_PARTS = ("user", "password", "host", "port", "dbname")
# The rest of libpq's options are secrets, or would undo the time limits.
_OPTIONS = frozenset(
    {
        "application_name",
        "channel_binding",
        "gssencmode",
        "options",
        "sslcert",
        "sslkey",
        "sslmode",
        "sslrootcert",
        "target_session_attrs",
    }
)


class BadAddressError(ValueError):
    """The text is not a usable URL. The error never quotes the text."""


def _decode(text: str) -> str:
    """Undo percent-encoding, unless the text is clearly not encoded."""
    if _LONE_PERCENT.search(text):
        return text
    try:
        return unquote(text, errors="strict")
    except UnicodeDecodeError:
        return text


@dataclass(frozen=True, slots=True, kw_only=True)
class Address:
    """Where a database is, and how to log in. The names are libpq's."""

    host: str
    port: int = 5432
    dbname: str = ""
    user: str = ""
    password: str = field(default="", repr=False)
    options: tuple[tuple[str, str], ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a URL, or raise `BadAddressError`."""
        text = text.strip()
        if len(text) > MAX_LENGTH or not (match := _URL.fullmatch(text)):
            raise BadAddressError
        found = {name: _decode(match[name] or "") for name in _PARTS}
        found["host"] = match["ipv6"] or found["host"]
        found.update(parse_qsl(match["query"] or ""))
        if any("\0" in value for value in found.values()):
            raise BadAddressError
        found.pop("connect_timeout", None)
        parts = {name: found.pop(name) for name in _PARTS}
        port = parts.pop("port") or "5432"
        if (
            not parts["host"]
            or not (port.isdecimal() and 0 < int(port) < 2**16)
            or not found.keys() <= _OPTIONS
        ):
            raise BadAddressError
        return cls(**parts, port=int(port), options=tuple(sorted(found.items())))

    @property
    def url(self) -> str:
        """The URL in its standard form, with the password."""
        return self._render(quote(self.password, safe=""))

    @property
    def shown(self) -> str:
        """The URL for display, with the password masked."""
        return self._render(self.password and MASK)

    @property
    def without_password(self) -> Self:
        """The same address, without the password."""
        return replace(self, password="")

    def is_same_database(self, other: Address) -> bool:
        """Whether both addresses name the same database, whatever the login."""
        return all(
            getattr(self, name) == getattr(other, name)
            for name in ("host", "port", "dbname")
        )

    @property
    def parameters(self) -> dict[str, object]:
        """What the driver connects with."""
        parts = {name: value for name in _PARTS if (value := getattr(self, name))}
        return parts | dict(self.options)

    def _render(self, password: str) -> str:
        login = quote(self.user, safe="") + (password and f":{password}")
        host = f"[{self.host}]" if ":" in self.host else quote(self.host, safe="")
        query = urlencode(self.options, quote_via=quote)
        return (
            f"postgresql://{login and f'{login}@'}{host}:{self.port}"
            f"/{quote(self.dbname, safe='')}{query and f'?{query}'}"
        )
