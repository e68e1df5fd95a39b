"""Shows the rules the state of each device that has a command, as the engine does."""

from dataclasses import dataclass

from custom_components.run_once.core.catalog.aims import Aim
from custom_components.run_once.core.catalog.kinds import Kind
from custom_components.run_once.core.model.commands import Command, End, Send, Stage
from custom_components.run_once.core.model.messages import CommandChange

from . import model_rules as rules
from .model_calls import BUSY, FATES


@dataclass(eq=False)
class Watch:
    """A command, with its operation's id and its operation's name in the world."""

    id: str
    operation: str
    command: Command
    # A generator, while the command is being sent again.
    sending: object = None


class Watcher:
    """The commands that one process watches."""

    def __init__(self, home):
        self.home, self.world = home, home.world
        self.watches = []

    def watch(self, id_, operation, commands):
        """Watch these commands of an operation, and no others of that operation."""
        wanted = {it.id: it for it in commands}
        for watch in [it for it in self.watches if it.id == id_]:
            if (command := wanted.pop(watch.command.id, None)) is None:
                self.watches.remove(watch)
            elif not watch.sending:
                watch.command = command
        # Ids are random, and must not decide how a history goes.
        for command in sorted(wanted.values(), key=lambda it: it.place):
            self.watches.append(Watch(id_, operation, command))

    def see_call(self, device, sender=None):
        for watch in [it for it in self.watches if it.command.entity_id == device]:
            if watch.id != sender or watch.command.stage is Stage.LOST:
                state = self.world.state_of(device)
                self._take(
                    watch, rules.after_newer_command(watch.command, Aim(""), state)
                )

    def proceed(self):
        """Review each command. Return whether anything has happened."""
        moved = False
        for watch in list(self.watches):
            if watch not in self.watches:
                continue
            if watch.sending is None:
                state = self.world.state_of(watch.command.entity_id)
                news = rules.review(watch.command, state, self.world.now)
                if not isinstance(news, Send):
                    moved |= self._take(watch, news)
                    continue
                watch.sending = self._send(watch)
            moved = True
            if not next(watch.sending, False):
                watch.sending = None
        return moved

    def times(self):
        """Return the times by the wall clock at which a command needs a review."""
        times = (rules.next_review(it.command, self.world.now) for it in self.watches)
        return [it for it in times if it is not None]

    def _take(self, watch, news):
        if watch not in self.watches or news == watch.command:
            return False
        self._report(watch, news)
        if not isinstance(news, End):
            watch.command = news
        elif watch in self.watches:
            self.watches.remove(watch)
        return True

    def _report(self, watch, news, *, resend=False):
        command, is_end = watch.command, isinstance(news, End)
        said = news if is_end else news.stage
        self.world.note(f"{watch.operation} {command.name} at {command.place}: {said}")
        if run := self.home.run_of(watch.id):
            known = run.rules.take_news(command.id, news)
            return run.save() and known
        change = CommandChange(
            operation_id=watch.id,
            command_id=command.id,
            command=None if is_end else news,
            end=news if is_end else None,
            is_resend=resend,
        )
        return self.home.send(change) is not False

    def _send(self, watch):
        home, world, command = self.home, self.world, watch.command
        staged = watch.command = rules.staged(command)
        if not self._report(watch, staged, resend=True) and watch in self.watches:
            self.watches.remove(watch)
        yield True
        if watch.command is not staged:
            return
        before = world.state_of(command.entity_id)
        failure, lands = BUSY if home.outage else home.luck.choice(FATES)
        if before is None:
            failure, lands = rules.unavailable(command), None
        world.note(f"{watch.operation} sends {command.name} again, lands {lands}")
        world.seen["a command sent again"] += 1
        self.see_call(command.entity_id, watch.id)
        if lands is not None and command.kind is Kind.SETTING:
            world.reach(command.entity_id, command.goal["state"][0])
        elif lands is not None:
            order, story = (
                home.order_of(watch.operation),
                world.stories[watch.operation],
            )
            world.commit(watch.operation, order, _place(command.place), story.began)
        yield True
        self._take(watch, rules.after_send(command, failure, before, world.now))


def _place(text):
    """Return a journal's place as the world knows that place."""
    place, parts = [], iter(text.split("/"))
    for part in parts:
        name = f"{part}/{next(parts)}" if part in ("repeat", "parallel") else part
        place.append(int(name) if name.isdigit() else name)
    return tuple(place)
