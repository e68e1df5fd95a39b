"""Whether a call is repeated depends on the device that it reaches."""

import pytest

from homeassistant.components import assist_satellite, fan, media_player, number
from homeassistant.const import EntityCategory
from homeassistant.helpers import area_registry as ar, entity_registry as er
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.setup import async_setup_component
from homeassistant.util.percentage import percentage_to_ordered_list_item
from tests.configs import post

from .acme import set_up
from .appliances import (
    Appliance,
    Bulb,
    Cover,
    Relay,
    Television,
    Thermostat,
    do,
    labelled,
    let_pass,
    start,
)


async def add(home, *entities):
    for entity in entities:
        domain = entity.entity_id.partition(".")[0]
        assert await async_setup_component(home.hass, domain, {})
        await home.hass.data[DATA_INSTANCES][domain].async_add_entities([entity])
    await home.finish()
    return entities[0]


async def add_platform(home, domain, platform, **config):
    assert await async_setup_component(home.hass, domain, {})
    component = home.hass.data[DATA_INSTANCES][domain]
    await component.async_setup_platform(platform, {"platform": platform, **config})
    await home.finish()


async def run(home, *steps, **more):
    """Run the steps, and leave time for every retry."""
    await labelled(home, *steps, **more)
    await start(home)
    await let_pass(home, 2, step=1)
    await let_pass(home, 160, step=32)


class InfraredTelevision(Television):
    """Sends keys that toggle, as `lg_infrared` does."""

    _attr_assumed_state = True
    _attr_supported_features = (
        media_player.MediaPlayerEntityFeature.TURN_OFF
        | media_player.MediaPlayerEntityFeature.VOLUME_MUTE
    )

    async def async_turn_off(self):
        self.take("key")

    async def async_mute_volume(self, mute):
        self.take("key")


class Portion(Appliance, number.NumberEntity):
    async def async_set_native_value(self, value):
        self.take(value, native_value=value)


class Fan(Appliance, fan.FanEntity):
    """Has three speeds, and keeps its last speed while it is off, as ESPHome's do."""

    _attr_speed_count = 3
    _attr_supported_features = fan.FanEntityFeature.SET_SPEED

    @property
    def is_on(self):
        return self._attr_is_on

    async def async_set_percentage(self, percentage):
        if percentage:
            speed = percentage_to_ordered_list_item([33, 66, 100], percentage)
            self.take(percentage, is_on=True, percentage=speed)
        else:
            self.take(percentage, is_on=False)


class Satellite(Appliance, assist_satellite.AssistSatelliteEntity):
    _attr_supported_features = (
        assist_satellite.AssistSatelliteEntityFeature.START_CONVERSATION
    )

    def async_get_configuration(self):
        raise NotImplementedError

    async def async_set_configuration(self, config):
        raise NotImplementedError

    def on_pipeline_event(self, event):
        raise NotImplementedError

    async def async_start_conversation(self, start_announcement):
        self.commands.append("ask")
        # The pipeline ends so when it has heard nothing.
        self._ask_question_future.set_result(None)


@pytest.mark.parametrize("fault", ["ignores", "times out"])
async def test_a_switch_that_is_shown_as_an_outlet_is_told_again(home, fault):
    plug = await add(home, Relay("switch.plug", is_on=False))
    er.async_get(home.hass).async_update_entity("switch.plug", device_class="outlet")
    plug.obeys, plug.times_out = False, fault == "times out"
    await labelled(home, do("switch.turn_on", "switch.plug"))
    await start(home)
    plug.hang(hangs=False)
    await let_pass(home, 120, step=20)
    assert (plug.commands, plug.is_on, await home.letters()) == (["on"] * 2, True, [])


async def test_the_letter_for_another_switch_says_how_to_make_it_an_outlet(home):
    relay = await add(home, Relay("switch.relay", is_on=False))
    relay.hang()
    await run(home, do("switch.turn_on", "switch.relay"))
    (letter,) = await home.letters()
    assert (relay.commands, letter["reason"]) == (["on"], "in_doubt")
    assert 'If switch.relay is a plug, set its "Show as" to Outlet' in letter["error"]


@pytest.mark.parametrize(
    ("device_class", "settings"), [("shutter", {}), (None, {"safe_to_repeat": True})]
)
async def test_only_the_shutters_that_a_hub_refused_are_told_again(
    home, device_class, settings
):
    shutters = [
        Cover(f"cover.s{number}", is_closed=False, device_class=device_class)
        for number in range(13)
    ]
    await add(home, *shutters)
    members = [shutter.entity_id for shutter in shutters]
    await add_platform(home, "cover", "group", name="all", entities=members)
    for shutter in shutters[10:]:
        shutter.hang()
    await labelled(home, do("cover.close_cover", "cover.all"), settings=settings)
    await start(home)
    for shutter in shutters:
        shutter.hang(hangs=False)
    await let_pass(home, 120, step=20)
    assert [len(shutter.commands) for shutter in shutters] == [1] * 10 + [2] * 3
    assert (home.hass.states.get("cover.all").state, await home.letters()) == (
        "closed",
        [],
    )


