"""Listens to one integration's loggers, whatever level the user has given them."""

from collections.abc import Callable
import logging
from typing import override

# These log a redirect, or a try that they repeat by themselves, only for debugging.
_TELL_AT_DEBUG = frozenset({"rest", "rest_command", "smtp"})

type Hearer = Callable[[str, logging.LogRecord], None]


class _Handler(logging.Handler):
    """Gives each record to a function. Unlike a filter, it hears child loggers too."""

    def __init__(self, hear: Callable[[logging.LogRecord], None]) -> None:
        super().__init__()
        self._hear = hear

    @override
    def emit(self, record: logging.LogRecord) -> None:
        self._hear(record)


class LogTap(logging.Filter):
    """Passes on the records of one integration, while it is attached.

    A logger that the user has quietened makes no records, and a 503 would then
    pass for success. So it is turned up meanwhile, and this filter drops what the
    user did not ask to see.
    """

    def __init__(self, integration: str, hear: Hearer) -> None:
        """Take the function that gets each record, in the thread that logs it."""
        super().__init__()
        self._integration = integration
        self._hear = hear
        # One below the usual level, to tell it from one that the user sets meanwhile.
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
            packages = tuple(f"{it.name}." for it in self._packages)
            self._loggers = [
                logger
                for key, logger in known.copy().items()
                if isinstance(logger, logging.Logger)
                and (key == name or f"{key}.".startswith(packages))
            ]
            # Parents first, since turning one up does the same for its children.
            self._loggers.sort(key=lambda logger: logger.name)
        for logger in self._loggers:
            # A new list, since another thread may be going through the old one.
            logger.filters = [self, *logger.filters]
        for logger in self._packages:
            logger.handlers = [*logger.handlers, self._handler]
        for logger in self._loggers:
            if not logger.isEnabledFor(self._level + 1):
                self._turned_up[logger] = logger.level
                # Home Assistant's loggers ignore `setLevel` once the user has set one.
                logging.Logger.setLevel(logger, self._level)

    def detach(self) -> None:
        """Stop listening, and leave the loggers as the user has them."""
        for logger, level in self._turned_up.items():
            if logger.level == self._level:
                logging.Logger.setLevel(logger, level)
        self._turned_up = {}
        for logger in self._loggers:
            logger.filters = [it for it in logger.filters if it is not self]
        for logger in self._packages:
            logger.handlers = [it for it in logger.handlers if it is not self._handler]

    def _hear_new_logger(self, record: logging.LogRecord) -> None:
        """Pass on a record from a logger that was made during the call."""
        if (
            record.levelno > self._level
            and logging.getLogger(record.name) not in self._loggers
        ):
            self._hear(self._integration, record)

    def filter(self, record: logging.LogRecord) -> bool:
        """Pass a record on, and keep it if the user wants its level."""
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
