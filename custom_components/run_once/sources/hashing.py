"""A file's key: the SHA-256 of its content."""

import hashlib
from pathlib import Path

from homeassistant.core import HomeAssistant

from ..core.keys import BadKeyError, KeyProblem


def _hash(hass: HomeAssistant, path: str) -> str:
    if not hass.config.is_allowed_path(path):
        raise BadKeyError(KeyProblem.FILE, "it is not in allowlist_external_dirs")
    file = Path(path)
    # Opening a pipe would hold this thread for ever.
    if not file.is_file():
        raise BadKeyError(KeyProblem.FILE, "there is no such file")
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


async def file_key(hass: HomeAssistant, path: str) -> str:
    """Return the key of an allowed file, which is read a block at a time."""
    try:
        return await hass.async_add_executor_job(_hash, hass, hass.config.path(path))
    except OSError as err:
        raise BadKeyError(KeyProblem.FILE, err.strerror or "") from err
