"""A changed `ttl` applies to the keys that are held, and a person can free a key."""

import pytest

from tests.configs import KEY, guard, plain, post
from tests.ha.test_label import protect


@pytest.fixture(params=["label", "blueprint"])
def set_ttl(home, request):
    async def set_ttl(ttl):
        if request.param == "blueprint":
            await home.configure(guard("job", ttl=ttl), guard("other", ttl="forever"))
        else:
            await home.configure(plain("job"), guard("other", ttl="forever"))
            await protect(home, key=KEY, ttl=ttl)
        await home.finish()

    return set_ttl


@pytest.mark.parametrize("shorter", [{"hours": 20}, None])
async def test_a_shorter_ttl_frees_the_older_keys(home, destination, set_ttl, shorter):
    await set_ttl("forever")
    for name in ("job", "other"):
        await home.deliver(name, "old")
    await home.advance(days=2)
    await home.deliver("job", "new")
    await set_ttl(shorter)
    for name, id_ in (("job", "old"), ("job", "new"), ("other", "old")):
        await home.deliver(name, id_)
    assert destination.ids("job") == ["old", "new", "old"]
    assert destination.ids("other") == ["old"]


async def test_a_longer_ttl_keeps_the_keys_that_are_held(home, destination, set_ttl):
    await set_ttl(3600)
    await home.deliver("job", "expired")
    await home.advance(hours=2)
    await home.deliver("job", "held")
    await set_ttl("forever")
    await home.advance(hours=2)
    await home.deliver("job", "expired")
    await home.ask("purge")
    await home.deliver("job", "held")
    assert destination.ids("job") == ["expired", "held", "expired"]


async def test_a_changed_ttl_leaves_the_keys_of_imported_items(home, destination):
    queue = {"action": "run_once.import_items", "data": {"items": [{"id": "a"}]}}
    step = {"if": "{{ item is defined }}", "then": [post("item")], "else": [queue]}
    await home.configure(plain("job", step, mode="parallel"))
    for ttl in (3600, 60, 60):
        await protect(home, ttl=ttl)
        await home.deliver("job", "go")
        await home.advance(minutes=5)
    assert len(destination.calls("item")) == 1


async def test_a_ttl_that_changes_while_the_store_is_closed_applies(home, destination):
    await home.configure(guard("job", ttl="forever"))
    await home.deliver("job", "a")
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    await home.configure(guard("job", ttl=60))
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await home.advance(minutes=2)
    for _ in range(2):
        await home.deliver("job", "a")
    assert destination.ids("job") == ["a", "a"]


@pytest.mark.parametrize(
    ("settings", "hold"), [({"key": KEY}, "key"), ({"cooldown": 3600}, "cooldown")]
)
async def test_the_panel_frees_what_a_run_holds(
    home, destination, hass_ws_client, settings, hold
):
    await home.configure(plain("job"))
    await protect(home, **settings)
    await home.deliver("job", "a")
    (entry,) = (await home.ask("history"))["operations"]
    client = await hass_ws_client(home.hass)

    async def ask(name):
        message = {"type": f"run_once/operation/{name}", "operation": entry["id"]}
        await client.send_json_auto_id(message)
        return (await client.receive_json())["result"]

    assert list(await ask("steering")) == [hold]
    await ask("free")
    await home.deliver("job", "a")
    # The next run's hold is not this run's to free.
    assert await ask("steering") == {}
    await ask("free")
    await home.deliver("job", "a")
    assert destination.ids("job") == ["a", "a"]