async def test_turning_off_several_domains_tells_only_the_failed_again(home):
    devices = [
        Bulb("light.a", is_on=True),
        Bulb("light.b", is_on=True),
        Relay("switch.c", is_on=True),
    ]
    await add(home, *devices)
    for device in devices[1:]:
        device.hang()
    await labelled(home, do("homeassistant.turn_off", "light.a", "light.b", "switch.c"))
    await start(home)
    for device in devices:
        device.hang(hangs=False)
    await let_pass(home, 120, step=20)
    assert [len(device.commands) for device in devices] == [1, 2, 2]


@pytest.fixture
async def television(home):
    television = await add(home, InfraredTelevision("media_player.lg_tv", state="on"))
    area = ar.async_get(home.hass).async_create("den")
    er.async_get(home.hass).async_update_entity("media_player.lg_tv", area_id=area.id)
    await add_platform(
        home, "media_player", "group", name="all", entities=["media_player.lg_tv"]
    )
    return television


@pytest.mark.parametrize(
    "step",
    [
        do("media_player.turn_off", "media_player.lg_tv"),
        do("media_player.volume_mute", "media_player.lg_tv", is_volume_muted=True),
        do("media_player.turn_off", "{{ 'media_player.lg_tv' }}"),
        {"action": "homeassistant.turn_off", "target": {"area_id": "den"}},
    ],
)
async def test_an_infrared_television_gets_its_key_once(home, steps, television, step):
    assert await steps.kind_before(step) == "once"
    television.hang()
    await run(home, step)
    assert (television.commands, await home.reasons()) == (["key"], ["in_doubt"])


async def test_a_group_has_the_kind_of_its_members_before_the_call(steps, television):
    assert (
        await steps.kind_before(do("media_player.turn_off", "media_player.all"))
        == "once"
    )


async def test_a_command_line_switch_runs_its_command_once(home, tmp_path):
    sent = tmp_path / "sent"
    switch = {
        "name": "projector",
        "command_off": f"echo off >> {sent}; exit 1",
        "command_state": "true",
    }
    await set_up(home, "command_line", [{"switch": switch}])
    await labelled(home, do("switch.turn_off", "switch.projector"))
    await home.deliver("job", "a")
    for _ in range(4):
        await home.advance(seconds=15)
    assert (sent.read_text(), await home.reasons()) == ("off\n", ["in_doubt"])


async def test_a_universal_player_whose_state_lags_gets_its_key_once(home, destination):
    home.hass.states.async_set("sensor.power", "on")
    player = {
        "platform": "universal",
        "name": "tv",
        "commands": {"turn_off": post("key")},
        "attributes": {"state": "sensor.power"},
    }
    await set_up(home, "media_player", [player])
    await run(home, do("media_player.turn_off", "media_player.tv"))
    assert (destination.ids("key"), await home.letters()) == (["a"], [])


async def test_a_template_switch_that_fires_an_event_fires_it_once(home):
    fired = []
    home.hass.bus.async_listen("key", fired.append)
    actions = {"turn_on": [{"event": "key"}], "turn_off": [{"event": "key"}]}
    await set_up(
        home,
        "template",
        [{"switch": [{"name": "t", "state": "{{ true }}", **actions}]}],
    )
    await run(home, do("switch.turn_off", "switch.t"))
    assert (len(fired), await home.letters()) == (1, [])


@pytest.mark.parametrize("had", [0, 1, 2])
@pytest.mark.parametrize(("times_out", "reasons"), [(True, ["in_doubt"]), (False, [])])
async def test_a_feeder_that_never_shows_its_portion_gives_one_meal(
    home, had, times_out, reasons
):
    feeder = await add(home, Portion("number.feed", native_value=had))
    feeder.obeys, feeder.times_out = False, times_out
    await run(home, do("number.set_value", "number.feed", value=2))
    assert (feeder.commands, await home.reasons()) == ([2], reasons)


async def test_a_feeder_that_shows_its_portion_late_gives_one_meal_and_no_letter(home):
    feeder = await add(home, Portion("number.feed", native_value=1))
    feeder.hang()
    await labelled(home, do("number.set_value", "number.feed", value=2))
    await start(home)
    await let_pass(home, 5, step=1)
    feeder.show(native_value=2)
    await let_pass(home, 120, step=40)
    assert (feeder.commands, await home.letters()) == ([2], [])


@pytest.mark.parametrize(
    "sort", [{"device_class": "current"}, {"entity_category": EntityCategory.CONFIG}]
)
@pytest.mark.parametrize("times_out", [True, False])
async def test_a_number_that_holds_a_value_is_set_again(home, sort, times_out):
    limit = await add(home, Portion("number.limit", native_value=0, **sort))
    limit.obeys, limit.times_out = False, times_out
    await labelled(home, do("number.set_value", "number.limit", value=2))
    await start(home)
    limit.hang(hangs=False)
    await let_pass(home, 120, step=20)
    assert (limit.commands, await home.letters()) == ([2, 2], [])


