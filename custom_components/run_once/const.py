"""Names and limits that several parts share."""

import logging
from typing import Final

DOMAIN: Final = "run_once"
LOGGER: Final = logging.getLogger(__package__)

# The id of the label that protects an automation or script, unless the user had a
# label with that id and kept it. The entry's options then have ours: see `label_id`.
DEFAULT_LABEL: Final = "run_once"
CONF_LABEL: Final = "label"

# Automations that are made after this time get the label. Unset, none does.
CONF_LABEL_SINCE: Final = "label_since"
CONF_DATABASE_URL: Final = "database_url"
# The option that has the runs of all automations watched.
CONF_WATCH: Final = "watch"

# Begins the identifier of a breaker's device, and the unique ids of its entities.
BREAKER_PREFIX: Final = "breaker:"

EVENT_DEAD_LETTER: Final = "run_once_dead_letter"
EVENT_BREAKER: Final = "run_once_breaker"
EVENT_REFUSED: Final = "run_once_refused"

# For a payload, a result, and the body of a webhook or of an HTTP answer.
MAX_BODY_SIZE: Final = 1024 * 1024
