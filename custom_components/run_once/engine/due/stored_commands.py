"""Resumes watching the commands that come from the store, after a start or a replay."""

from collections.abc import Iterable
from functools import partial

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.start import async_at_started

from ...core.model.journal import Journal
from ...core.model.records import Letter, Operation, Work
from ...core.rules.touches import actor_of
from ...runs.gate import snapshot
from ...store import Store
from ...store.agenda import letters_with_commands, work_of
from ..live.attempts import Attempts
from .confirmations import Sender


class StoredCommands:
    """Loads stored commands once Home Assistant has started and entities exist."""

    def __init__(self, hass: HomeAssistant, attempts: Attempts) -> None:
        """Take the parts that are needed to watch stored commands."""
        self._hass = hass
        self._confirmations = attempts.confirmations

    def watch(self, operations: Iterable[Operation]) -> None:
        """Watch the commands of operations that this process has taken up."""
        for operation in operations:
            # Those of an operation that has been given up come with its letter.
            if operation.work is not None and operation.journal is not None:
                work, journal = operation.open_parts()
                self._watch(operation.id, operation.scope, work, journal)

    async def watch_again(self, store: Store, owner: str, in_hand: set[str]) -> None:
        """Watch those that an outage left unwatched, as when an answer was lost."""
        after = ""
        while operations := await store.scan(
            partial(work_of, owner=owner, after=after, queued=False)
        ):
            self.watch(
                operation for operation in operations if operation.id not in in_hand
            )
            after = operations[-1].id

    async def watch_letters(self, store: Store) -> None:
        """Watch the commands of open letters, which close if their entities arrive."""
        for letter in await store.scan(letters_with_commands):
            id_ = letter.operation_id
            if id_ and not (letter.retrying or self._confirmations.is_watching(id_)):
                self._watch(id_, letter.scope, letter, letter.journal)

    def _watch(
        self, operation_id: str, scope: str, source: Work | Letter, journal: Journal
    ) -> None:
        if (origin := source.delivery.origin) is None:
            return
        is_forced = isinstance(source, Work) and source.forced
        saved = None if is_forced else source.delivery.saved
        actor = actor_of(scope, source.policy, journal)

        @callback
        def watch(_: HomeAssistant) -> None:
            first = snapshot.restore(saved) if saved else None
            sender = Sender(operation_id, scope, origin, actor, journal, first)
            self._confirmations.watch_stored(sender, journal.commands.values())

        async_at_started(self._hass, watch)
