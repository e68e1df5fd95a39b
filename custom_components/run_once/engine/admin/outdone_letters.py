"""Closes a letter for a missed time or a command once a later run has done the same."""

from contextlib import suppress
from functools import partial

from ...core.model.events import CloseLetter
from ...core.model.history import HistoryEntry
from ...core.model.messages import Request
from ...core.model.records import Letter, Resolution, State
from ...core.rules.touches import Touch
from ...store import StoreError
from ...store.changes import Changes, DoneWork
from ...store.reports import LetterFilter, letter_page
from ..background import start_task
from ..live.attempts import Attempts
from .monitor import Monitor
from .owed_calls import owed_by

# Only so many of a scope's newest letters are looked at.
_MOST_LETTERS = 100


class OutdoneLetters:
    """Compares each operation that is done with the open letters of its scope."""

    def __init__(self, attempts: Attempts, monitor: Monitor) -> None:
        """Take the touches and the store, and the counts of open letters."""
        self._hass = attempts.hass
        self._access = attempts.access
        self._touches = attempts.touch_log.touches
        self._monitor = monitor
        # The scopes whose letters no run can close, and how many letters each had.
        self._hopeless: dict[str, int] = {}
        self._done: dict[str, list[DoneWork]] = {}
        attempts.on_unstored.append(self._note_unstored)

    def note(self, changes: Changes) -> None:
        """Look at a commit. The store is read only for a scope with such a letter."""
        for _, letter in changes.letters:
            self._hopeless.pop(letter.scope, None)
        for done in changes.done:
            self._note(done)

    def _note_unstored(self, claim: Request, entry: HistoryEntry) -> None:
        if entry.outcome == State.DONE:
            trigger_id = claim.delivery.summary.trigger_id
            self._note(DoneWork(entry.scope, entry.id, trigger_id, entry.at))

    def _note(self, done: DoneWork) -> None:
        scope = done.scope
        count = self._monitor.overview.letters_by_scope.get(scope, 0)
        if count not in (0, self._hopeless.get(scope)):
            waiting = self._done.setdefault(scope, [])
            waiting.append(done)
            if len(waiting) == 1:
                start_task(self._hass, self._close(scope), "letters")

    async def _close(self, scope: str) -> None:
        selection = LetterFilter(scope=scope)
        read = partial(letter_page, selection=selection, offset=0, limit=_MOST_LETTERS)
        with suppress(StoreError):
            try:
                letters, total = await self._access.scan(read)
            finally:
                done = self._done.pop(scope)
            if not (closable := list(filter(self._is_closable, letters))):
                self._hopeless[scope] = total
            for letter in closable:
                if not letter.retrying and self._is_outdone(letter, done):
                    await self._access.decide(CloseLetter(letter.id, Resolution.DONE))

    def _is_closable(self, letter: Letter) -> bool:
        if letter.delivery.missed_at is not None:
            return True
        # Work with a key of the user's is work of its own, whatever follows it.
        if letter.policy.has_given_key:
            return False
        aims = owed_by(self._hass, letter).aims
        return bool(aims) and all(aim.goal for aim in aims)

    def _is_outdone(self, letter: Letter, done: list[DoneWork]) -> bool:
        if (missed_at := letter.delivery.missed_at) is not None:
            # Another trigger of the automation may well do the opposite.
            trigger_id = letter.delivery.summary.trigger_id
            return any(
                later.trigger_id == trigger_id and later.began_at > missed_at
                for later in done
            )
        owed = owed_by(self._hass, letter)
        actors = {letter.scope, *(later.entry_id for later in done)}
        for aim in owed.aims:
            touch = self._touches.newest.get(aim.thing, Touch(0))
            is_later = touch.actor in actors and touch.due_at > owed.due_at
            if not (is_later and aim.is_available and touch.goal == aim.goal):
                return False
        return True
