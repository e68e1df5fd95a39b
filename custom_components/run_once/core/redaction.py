"""Make text safe for the recorder and for users who are not administrators."""

import re

MAX_ERROR_LENGTH = 500

_URL = re.compile(
    r"(?P<quote>['\"])?(?P<scheme>\b[a-z][a-z0-9+]{0,30}://)"
    r"(?:[^\s/?#]*@)?(?P<host>[^\s/?#'\"]*)"
    # A rendered URL may hold spaces, so a quoted one runs to the last such quote.
    r"(?:(?(quote).*(?P=quote)|(?!))|\S*)",
    re.IGNORECASE | re.DOTALL,
)
_QUOTED = re.compile("“(?:.*”|.*)", re.DOTALL)


def redact(text: str) -> str:
    """Keep only the scheme and host of each URL, and bound the length."""
    text = _URL.sub(r"\g<quote>\g<scheme>\g<host>\g<quote>", text)[:MAX_ERROR_LENGTH]
    # Neither database stores half a surrogate pair, and PostgreSQL no NUL.
    return text.encode(errors="replace").decode().replace("\0", "")


def reply_in(body: bytes | bytearray) -> str:
    """Return the start of a server's answer as text."""
    return redact(body[:MAX_ERROR_LENGTH].decode(errors="replace")).strip()


def quoted(text: str) -> str:
    """Mark text that another integration wrote, which may repeat a payload."""
    return f"“{redact(text)[: MAX_ERROR_LENGTH // 2]}”"


def without_quotes(error: str) -> str:
    """Return an error for the recorder and the log: only what we wrote ourselves."""
    return _QUOTED.sub("An error", error)
