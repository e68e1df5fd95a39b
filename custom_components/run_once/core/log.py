"""The log of decisions. A line names an operation by its id, and holds no payload."""

import logging

LOGGER = logging.getLogger(__name__.rpartition(".core.")[0])
