"""What a healthy house with the label owes the plain house: exactly the same."""

from collections import Counter

from .household_runs import run

LABELLED = ("labelled", "partly labelled")
# Of each kind. More would only show what followed from the first.
_SHOWN = 3


async def healthy(folder, clock, households, forms=LABELLED):
    """Run each house plain and in each form, and return the differences."""
    households = list(households)
    plains = await run(folder, clock, households, "plain")
    assert any(it.happenings for it in plains)
    return [
        f"seed {house.seed}, {form}: {difference}"
        for form in forms
        for records in [await run(folder, clock, households, form)]
        for house, record, plain in zip(households, records, plains, strict=True)
        for difference in dict.fromkeys(differences(house, record, plain))
    ]


def differences(house, record, plain):
    """Yield each way in which a house's record is not that of the plain house."""
    if endless := record.endless or plain.endless:
        yield f"never ends: {'' if record.endless else 'the plain house, '}{endless}"
        return
    for entity_id, runs in record.unfinished.items():
        if runs > plain.unfinished[entity_id]:
            yield f"never ends: {entity_id} has {runs} runs left"
    yield from _other_happenings(record.happenings, plain.happenings)
    for entity_id, state in record.states.items():
        if state != plain.states[entity_id]:
            yield f"state: {entity_id} is {state}, not {plain.states[entity_id]}"
    yield from (f"not logged: {it}" for it in _surplus(plain.log, record.log))
    yield from (f"logged: {it}" for it in _surplus(record.log, plain.log))
    # Only a loop's runs fail. A call that a mode drops is a warning, and no failure.
    for letter in record.letters:
        if letter["scope"] not in house.looping:
            about = f"{letter['scope']}, {letter['reason']}, {letter['error']}"
            yield f"needless letter: {about}"
    for repair in record.repairs:
        if repair not in plain.repairs and not repair.endswith(tuple(house.looping)):
            yield f"needless repair: {repair}"


def _surplus(these, those):
    return list(Counter(these) - Counter(those))[:_SHOWN]


def _other_happenings(got, expected):
    """Yield what is missing or extra, or else the first thing that is out of turn."""
    ours, theirs = ([text for _, text in it] for it in (got, expected))
    if Counter(ours) != Counter(theirs):
        yield from (f"missing: {it}" for it in _surplus(theirs, ours))
        yield from (f"extra: {it}" for it in _surplus(ours, theirs))
        return
    for one, other in zip(got, expected, strict=True):
        if one != other:
            kind = "order" if Counter(got) == Counter(expected) else "time"
            yield f"{kind}: {one} in place of {other}"
            return
