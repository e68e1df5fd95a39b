"""Home Assistant's part in the model: it takes steps, and does as the rules order.

A run is a generator. Each `yield` is an `await`, at which anything else can happen,
and gives the true time before which the run does not go on.
"""

from dataclasses import dataclass

from custom_components.run_once.core.live.steps import (
    BlockEnd,
    Role,
    StepEnd,
    StepStart,
    Variables,
)
from custom_components.run_once.core.model.failures import Cause, Doubt, Failure
from custom_components.run_once.core.model.messages import How
from custom_components.run_once.core.model.saved import Saved

from . import model_rules as rules
from .model_calls import Claimant
from .model_programs import CLAIM, COMPLETE, VERIFY, Node
from .model_world import blocks_of, is_effect

_CUT_OFF = Failure("Cut off", Cause.INTERRUPTED, Doubt.UNCERTAIN)
_RAISED = Failure("A step raised an error", Cause.MISTAKE)


class CutOffError(Exception):
    """The run is told to stop, as by a reload or a switch."""


class StopError(Exception):
    """A `stop` has taken the place of a step."""


class CallError(Exception):
    """A call has raised its failure, which is the only argument."""


_ERRORS = (CutOffError, StopError, CallError, rules.HaltError)


@dataclass(eq=False)
class Block:
    """One execution of a list of steps."""

    name: str
    nodes: tuple[Node, ...]
    parent: Step | None = None

    @property
    def is_run(self):
        return self.parent is None

    def saved_variables(self):
        _, is_round, index = self.name.partition("#")
        if not is_round:
            return Variables({})
        return Variables({"repeat": Saved.of(index)}, Saved.of(str(self.parent.way)))


@dataclass(eq=False)
class Step:
    """One execution of a step."""

    block: Block
    index: int
    # The branch of an `if`, or how many rounds a loop has.
    way: str | int | None = None
    # A resume has said that an error must not stop the run.
    let_off: bool = False
    alias = None
    targets = ()

    def __post_init__(self):
        self.node = node = self.block.nodes[self.index]
        self.type, self.action = node.type, node.action
        parent = self.block.parent
        self.around = (self, *parent.around) if parent else (self,)
        outer = (*parent.place, self.block.name) if parent else ()
        self.place = (*outer, self.index)
        roles = {"delay": Role.WAIT, "verification": Role.VERIFICATION}
        self.role = Role.BLOCKS if node.blocks else roles.get(node.type, Role.OTHER)
        if node.kind is not None:
            self.role = Role.CALL

    @property
    def is_last(self):
        later = [node for it in self.around for node in it.block.nodes[it.index + 1 :]]
        beside = any(it.type in ("repeat", "parallel") for it in self.around)
        return not (beside or any(is_effect(it) for n in later for it in n.walk()))


