"""What the panel and the card are told, and what they may do."""

from probatio import Required
import pytest
from sqlalchemy import select

from custom_components.run_once.store import schema
from custom_components.run_once.websocket import ADMIN_COMMANDS
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from rig.behaviours import COMMIT_THEN_DROP, OK, status
from tests.configs import by_hand, claim, guard, on_event, post, send

# A valid value for each field that a command requires.
REQUIRED = {
    "ids": ["a"],
    "breaker": "post",
    "paused": True,
    "language": "en",
    "operation": "a",
    "since": 0,
    "entity_id": "automation.post",
    "entity_ids": ["automation.post"],
    "on": True,
    "finding_id": "a",
}


class Card:
    """One user's connection."""

    def __init__(self, home, socket):
        self.home = home
        self.socket = socket
        self.statuses = []

    async def send(self, command, **data):
        await self.home.clock.rest()
        await self.socket.send_json_auto_id({"type": f"run_once/{command}", **data})
        return await self._answer()

    async def ask(self, command, **data):
        answer = await self.send(command, **data)
        assert answer["success"], answer
        return answer["result"]

    async def status(self):
        """Return the latest status that has been sent."""
        await self.home.clock.rest()
        await self.socket.send_json_auto_id({"type": "ping"})
        await self._answer()
        return self.statuses[-1]

    async def _answer(self):
        while (message := await self.socket.receive_json())["type"] == "event":
            self.statuses.append(message["event"])
        return message


@pytest.fixture
async def connect(home, hass, hass_ws_client):
    async def connect(*token):
        card = Card(home, await hass_ws_client(hass, *token))
        await card.ask("subscribe")
        return card

    return connect


@pytest.fixture
async def card(home, connect, destination):
    """Be an administrator, with an automation `post` whose destination is down."""
    destination.behave("post", status(503))
    await home.configure(guard("post", retries=0, breaker=True) | {"alias": "Post it"})
    return await connect()


async def shown(home, card, **wanted):
    async def matches():
        return wanted.items() <= (await card.status()).items()

    await home.until(matches, step=0.5)
    return await card.status()


def keys(page):
    return [item["key"] for item in page["items"]]


async def test_a_new_letter_is_pushed_under_the_name_of_its_automation(home, card):
    assert (await card.status())["letters"] == 0
    await home.deliver("post", "a")
    now = await shown(home, card, letters=1)
    assert now["scopes"] == [{"scope": "post", "title": "Post it", "letters": 1}]
    assert [(b["title"], b["failures"]) for b in now["breakers"]] == [("Post it", 1)]


async def test_titles_follow_a_rename_and_outlast_a_deletion(home, hass, card):
    await home.configure(guard("post", retries=0) | {"id": "1765", "alias": "Mail"})
    await home.deliver("post", "a")
    await shown(home, card, letters=1)
    er.async_get(hass).async_update_entity("automation.mail", name="Renamed")
    assert (await card.ask("letters"))["items"][0]["title"] == "Renamed"
    await home.configure()
    assert (await card.ask("letters"))["items"][0]["title"] == "Renamed"


async def test_scripts_and_automations_without_an_id_have_titles(home, card):
    unnamed = by_hand("post", retries=0) | {"alias": "No id"}
    del unnamed["id"]
    named = by_hand("post", retries=0, scope="billing")
    steps = [*claim(key="s", retries=0), {"stop": "No", "error": True}]
    await home.configure(unnamed, named, job={"alias": "A job", "sequence": steps})
    await home.call("script.turn_on", entity_id="script.job")
    await home.deliver("post", "a")
    now = await shown(home, card, letters=3)
    assert {scope["title"] for scope in now["scopes"]} == {"No id", "billing", "A job"}


async def test_the_subscription_survives_a_reload(home, hass, card):
    await hass.config_entries.async_unload(home.entry.entry_id)
    assert await card.status() == {"problem": "closed"}
    answer = await card.send("letters")
    assert answer["error"]["translation_key"] == "store_unavailable"

    await hass.config_entries.async_setup(home.entry.entry_id)
    await home.deliver("post", "a")
    assert (await shown(home, card, letters=1))["problem"] is None


