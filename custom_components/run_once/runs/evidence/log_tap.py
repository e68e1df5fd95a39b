"""Listens to one integration's loggers, whatever level the user has given them."""

from collections.abc import Callable
import logging
from typing import override

# These log a redirect, or a try that they repeat by themselves, only for debugging.
_TELL_AT_DEBUG = frozenset({"rest", "rest_command", "smtp"})

type Hearer = Callable[[str, logging.LogRecord], None]


class _Handler(logging.Handler):
    """Gives each record to a function. Unlike a filter, also hears child loggers."""

    def __init__(self, hear: Callable[[logging.LogRecord], None]) -> None:
        super().__init__()
        self._hear = hear

    @override
    def emit(self, record: logging.LogRecord) -> None:
        self._hear(record)


class LogTap(logging.Filter):
    """Passes on an integration's log records while attached.

    A logger that the user has quietened makes no records, and a 503 would then
    pass for success. So it is turned up meanwhile, and this filter drops what the
    user did not ask to see.
    """

    def __init__(self, integration: str, hear: Hearer) -> None:
        """Take the function that gets each record, in the logging thread."""
        super().__init__()
        self._integration = integration
        self._hear = hear
        # Just below the usual level, to differ from a level that the user sets.
        self._level = (
            logging.DEBUG if integration in _TELL_AT_DEBUG else logging.WARNING
        ) - 1
        self._loggers: list[logging.Logger] = []
        self._loggers_seen = 0
        self._turned_up: dict[logging.Logger, int] = {}
        self._packages = [
            logging.getLogger(f"{parent}.{integration}")
            for parent in ("homeassistant.components", "custom_components")
        ]
        self._handler = _Handler(self._hear_new_logger)

    def attach(self) -> None:
        """Start listening, ahead of any filter of the user's."""
        known = logging.root.manager.loggerDict
        if len(known) != self._loggers_seen:
            self._loggers_seen = len(known)
            name = self._integration
            packages = tuple(f"{package.name}." for package in self._packages)
            self._loggers = [
                logger
                for key, logger in known.copy().items()
                if isinstance(logger, logging.Logger)
                and (key == name or f"{key}.".startswith(packages))
            ]
            # Parents first, since children inherit a parent's level.
            self._loggers.sort(key=lambda logger: logger.name)
        for logger in self._loggers:
            # A new list, since another thread may be going through the old list.
            logger.filters = [self, *logger.filters]
        for logger in self._packages:
            logger.handlers = [*logger.handlers, self._handler]
        for logger in self._loggers:
            if not logger.isEnabledFor(self._level + 1):
                self._turned_up[logger] = logger.level
                # Home Assistant's loggers ignore `setLevel` if the user set a level.
                logging.Logger.setLevel(logger, self._level)

    def detach(self) -> None:
        """Stop listening, and restore the user's logger settings."""
        for logger, level in self._turned_up.items():
            if logger.level == self._level:
                logging.Logger.setLevel(logger, level)
        self._turned_up = {}
        for logger in self._loggers:
            logger.filters = [other for other in logger.filters if other is not self]
        for logger in self._packages:
            logger.handlers = [
                handler for handler in logger.handlers if handler is not self._handler
            ]

    def _hear_new_logger(self, record: logging.LogRecord) -> None:
        """Pass on a record from a logger that was made during the call."""
        if (
            record.levelno > self._level
            and logging.getLogger(record.name) not in self._loggers
        ):
            self._hear(self._integration, record)

    def filter(self, record: logging.LogRecord) -> bool:
        """Pass a record on, and keep the record if the user's log level allows."""
        if record.levelno > self._level:
            self._hear(self._integration, record)
        logger: logging.Logger | None = logging.getLogger(record.name)
        while logger is not None:
            level = logger.level
            if level == self._level:
                level = self._turned_up.get(logger, level)
            if level:
                return record.levelno >= level
            logger = logger.parent
        return True
