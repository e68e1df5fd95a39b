"""In a house with outages, restarts and other people, a late call is still wanted.

`DIFFERENTIAL_TIMES=10` runs ten times as many seeds.
"""

from .test_differential import check, seeds
from .troubled_houses import Job, Outage, Step, TroubledHouse, generate
from .troubled_trial import troubled


@seeds(60, together=60)
async def test_no_call_is_unwanted_and_no_pair_is_left_half(tmp_path, clock, seeds):
    check(await troubled(tmp_path, clock, map(generate, seeds)))


async def test_a_pair_for_an_absent_light_is_not_replayed_by_half(tmp_path, clock):
    on, off = (Step(f"light.turn_{it}", "light.porch") for it in ("on", "off"))
    house = TroubledHouse(
        seed=0,
        devices={"light.porch": False},
        labelled=[Job("porch", 10, [on, Step(delay=150), off])],
        outages=[Outage("light.porch", 9, 300, is_away=True)],
        people=[(200, on, False)],
    )
    check(await troubled(tmp_path, clock, [house]))