async def test_nothing_is_sent_after_unsubscribing(home, card):
    await card.status()
    await card.socket.send_json_auto_id(
        {"type": "unsubscribe_events", "subscription": 1}
    )
    assert (await card.socket.receive_json())["success"]
    card.statuses = ["unsubscribed"]
    await home.deliver("post", "a")
    await home.hass.config_entries.async_reload(home.entry.entry_id)
    assert await card.status() == "unsubscribed"


async def test_other_users_get_counts_and_breaker_states_only(
    home, card, connect, hass_read_only_access_token
):
    guest = await connect(hass_read_only_access_token)
    await home.deliver("post", "secret-key", text="secret text")
    now = await shown(home, guest, letters=1)
    assert set(now) == {"problem", "letters", "waiting", "duplicates", "breakers"}
    assert now["breakers"][0]["state"] == "closed"
    assert "secret" not in str(guest.statuses)
    assert "HTTP" not in str(guest.statuses)
    for command in ADMIN_COMMANDS:
        data = {
            str(it): REQUIRED[str(it)]
            for it in command.schema
            if isinstance(it, Required)
        }
        answer = await guest.send(command.name, **data)
        assert answer["error"]["code"] == "unauthorized", command.name


@pytest.mark.parametrize(
    ("command", "state"), [("resolve", "done"), ("discard", "failed")]
)
async def test_closing_touches_only_the_letters_named(home, card, command, state):
    await home.deliver("post", "seen")
    ids = (await card.ask("letters/select"))["ids"]
    await home.deliver("post", "unseen")
    result = await card.ask(f"letters/{command}", ids=[*ids, "gone"])
    assert (result["done"], result["skipped"]) == (ids, {"unknown": ["gone"]})
    assert keys(await card.ask("letters")) == ["unseen"]
    assert await home.state_of("post", "seen") == state


async def story(card, id_):
    return await card.ask("operation", operation=id_)


async def test_a_payload_is_text_is_cut_short_and_is_in_no_list(home, card):
    await home.deliver("post", "short", number=2**63 + 1, word="año")
    await home.deliver("post", "long", text="x" * 500_000)
    rows = (await card.ask("letters"))["items"]
    long, short = [(await story(card, row["id"]))["letter"] for row in rows]
    assert (len(long["payload"]), long["payload_cut"]) == (4000, True)
    assert '"number": 9223372036854775809,\n  "word": "año"' in short["payload"]
    assert not short["payload_cut"]
    for command in ("letters", "letters/groups", "history"):
        assert "año" not in str(await card.ask(command))


@pytest.mark.parametrize("command", ["letters", "history"])
async def test_newer_rows_do_not_move_a_later_page(home, card, command):
    for id_ in "abc":
        await home.deliver("post", id_)
    first = await card.ask(command, limit=2)
    await home.deliver("post", "d")
    second = await card.ask(command, limit=2, offset=2, as_of=first["as_of"])
    assert (keys(first), keys(second), second["total"]) == (["c", "b"], ["a"], 3)


async def test_letters_are_grouped_by_scope_and_reason_and_searched(
    home, card, destination
):
    for id_ in ("a1", "a2", "a3", "b1"):
        await home.deliver("post", id_)
    destination.behave("post", COMMIT_THEN_DROP)
    await home.deliver("post", "a4")

    async def groups(**selection):
        page = await card.ask("letters/groups", **selection)
        return [(it["reason"], it["total"], keys(it)) for it in page["items"]]

    doubtful = ("in_doubt", 1, ["a4"])
    assert await groups() == [doubtful, ("failed", 4, ["b1", "a3", "a2"])]
    assert await groups(limit=1) == [doubtful]
    assert await groups(search=" B1 ") == [("failed", 1, ["b1"])]
    assert len((await card.ask("letters/select", search="b1"))["ids"]) == 1


