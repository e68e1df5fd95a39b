"""Whether a journal still fits its automation, which may have been edited since."""

from homeassistant.core import HomeAssistant

from ...core.live.route import Layout
from ...core.model.entries import Branch, Status, without_rounds
from ...core.model.journal import Journal
from ...core.model.origin import Origin
from ..gate.run import CALLED, defined_variables, version_of
from .entities import entity_of, script_of, with_item_id
from .plan import Plan, plan_of
from .steps import CLAIM, Path, action_of, config_at, step_at, type_of


def _resolve(hass: HomeAssistant, plan: Plan, place: str) -> tuple[Plan | None, Path]:
    """Return the plan that a place ends in, and its path there."""
    *callers, last = without_rounds(place).split(f"/{CALLED}")
    if not callers:
        return plan, tuple(last.split("/"))
    key, *path = last.split("/")
    script = script_of(with_item_id(hass, *key.split(".", 1)))
    return plan_of(script) if script else None, tuple(path)


def fits(hass: HomeAssistant, origin: Origin | None, journal: Journal) -> bool:
    """Whether the steps that a journal has finished or stands at are as they were."""
    script = script_of(entity_of(hass, origin)) if origin else None
    tree = journal.run if journal.must_resume else journal.start
    if script is None or tree is None:
        return True
    top = plan_of(script)
    # A failed step may be corrected, even after working in an earlier round.
    failed = {without_rounds(place) for place, entry in tree.walk() if entry.failure}
    for place, shape in journal.finished.items() if journal.must_resume else ():
        plan, path = _resolve(hass, top, place)
        if plan is None:
            return False
        # No later step depends on the words of a message that has been sent.
        may_change = place in failed or plan.is_message(path)
        if plan.shape(path) != shape and not may_change:
            return False
    return _tree_fits(hass, top, tree)


def layout_of(hass: HomeAssistant, origin: Origin, journal: Journal) -> Layout:
    """Return how an automation or script that exists stands to a journal now."""
    entity = entity_of(hass, origin)
    script = script_of(entity)
    assert entity is not None
    assert script is not None
    plan = plan_of(script)
    clean_up, name = plan.clean_up or (None, None)
    own = defined_variables(entity).keys() - plan.assigned
    return Layout(
        fits=fits(hass, origin, journal),
        edited=None if journal.version == version_of(entity, plan) else own,
        claim=plan.way_to(next(iter(plan.claims), None)),
        verification=plan.way_to(plan.verification),
        clean_up=plan.way_to(clean_up) if plan.claims else (),
        clean_up_name=name,
    )


def _tree_fits(hass: HomeAssistant, top: Plan, tree: Branch) -> bool:
    for place, entry in tree.walk():
        plan, path = _resolve(hass, top, place)
        step = step_at(plan.sequence, path) if plan else None
        if step is None or type_of(step) != entry.type:
            return False
        if entry.status is Status.CLAIM and action_of(step) != CLAIM:
            return False
        names = (name.partition("#")[0] for name in entry.branches)
        inner = [tuple(name.split("/")) for name in names if name[0] != CALLED]
        if any(config_at(step, within) is None for within in inner):
            return False
    return True
