"""The log of decisions. A line names an operation by its id, and holds no payload."""

import logging
from traceback import format_exception

from .redaction import mask


def _mask_traceback(record: logging.LogRecord) -> bool:
    """Mask the secrets that an error quotes, since people attach logs to reports."""
    if record.exc_info and (error := record.exc_info[1]):
        text = "".join(format_exception(error)).rstrip()
        if (masked := mask(text)) != text:
            # A handler would format the error itself anew.
            record.msg, record.args = f"{record.getMessage()}\n{masked}", None
            record.exc_info = None
    return True


LOGGER = logging.getLogger(__name__.rpartition(".core.")[0])
LOGGER.addFilter(_mask_traceback)