ASK = {
    "action": "assist_satellite.ask_question",
    "data": {
        "entity_id": "assist_satellite.hall",
        "question_media_id": {
            "media_content_id": "/local/a.mp3",
            "media_content_type": "audio/mp3",
        },
        "preannounce": False,
    },
    "response_variable": "answer",
}


@pytest.mark.parametrize("goes_on", [False, True])
async def test_a_resume_does_not_go_past_an_unanswered_question_in_a_parallel(
    home, destination, goes_on
):
    satellite = await add(home, Satellite("assist_satellite.hall"))
    branches = [[ASK, post("answered")], [{"delay": 60}, post("beside")]]
    both = {"parallel": [{"sequence": it} for it in branches]}
    steps = both | {"continue_on_error": goes_on}, post("after")
    await labelled(home, *steps)
    await start(home)
    await let_pass(home, 10, step=2)
    await labelled(home, *steps, description="Cuts the run off")
    await let_pass(home, 120)
    assert (satellite.commands, await home.letters()) == (["ask"], [])
    done = [destination.ids(name) for name in ("answered", "beside", "after")]
    assert done == [[], ["a"], ["a"] * goes_on]


@pytest.mark.parametrize("goes_on", [False, True])
async def test_a_question_that_nobody_answers_is_asked_once(home, destination, goes_on):
    satellite = await add(home, Satellite("assist_satellite.hall"))
    await run(home, ASK | {"continue_on_error": goes_on}, post("after"))
    assert (satellite.commands, await home.letters()) == (["ask"], [])
    assert destination.ids("after") == ["a"] * goes_on


@pytest.mark.parametrize(("is_on", "percentage"), [(True, 0), (False, 0), (True, 67)])
async def test_a_fan_that_has_obeyed_in_its_own_way_is_left_alone(
    home, is_on, percentage
):
    device = await add(home, Fan("fan.hall", is_on=is_on, percentage=100))
    await run(home, do("fan.set_percentage", "fan.hall", percentage=percentage))
    assert (device.commands, await home.letters()) == ([percentage], [])


async def test_a_fan_that_reports_off_later_with_its_last_speed_is_left_alone(home):
    device = await add(home, Fan("fan.hall", is_on=True, percentage=100))
    device.obeys = False
    await labelled(home, do("fan.set_percentage", "fan.hall", percentage=0))
    await start(home)
    device.show(is_on=False)
    await let_pass(home, 120, step=20)
    assert (device.commands, await home.letters()) == ([0], [])


async def test_a_thermostat_that_rounds_down_is_left_alone(home):
    device = await add(
        home, Thermostat("climate.den", hvac_mode="heat", target_temperature=20)
    )
    device.obeys = False
    await run(home, do("climate.set_temperature", "climate.den", temperature=20.7))
    assert (device.commands, await home.letters()) == ([20.7], [])


@pytest.mark.parametrize("name", ["turn_off", "media_stop", "media_pause"])
async def test_a_television_that_is_unavailable_while_off_makes_no_noise(home, name):
    features = media_player.MediaPlayerEntityFeature
    television = Television(
        "media_player.den",
        available=False,
        supported_features=features.TURN_OFF | features.STOP | features.PAUSE,
    )
    television.async_media_stop = television.async_media_pause = (
        television.async_turn_off
    )
    await add(home, television)
    await home.jump(minutes=10)
    await labelled(home, do(f"media_player.{name}", "media_player.den"))
    await start(home)
    await let_pass(home, 20)
    assert await home.letters() == []
    television.show(available=True, state="playing")
    await let_pass(home, 120, step=20)
    assert (television.commands, await home.letters()) == ([], [])


@pytest.mark.parametrize(
    ("obeys", "after", "reasons"), [(True, ["a"], []), (False, [], ["in_doubt"])]
)
async def test_the_state_settles_a_toggle_that_times_out(
    home, destination, obeys, after, reasons
):
    bulb = await add(home, Bulb("light.den", is_on=False))
    bulb.obeys, bulb.times_out = obeys, True
    await run(home, do("light.toggle", "light.den"), post("after"))
    assert (bulb.commands, destination.ids("after")) == (["on"], after)
    assert await home.reasons() == reasons


async def test_a_member_of_a_group_of_players_that_times_out_is_told_again(home):
    player = await add(home, Television("media_player.den", state="on"))
    await add_platform(
        home, "media_player", "group", name="all", entities=[player.entity_id]
    )
    player.hang()
    await labelled(home, do("media_player.turn_off", "media_player.all"))
    await start(home)
    player.hang(hangs=False)
    await let_pass(home, 120, step=20)
    assert (player.commands, await home.letters()) == (["off"] * 2, [])
