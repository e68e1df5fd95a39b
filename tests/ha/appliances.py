"""A house of real entities, which note their commands and can be made to fail."""

import pytest

from homeassistant.components import (
    alarm_control_panel as alarm,
    climate,
    cover,
    light,
    lock,
    media_player,
    siren,
    switch,
    valve,
)
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.setup import async_setup_component
from tests.configs import plain

from .test_label import protect


class Appliance(Entity):
    _attr_should_poll = False
    # Whether a command changes the state, and whether the command then raises.
    obeys, times_out = True, False

    def __init__(self, entity_id, **values):
        self.entity_id = self._attr_unique_id = entity_id
        self.commands = []
        self._set(values)

    def _set(self, values):
        for name, value in values.items():
            setattr(self, f"_attr_{name}", value)

    def show(self, **values):
        """Change with no command, as at a wall switch."""
        self._set(values)
        self.async_write_ha_state()

    def hang(self, *, hangs=True):
        self.obeys, self.times_out = not hangs, hangs

    def take(self, name, **values):
        self.commands.append(name)
        if self.obeys:
            self.show(**values)
        if self.times_out:
            raise HomeAssistantError("The device did not respond") from TimeoutError()


class OnOff(Appliance):
    async def async_turn_on(self, **_):
        self.take("on", is_on=True)

    async def async_turn_off(self, **_):
        self.take("off", is_on=False)


class Bulb(OnOff, light.LightEntity):
    _attr_color_mode = light.ColorMode.ONOFF
    _attr_supported_color_modes = frozenset({light.ColorMode.ONOFF})


class Relay(OnOff, switch.SwitchEntity):
    pass


class Chime(OnOff, siren.SirenEntity):
    _attr_supported_features = (
        siren.SirenEntityFeature.TURN_ON | siren.SirenEntityFeature.TURN_OFF
    )


class Lock(Appliance, lock.LockEntity):
    async def async_lock(self, **_):
        self.take("lock", is_locked=True)

    async def async_unlock(self, **_):
        self.take("unlock", is_locked=False)


class Cover(Appliance, cover.CoverEntity):
    async def async_open_cover(self, **_):
        self.take("open", is_closed=False)

    async def async_close_cover(self, **_):
        self.take("close", is_closed=True)


class Valve(Appliance, valve.ValveEntity):
    _attr_reports_position = False
    _attr_supported_features = (
        valve.ValveEntityFeature.OPEN | valve.ValveEntityFeature.CLOSE
    )

    async def async_open_valve(self):
        self.take("open", is_closed=False)

    async def async_close_valve(self):
        self.take("close", is_closed=True)


class Panel(Appliance, alarm.AlarmControlPanelEntity):
    _attr_code_arm_required = False
    _attr_supported_features = alarm.AlarmControlPanelEntityFeature.ARM_AWAY

    async def async_alarm_arm_away(self, code=None):
        self.take("arm", alarm_state="armed_away")

    async def async_alarm_disarm(self, code=None):
        self.take("disarm", alarm_state="disarmed")


class Television(Appliance, media_player.MediaPlayerEntity):
    _attr_supported_features = media_player.MediaPlayerEntityFeature.TURN_OFF

    async def async_turn_off(self):
        self.take("off", state="off")


class Thermostat(Appliance, climate.ClimateEntity):
    """Has a temperature for each mode, as many do."""

    _attr_temperature_unit = "°C"
    _attr_hvac_modes = ("off", "heat")
    _attr_supported_features = climate.ClimateEntityFeature.TARGET_TEMPERATURE

    async def async_set_hvac_mode(self, hvac_mode):
        usual = 18 if hvac_mode == "heat" else 7
        self.take(str(hvac_mode), hvac_mode=hvac_mode, target_temperature=usual)

    async def async_set_temperature(self, temperature, **_):
        self.take(temperature, target_temperature=temperature)


@pytest.fixture
async def house(home):
    """Return the entities by their ids."""
    entities = [
        *(Bulb(f"light.{name}", is_on=False) for name in ("hall", "porch")),
        *(Relay(f"switch.{name}", is_on=False) for name in ("pump", "heater")),
        Chime("siren.chime", is_on=False),
        Lock("lock.front", is_locked=True),
        Cover("cover.garage", is_closed=True, device_class="garage"),
        Cover("cover.blind", is_closed=True, device_class="blind"),
        Valve("valve.main", is_closed=False),
        Panel("alarm_control_panel.house", alarm_state="disarmed"),
        Television("media_player.tv", state="on"),
        Thermostat("climate.hall", hvac_mode="off", target_temperature=7),
    ]
    for entity in entities:
        domain = entity.entity_id.partition(".")[0]
        assert await async_setup_component(home.hass, domain, {})
        await home.hass.data[DATA_INSTANCES][domain].async_add_entities([entity])
    await home.finish()
    return {entity.entity_id: entity for entity in entities}


def do(action, *entity_ids, **data):
    return {"action": action, "target": {"entity_id": list(entity_ids)}, "data": data}


async def labelled(home, *steps, settings=None, others=(), **more):
    await home.configure(plain("job", *steps, **more), *others)
    await protect(home, **settings or {})


async def let_pass(home, seconds, step=10):
    """Move the clock in steps. A run may be asleep."""
    for _ in range(seconds // step):
        await home.jump(seconds=step)
    await home.clock.rest()


async def start(home, event="job"):
    home.fire(event, "a")
    await home.clock.rest()


async def become(home, entity_id, state, **attributes):
    home.hass.states.async_set(entity_id, state, attributes)
    await home.clock.rest()


async def come_back(home, entity, **values):
    """Let an entity return, with enough time for a command and for a second."""
    entity.show(available=True, **values)
    await let_pass(home, 2, step=1)
    await let_pass(home, 120, step=40)