async def test_a_replay_names_the_letters_it_skipped_and_force_sends_those(
    home, card, destination
):
    await home.deliver("post", "failed")
    destination.behave("post", COMMIT_THEN_DROP)
    await home.deliver("post", "doubtful")
    destination.behave("post", OK)
    failed, doubtful = ids = (await card.ask("letters/select", scope="post"))["ids"]

    result = await card.ask("letters/replay", ids=ids * 2)
    assert (result["done"], result["skipped"]) == ([failed], {"in_doubt": [doubtful]})
    await shown(home, card, letters=1)
    assert destination.ids("post") == ["doubtful", "failed"]

    await card.ask("letters/replay", ids=[doubtful], force=True)
    await shown(home, card, letters=0)
    assert destination.ids("post") == ["doubtful", "failed", "doubtful"]
    progress = await card.ask("letters/progress", ids=[*ids, "gone"], since=0)
    assert progress["closed"] == {"done": 2, "removed": 1}


@pytest.mark.parametrize("obstacle", ["off", "missing"])
async def test_a_replay_that_cannot_start_ends_with_a_code_for_why(
    home, card, obstacle
):
    await home.deliver("post", "a", "b")
    ids = (await card.ask("letters/select"))["ids"]
    if obstacle == "off":
        await home.call("automation.turn_off", entity_id="automation.post_it")
    else:
        await home.configure()
    await card.ask("letters/replay", ids=ids)

    async def ended():
        return not (await card.ask("letters/progress", ids=ids, since=0))["pending"]

    await home.until(ended, step=0.5)
    (failure,) = (await card.ask("letters/progress", ids=ids, since=0))["failed"]
    assert (failure["obstacle"], failure["ids"]) == (obstacle, ids)
    assert "automation" not in failure["error"]


async def test_a_replay_that_fails_again_says_so_while_it_is_retried(
    home, card, destination
):
    await home.configure(guard("post"))
    destination.behave("post", status(400))
    await home.deliver("post", "a")
    destination.behave("post", status(503))
    ids = (await card.ask("letters/select"))["ids"]
    since = (await card.ask("letters/replay", ids=ids))["at"]

    async def progress():
        return await card.ask("letters/progress", ids=ids, since=since)

    async def setback():
        return (await progress())["setback"]

    assert await setback() is None
    await home.until(setback, step=0.2)
    assert "HTTP 503" in (await setback())["error"]
    assert (await progress())["pending"] == ids


async def test_a_letter_and_its_history_entry_lead_to_the_same_story(home, card):
    await home.deliver("post", "a")
    (letter,) = (await card.ask("letters"))["items"]
    (entry,) = (await card.ask("history", search="a", outcome="failed"))["items"]
    found = await story(card, letter["id"])
    assert found == await story(card, entry["id"])
    assert found["operation"]["title"] == found["letter"]["title"] == "Post it"
    assert [step["action"] for step in found["operation"]["steps"]] == [
        "rest_command.send"
    ]
    assert (await card.ask("history/scopes"))["items"] == [
        {"scope": "post", "title": "Post it"}
    ]
    assert not any((await story(card, "unknown")).values())


async def test_a_letter_is_found_by_its_payload_and_its_automation_until_it_is_closed(
    home, card
):
    await home.deliver("post", "a", parcel={"for": ["Señora Ibáñez"], "weight": 1234})
    await home.deliver("post", "b")

    async def found(text):
        return sorted(
            it["key"] for it in (await card.ask("letters", search=text))["items"]
        )

    assert await found("ibanez") == await found("1234") == ["a"]
    assert await found("post it") == ["a", "b"]
    assert (await card.ask("history", search="ibanez"))["items"] == []
    await home.ask("discard", all=True)
    words = select(schema.letters.c.words)
    scan = home.entry.runtime_data.access.scan
    assert "ibanez" not in str(
        await scan(lambda tx: tx.connection.scalars(words).all())
    )


