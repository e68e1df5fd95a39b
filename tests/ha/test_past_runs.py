"""Traces of runs that have not ended."""

from dataclasses import replace
import json

import pytest

from custom_components.run_once.runs.evidence.traces import _trace, past_run
from homeassistant.components.trace.util import async_list_traces
from homeassistant.helpers.json import ExtendedJSONEncoder
from homeassistant.util import dt as dt_util
from tests.configs import on_event


@pytest.fixture
async def trace(home):
    waits = {"id": "job", "triggers": on_event("job"), "actions": [{"delay": 60}]}
    await home.configure(waits)
    home.fire("job", "a")
    await home.until(lambda: async_list_traces(home.hass, "automation", None))
    (run,) = await async_list_traces(home.hass, "automation", None)
    yield await _trace(home.hass, "automation", "job", run["run_id"])
    await home.advance(seconds=61)


async def test_a_run_that_is_under_way_has_no_end(trace):
    assert past_run(trace).end == float("inf")


async def test_a_run_that_a_shutdown_cut_short_ended_at_its_last_step(trace):
    saved = json.loads(json.dumps(trace.record, cls=ExtendedJSONEncoder))
    run = past_run(replace(trace, record=saved))
    assert run.start <= run.end <= dt_util.utcnow().timestamp()


async def test_a_trace_that_was_pushed_out_is_skipped(home):
    assert await _trace(home.hass, "automation", "job", "gone") is None