class Run(Claimant):
    """A run of an automation, with the attempt that it makes."""

    def __init__(self, home, order, answer, request=None, resume=None):
        super().__init__(home, order, answer)
        self.top = Block("run", order.automation.steps)
        self.rules = rules.Follower(
            self.world, self.top, answer, self.policy, request, resume
        )
        self.attempt = self.rules.attempt
        self.how = None
        # What the witness learns with the next message that the store takes.
        self.finished, self.chosen, self.has_acted = set(), {}, False

    def cut_off(self, how):
        if not self.rules.has_claimed:
            self.proceed()
        if not self.ended:
            self.how = how
            if how is How.SWITCHED_OFF and not self.policy.always_finish:
                self.world.unwanted.add(self.operation)
            self.steps.throw(CutOffError())

    def cancel(self):
        """Stop at once, with an ending that says why. Return that the run is over."""
        self.attempt.how = How.CANCELLED
        self._end(is_over=False)
        return True

    def proceed(self):
        super().proceed()
        attempt, waits = self.attempt, self.wakes_at > self.world.time
        # A write in the background may come too late for a crash.
        chance = 0.3 if attempt.is_young else 0.7
        if (
            not self.ended
            and attempt.unsaved
            and (waits or self.luck.random() < chance)
        ):
            self.save()

    def save(self):
        """Store the journal, and return whether the run may go on."""
        stored = self._tell(self.attempt.progress())
        if stored:
            self.attempt.opening = None
        if stored is None:
            needed = rules.needs_store(self.policy, shared=True)
            return self.policy.always_finish or not needed
        return stored

    def _tell(self, message):
        known = self.has_acted or self.story.finished
        news = (set(self.finished), dict(self.chosen)) if known else ((), {})
        return self.home.send(message, self.operation, *news)

    def _end(self, *, is_over):
        if not self.ended:
            self._watch()
            self.ended = True
            self.note(f"ends: {self.attempt.how}")
            if not self.silenced:
                self.story.crashes = 0
            if is_over and not self.story.acted:
                # A run that has only waited leaves a replay nothing to repeat.
                self._begin_anew()
            self._tell(self.attempt.ending())

    def _begin_anew(self):
        self.story.begin_anew()
        self.finished, self.chosen = set(), {}

    def _watch(self):
        if not (self.silenced or self.ended):
            self.home.watcher.watch(self.id, self.operation, self.rules.commands())

    def _go(self):
        error = None
        try:
            yield from self._take_block(self.top)
        except _ERRORS as err:
            error = err
        if not self.ended:
            self.rules.end_run(self._block_end(error))
            self._end(is_over=error is None or self.how is How.SWITCHED_OFF)
        yield 0

    def _block_end(self, error):
        raised = error if isinstance(error, CallError | rules.HaltError) else None
        return BlockEnd(
            broken=bool(raised or self.how),
            stopped=isinstance(error, StopError),
            cut_off=self.how,
            raised=raised,
            failure=raised and _RAISED,
        )

    def _take_block(self, block):
        error = None
        try:
            for index in range(len(block.nodes)):
                yield from self._take_step(Step(block, index))
        except _ERRORS as err:
            error = err
        if not self.ended:
            self.rules.end_block(block, self._block_end(error))
        if error:
            raise error

    def _take_step(self, step):
        node, error = step.node, None
        end = StepEnd(step.role, shape="as written")
        end.in_parallel = any(it.type == "parallel" for it in step.around[1:])
        try:
            yield from self._pass_gate(step, end)
        except _ERRORS as err:
            error = err
        raised = isinstance(error, CallError)
        ignorable = raised and error.args[0].cause is not Cause.MISTAKE
        end.swallowed = ignorable and node.continue_on_error
        covers = [it for it in step.around if it.node.continue_on_error]
        end.cut_off = self.how is not None
        end.accepted = not end.cut_off and (end.swallowed if raised else bool(covers))
        end.unfinished = end.cut_off and step.role is not Role.WAIT
        end.refused |= isinstance(error, rules.HaltError) and not node.blocks
        if raised or isinstance(error, rules.HaltError):
            end.raised, end.failure = error, _RAISED
        if end.swallowed or (end.accepted and end.call):
            self.story.excused.add(step.place)
        if not (self.ended or end.skipped or self.silenced):
            self.story.crashes = 0
        if not self.ended:
            self.rules.end_step(step, end)
            self._watch()
        if error and not (end.swallowed or (ignorable and step.let_off)):
            raise error

    def _pass_gate(self, step, end):
        node, follower = step.node, self.rules
        if not follower.has_claimed and node is not CLAIM:
            follower.claim(step)
        if self.attempt.halted:
            follower.stop_before(step)
            end.refused = True
            raise StopError
        steered = follower.steer(step)
        if node is CLAIM:
            assert not steered.skip, "A resume has skipped its claim"
            follower.claim(step)
            return
        end.skipped = steered.skip
        if end.skipped:
            return
        start = StepStart(step.role, node.action or "", node.delay or None)
        if step.role is Role.CALL:
            start.kind, start.shape, start.is_last = node.kind, end.shape, step.is_last
        order, waits = follower.begin_step(step, start, lambda: self.targets(node))
        assert not steered.halt, "The model has no step that halts its branch"
        self._watch()
        end.skipped = order.skip
        step.let_off = steered.go_on_after_error or order.go_on_after_error
        if waits:
            stored = self.save()
            yield 0
            if not stored:
                follower.hold_back(step)
                end.refused = True
                raise StopError
        if order.skip:
            return
        if step.role is Role.CALL:
            yield from self._call(step, end)
        elif step.role is Role.WAIT:
            yield from self._wait(step, order.wait)
        elif node.blocks:
            yield from self._take_blocks(step, steered)
        elif node is VERIFY:
            yield from self._verify(step)
        elif node is COMPLETE:
            follower.complete(step)
            self._end(is_over=True)

    def _call(self, step, end):
        node = step.node
        if not self.silenced:
            self.world.take_step(self.operation, step.place)
        targets = self.targets(node)
        failure = self.call(node, step.place)
        for target in targets:
            state = self.world.devices[node.device].state
            target.is_behind = target.before == state != node.goal
        end.call = rules.result_of(node, _CUT_OFF, targets)
        yield 0
        end.call.failure = failure
        if failure is None:
            self.finished.add(step.place)
            self.has_acted |= is_effect(node)
            self.story.acted |= is_effect(node)
        # Home Assistant raises some failures, and only logs others.
        elif self.luck.random() < 0.5:
            self.note("raises")
            raise CallError(failure)

    def _wait(self, step, left):
        world, length = self.world, step.node.delay if left is None else left
        if not self.silenced:
            world.take_step(self.operation, step.place)
        self.note(f"waits at {step.place} for {length:.0f} s")
        self.has_acted = True
        self.story.wakes = max(self.story.wakes, world.now + length)
        yield world.time + length
        self.finished.add(step.place)

    def _take_blocks(self, step, order):
        node, rounds = step.node, None
        # Conditions and counts are templates, which give another value each time.
        if node.type == "if":
            step.way = next(iter(order.blocks), self.luck.choice(["then", "else"]))
        elif node.type == "repeat":
            step.way = int(order.saved.text) if order.saved else self.luck.randint(1, 3)
            if order.blocks:
                rounds = sorted(int(it["repeat"].text) for it in order.blocks.values())
                rounds += range(rounds[-1] + 1, step.way + 1) if order.goes_on else ()
        self.note(f"goes into {step.place}: {step.way} {rounds or ''}")
        if not self.silenced:
            self.world.take_way(self.operation, node, step.place, step.way)
        self.story.ways[step.place].add(step.way)
        self.chosen[step.place] = step.way
        blocks = [Block(*it, step) for it in blocks_of(node, step.way)]
        if node.type == "parallel":
            yield from self._side_by_side(blocks)
            return
        for block in [blocks[it - 1] for it in rounds] if rounds else blocks:
            yield from self._take_block(block)

    def _side_by_side(self, blocks):
        """Take blocks in any order. An error waits until all of them have ended."""
        wakes, errors = {self._take_block(it): 0 for it in blocks}, []

        def advance(branch, error=None):
            try:
                wakes[branch] = branch.throw(error) if error else next(branch)
            except StopIteration:
                del wakes[branch]
            except _ERRORS as err:
                del wakes[branch]
                errors.append(err)

        for branch in list(wakes):
            advance(branch)
        while wakes:
            try:
                yield (first := min(wakes.values()))
            except CutOffError as err:
                for branch in list(wakes):
                    advance(branch, err)
                raise
            now = max(first, self.world.time)
            advance(self.luck.choice([it for it, at in wakes.items() if at <= now]))
        if errors:
            raise errors[0]

    def _verify(self, step):
        attempt, patience = self.attempt, self.policy.verify_timeout
        if not self.rules.needs_check(step):
            return
        # A misspelt check can be caught only if every call is known to have succeeded.
        sure = not (attempt.journal.doubt or attempt.earlier_doubt)
        found, flaw = yield from self.check(
            self.answer.lands_within if attempt.only_checks else patience,
            misspelt=sure and self.luck.random() < 0.1,
        )
        if not found and (self.policy.safe_to_repeat or self.policy.always_finish):
            # The user has allowed all the steps to be taken again.
            self._begin_anew()
        self.rules.checked(step, found, flaw)
