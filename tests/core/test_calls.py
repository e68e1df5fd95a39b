"""From the evidence about a step to done, clean or in doubt."""

import pytest

from custom_components.run_once.core.catalog.calls import (
    Call,
    Covers,
    Evidence,
    Problem,
    Target,
    judge_call,
)
from custom_components.run_once.core.catalog.kinds import Kind
from custom_components.run_once.core.catalog.retry_after import retry_after
from custom_components.run_once.core.model.failures import Cause, Doubt, Failure

REFUSAL = Problem(Failure("refused", Cause.OUTAGE, retry_after=5))
TIMEOUT = Problem(Failure("timeout", Cause.OUTAGE, Doubt.UNCERTAIN))
INVALID = Problem(Failure("invalid", Cause.MISTAKE), Covers.INPUT)
UNSUPPORTED = Problem(Failure("unsupported", Cause.MISTAKE), Covers.CALL)


def call(*problems, kind=Kind.ONCE, **fields):
    return Call("acme.go", {}, kind, problems=list(problems), **fields)


def targets(*reached):
    return [
        Target(f"light.{number}", "acme.go", {}, Kind.ONCE, None, None, it)
        for number, it in enumerate(reached)
    ]


def judge(*calls):
    return judge_call(Evidence(Kind.ONCE, list(calls)))


@pytest.mark.parametrize(
    ("seen", "doubt"),
    [
        (call(REFUSAL, one_request=True), Doubt.NONE),
        (call(REFUSAL), Doubt.UNCERTAIN),
        (call(TIMEOUT, one_request=True), Doubt.UNCERTAIN),
        (call(REFUSAL, TIMEOUT, one_request=True), Doubt.UNCERTAIN),
        (call(REFUSAL, one_request=True, targets=targets(True, True)), Doubt.PARTIAL),
        (call(TIMEOUT, targets=targets(False)), Doubt.NONE),
        (call(INVALID), Doubt.NONE),
        (call(INVALID, instant=False), Doubt.UNCERTAIN),
        (call(INVALID, targets=targets(True, True)), Doubt.PARTIAL),
        (call(UNSUPPORTED, targets=targets(True, True)), Doubt.NONE),
        (call(unreachable=["attic"]), Doubt.NONE),
        (call(unreachable=["attic"], targets=targets(True)), Doubt.PARTIAL),
    ],
)
def test_clean_needs_proof(seen, doubt):
    assert judge(seen).failure.doubt is doubt


def test_a_missed_entity_is_no_failure():
    result = judge(call(targets=targets(True, False)))
    assert result.failure is None
    assert [target.reached for target in result.targets] == [True, False]


@pytest.mark.parametrize(
    ("only_forwards", "members", "doubt"),
    [
        (True, [[REFUSAL], [REFUSAL]], Doubt.NONE),
        (True, [[REFUSAL], []], Doubt.PARTIAL),
        (True, [[TIMEOUT]], Doubt.UNCERTAIN),
        (True, [[TIMEOUT], [TIMEOUT]], Doubt.PARTIAL),
        (False, [[REFUSAL]], Doubt.UNCERTAIN),
    ],
)
def test_calls_made_in_turn_are_clean_only_all_together(only_forwards, members, doubt):
    outer = call(only_forwards=only_forwards)
    inner = [call(*problems, one_request=True, parent=outer) for problems in members]
    assert judge(outer, *inner).failure.doubt is doubt


def test_a_read_on_the_way_makes_no_doubt():
    outer = call(only_forwards=True)
    read = call(kind=Kind.READ, parent=outer)
    failure = judge(outer, read, call(REFUSAL, one_request=True, parent=outer)).failure
    assert (failure.doubt, failure.retry_after) == (Doubt.NONE, 5)


@pytest.mark.parametrize(
    ("own", "only_forwards", "inner", "kind"),
    [
        (Kind.ONCE, True, Kind.SETTING, Kind.SETTING),
        (Kind.ONCE, False, Kind.SETTING, Kind.ONCE),
        (Kind.SETTING, False, Kind.ONCE, Kind.ONCE),
    ],
)
def test_a_step_is_of_the_strictest_kind_that_it_calls(own, only_forwards, inner, kind):
    outer = call(kind=own, only_forwards=only_forwards)
    assert judge(outer, call(kind=inner, parent=outer)).kind is kind


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("5", 5),
        ("Thu, 01 Jan 1970 00:01:45 GMT", 5),
        ("Thursday, 01-Jan-70 00:01:45 GMT", 5),
        ("Thu Jan  1 00:01:45 1970", 5),
        ("Thu, 01 Jan 1970 00:00:00 GMT", 0),
        *((bad, 0) for bad in (None, "", "soon", "-3", "nan", "inf")),
    ],
)
def test_retry_after_has_four_forms(header, seconds):
    assert retry_after(header, now=100) == seconds