async def test_a_letter_says_when_an_edit_would_make_its_replay_start_again(
    home, card, destination
):
    await home.configure(guard("post", actions=[send("first"), send("post")]))
    destination.behave("post", COMMIT_THEN_DROP)
    await home.deliver("post", "a")
    (id_,) = (await card.ask("letters/select"))["ids"]
    assert (await story(card, id_))["letter"]["resumes"]
    await home.configure(guard("post", actions=[send("other"), send("post")]))
    assert not (await story(card, id_))["letter"]["resumes"]


async def test_a_story_has_only_the_duplicates_of_its_own_use_of_the_key(home, card):
    await home.configure(guard("ring", actions=[send("bell")], ttl=5))
    for _ in range(2):
        await home.deliver("ring", "a", battery=90)
        await home.deliver("ring", "a", battery=89)
        await home.advance(seconds=10)
    entries = (await card.ask("history"))["items"]
    assert len(entries) == 2
    for entry in entries:
        (duplicate,) = (await story(card, entry["id"]))["duplicates"]
        after = dt_util.parse_datetime(duplicate["refused"]["at"])
        assert 0 < (after - dt_util.parse_datetime(entry["at"])).total_seconds() < 5


async def test_paused_work_says_what_it_waits_for(home, card, destination):
    await home.configure(guard("held", hold=True))
    await home.deliver("held", "first")
    await card.ask("pause", breaker="held", paused=True)
    await home.deliver("held", "second")
    (entry,) = (await card.ask("history", outcome="waiting"))["items"]
    assert (await story(card, entry["id"]))["operation"]["waiting"][
        "waits_for"
    ] == "breaker"

    await card.ask("pause", breaker="held", paused=False)
    await home.until(lambda: destination.ids("held") == ["first", "second"], step=0.2)


async def test_automations_and_scripts_are_listed_with_protection_and_counts(
    home, card
):
    plain = {
        "alias": "Plain",
        "triggers": on_event("plain"),
        "actions": [send("plain")],
    }
    await home.configure(
        guard("post", retries=0),
        plain | {"id": "1765"},
        plain | {"alias": "No id"},
        job={"alias": "Job", "sequence": [post("job")]},
    )
    await home.call("run_once.protect", entity_id="script.job", retries=1)
    await home.deliver("post", "a")
    await home.call("script.job")
    answer = await card.ask("automations")
    assert (len(answer["days"]), answer["days"][-1]) == (30, "2026-06-10")
    parts = ("item_id", "labelled", "claims", "settings", "counts")
    assert {it["title"]: [it[p] for p in parts] for it in answer["items"]} == {
        "post": ["post", False, True, {}, {"2026-06-10": {"failed": 1}}],
        "Plain": ["1765", False, False, {}, {}],
        "No id": [None, False, False, {}, {}],
        "Job": ["job", True, False, {"retries": 1}, {"2026-06-10": {"done": 1}}],
    }
    assert len((await card.ask("automations", entity_id="script.job"))["items"]) == 1


@pytest.mark.parametrize(
    ("command", "data", "named"),
    [
        ("letters", {"limit": 51}, "limit"),
        ("letters", {"offset": -1}, "offset"),
        ("letters", {"reason": "bored"}, "reason"),
        ("letters/select", {"scope": ""}, "scope"),
        ("letters/discard", {}, "ids"),
        ("letters/progress", {"ids": ["a"] * 501, "since": 0}, "ids"),
        ("history", {"search": "x" * 1025}, "search"),
        ("history", {"as_of": "nan"}, "as_of"),
        ("operation", {"operation": "a\0"}, "operation"),
        ("automations", {"entity_id": "no id"}, "entity_id"),
        ("pause", {"breaker": "nowhere", "paused": True}, "nowhere"),
    ],
)
async def test_bad_input_is_refused_by_name(card, command, data, named):
    assert named in (await card.send(command, **data))["error"]["message"]
