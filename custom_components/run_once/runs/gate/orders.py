"""Makes a step at the gate carry out an order of the rules."""

from typing import Any

from ...core.live.steps import Order
from . import snapshot, steering
from .run import CALLED
from .scripts import TRIGGER, TURN_ON, entity_ids_of, waits_for_runs
from .step import Step


def carry_out(step: Step, order: Order) -> bool:
    """Change a step as an order says. Return false if the step does not act now."""
    run = step.run
    if order.variables and step.block.repeat is None:
        values = {name: run.restore(value) for name, value in order.variables.items()}
        steering.restore_variables(step, values)
    if order.skip or order.halt:
        (steering.skip if order.skip else steering.halt_again)(step)
        return False
    if order.stop is not None:
        steering.stop(step, order.stop)
        return False
    if order.error is not None:
        steering.fail(step, order.error)
        return False
    # A script that is only called for what it owes gives no response. A call's
    # response would be out of date, if the run has set its variable since.
    if not order.goes_on and (order.blocks or run.plan.shares_response(step.path)):
        steering.drop_response(step)
    if order.blocks:
        _go_inside(step, order)
    if order.wait is not None:
        steering.fix_wait(step, order.wait)
    if (repeat := order.repeat) is not None:
        narrowed = {"entity_id": repeat.entity_ids} if repeat.entity_ids else {}
        steering.call(step, repeat.action, snapshot.restore(repeat.data) | narrowed)
    if order.go_on_after_error:
        steering.go_on_after_error(step)
    return True


def _go_inside(step: Step, order: Order) -> None:
    first, restore = next(iter(order.blocks)), step.run.restore
    if step.type in ("if", "choose"):
        steering.take_branch(step, first)
    elif step.type == "repeat":
        step.items = restore(order.saved) if order.saved and order.goes_on else None
        rounds = [restore(variables["repeat"]) for variables in order.blocks.values()]
        rounds.sort(key=lambda repeat: repeat["index"])
        steering.take_rounds(step, rounds, then_go_on=order.goes_on)
    elif first.startswith(CALLED):
        _start_again(step, order)


def _start_again(step: Step, order: Order) -> None:
    """Start the scripts of a step again, with the data that they had."""
    data: dict[str, Any] = dict(snapshot.restore(order.saved)) if order.saved else {}
    action = order.action
    if action == TRIGGER:
        data["skip_condition"] = True
    elif not waits_for_runs(action):
        # A toggle could now switch a script off. The finished targets take no step.
        action = TURN_ON
        finished = ("area_id", "device_id", "floor_id", "label_id")
        data = {name: value for name, value in data.items() if name not in finished}
        data["entity_id"] = entity_ids_of(step.run.hass, order.blocks)
    steering.call(step, action, data)
