"""Ask a real Home Assistant what Run Once has recorded."""

import time

from rig.waiting import PATIENCE, until


def ask(hass, action, **data):
    return hass.call("run_once", action, data, response=True)


def letters(hass, scope):
    return ask(hass, "list_dead_letters", scope=scope, limit=1000)["dead_letters"]


def reasons(hass, scope):
    return sorted(letter["reason"] for letter in letters(hass, scope))


def state_of(hass, scope, key):
    return ask(hass, "lookup", scope=scope, key=key)["state"]


def wait_for_state(hass, scope, key, state, timeout=PATIENCE):
    until(
        lambda: state_of(hass, scope, key) == state,
        timeout,
        seen=lambda: (ask(hass, "lookup", scope=scope, key=key), letters(hass, scope)),
    )


def wait_for_letters(hass, scope, count=1, timeout=PATIENCE):
    until(
        lambda: len(letters(hass, scope)) == count,
        timeout,
        seen=lambda: letters(hass, scope),
    )
    return letters(hass, scope)


def wait_for_writes(hass):
    """Ask for a write that changes nothing. It is answered after those before it."""
    ask(hass, "forget", scope="nobody", key="nothing")


def wait_until_stored(hass, *scopes):
    """Wait for each scope's run to be on disk, which takes a while if it has no key."""
    until(lambda: all(ask(hass, "stats", scope=it)["running"] for it in scopes))
    wait_for_writes(hass)


def wait_until_asleep(hass, *scopes):
    """Wait until the disk says that a run of each scope is in a delay or a wait."""

    def asleep():
        rows = hass.ws({"type": "run_once/waiting"})["items"]
        return {row["scope"] for row in rows if row["waits_for"] == "wait"}

    until(lambda: asleep() >= set(scopes), seen=asleep)


def skip(hass, seconds):
    """Move the clock on by more than ten seconds, and wait until Run Once follows."""
    hass.shim.advance_clock(seconds)
    moment = time.time() + hass.shim.clock_lead

    def has_followed():
        # Run Once notices a step of the clock when it next reads the time.
        wait_for_writes(hass)
        return hass.storage.read("run_once.clock")["at"] > moment - seconds / 2

    until(has_followed)


def wait_until_idle(hass, scope, timeout=PATIENCE):
    """Wait until the automation `scope` has no run, and none of its keys is open."""

    def is_quiet():
        if hass.attributes(f"automation.{scope}").get("current"):
            return False
        # A run's record is written after its end, and may be its first.
        wait_for_writes(hass)
        return True

    def idle():
        if not is_quiet():
            return False
        stats = ask(hass, "stats", scope=scope)
        # A retry may have begun meanwhile, and have steps left after its record.
        return not stats["running"] and not stats["waiting"] and is_quiet()

    until(idle, timeout, seen=lambda: ask(hass, "stats", scope=scope))


def deliver(hass, name, *ids, **data):
    """Fire an event for each id, all at once, and wait for all that follows."""
    hass.fire_many(name, [{"id": id_, **data} for id_ in ids])
    wait_until_idle(hass, name)
