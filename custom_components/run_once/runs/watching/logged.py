"""Hears the failures that an action only logs, such as a REST command's 503."""

import logging
from typing import override

from homeassistant.helpers.trace import TraceElement, trace_stack_cv, trace_stack_top

# These log a warning or an error only in a call, and only when the call has failed.
_LOGGERS = ("mobile_app.notify", "rest.notify", "rest_command", "shell_command")
_REMEMBERED_STEPS = 32


class LoggedFailures(logging.Handler):
    """Keeps the steps during which a failure was logged. No log level is changed."""

    def __init__(self) -> None:
        """Hear nothing until `attach`."""
        super().__init__(logging.WARNING)
        self._loggers = [
            logging.getLogger(f"homeassistant.components.{name}") for name in _LOGGERS
        ]
        # The status or exit code of each, or zero.
        self.codes: dict[TraceElement, int] = {}

    def attach(self) -> None:
        """Start to listen."""
        for logger in self._loggers:
            logger.addHandler(self)

    def detach(self) -> None:
        """Stop listening."""
        for logger in self._loggers:
            logger.removeHandler(self)

    @override
    def emit(self, record: logging.LogRecord) -> None:
        """Note the step that is under way. A record's other values are payloads."""
        if (element := trace_stack_top(trace_stack_cv)) is not None:
            numbers = (value for value in record.args or () if isinstance(value, int))
            self.codes[element] = next(numbers, 0)
            if len(self.codes) > _REMEMBERED_STEPS:
                del self.codes[next(iter(self.codes))]
