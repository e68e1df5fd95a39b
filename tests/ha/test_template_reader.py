"""The reader finds what templates use, and takes no word of their text for code."""

import pytest

from custom_components.run_once.runs.config.template_reader import read_templates
from homeassistant.helpers import config_validation as cv

WHOLE = None


@pytest.mark.parametrize(
    ("source", "fields"),
    [
        ("New claim: claim.claimed", set()),
        ("{{ 'claim.claimed' }} claim {# claim #}", set()),
        ("{% raw %}{{ claim }}{% endraw %}", set()),
        ("{{ trigger.claim }} {{ f(claim=1) }} {{ claims }}", set()),
        ("{{ claim.", set()),
        ("{{ claim.claimed }}", {"claimed"}),
        ("{{ claim['claimed'] and claim.result.id }}", {"claimed", "result"}),
        ("{{ claim.get('key', claim.token) }}", {"key", "token"}),
        ("{{ claim.key.upper() | default(claim.attempt) }}", {"key", "attempt"}),
        ("{{ other[claim.key] }}", {"key"}),
        ("{{ claim }}", WHOLE),
        ("{{ claim[name] }}", WHOLE),
        ("{{ claim.get(name) }}", WHOLE),
        ("{{ claim.items() | list }}", WHOLE),
        ("{{ claim | attr('key') }}", WHOLE),
        ("{{ f(**claim) }}", WHOLE),
        # Aliases.
        ("{% set c = claim %}{{ c.key }}", {"key"}),
        ("{% set c = claim %}{% set d = c %}{{ d }}", WHOLE),
        ("{% set claim = claim.result %}{{ claim.id }}", {"result"}),
        ("{% if a %}{% elif b %}{% set c = claim %}{% endif %}{{ c.key }}", {"key"}),
        ("{% set c, d = claim, 1 %}{{ c.key }}", WHOLE),
        ("{% set ns = namespace() %}{% set ns.c = claim %}{{ ns.c.key }}", WHOLE),
        ("{% with c = claim %}{{ c.key }}{% endwith %}", WHOLE),
        # Names of the template's own.
        ("{% set claim = 1 %}{{ claim }}", set()),
        ("{% set claim %}{{ claim.key }}{% endset %}{{ claim }}", {"key"}),
        ("{% if a %}{% set claim = 1 %}{% endif %}{{ claim.key }}", {"key"}),
        ("{% for a, claim in b if claim %}{{ claim.id }}{% endfor %}", set()),
        ("{% for claim in claim.sleeps %}{{ claim }}{% endfor %}", {"sleeps"}),
        ("{% for claim in b %}{% else %}{{ claim.key }}{% endfor %}", {"key"}),
        ("{% for a in b %}{% set claim = a %}{% endfor %}{{ claim.key }}", {"key"}),
        ("{% for a in b %}{% do c(claim.key) %}{% break %}{% endfor %}", {"key"}),
        # Macros and custom templates.
        ("{% macro m(claim) %}{{ claim.id }}{% endmacro %}{{ m(1) }}", set()),
        ("{% macro m(a=claim.key) %}{{ claim.token }}{% endmacro %}", {"key", "token"}),
        ("{% macro m(c) %}{{ c.key }}{% endmacro %}{{ m(claim) }}", WHOLE),
        ("{% macro m() %}{{ c.key }}{% endmacro %}{% set c = claim %}{{ m() }}", WHOLE),
        ("{% call(c) m(claim.key) %}{{ claim.token }}{% endcall %}", {"key", "token"}),
        ("{% from 'a.jinja' import m %}{{ m() }}", set()),
        ("{% from 'a.jinja' import m %}{{ m(claim) }}", WHOLE),
        ("{% import 'a.jinja' as a with context %}{{ a.m() }}", WHOLE),
        ("{% include 'a.jinja' %}", WHOLE),
    ],
)
def test_the_fields_that_a_template_reads_of_a_variable(source, fields):
    use = read_templates(source)
    assert (use.fields_of("claim"), use.may_read("claim")) == (fields, fields != set())


@pytest.mark.parametrize(
    ("sources", "named"),
    [
        (["{{ claim.resumed }}"], True),
        (["{{ claim | attr('resumed') }}"], True),
        (["{{ claim }}", "{{ copy.resumed }}"], True),
        (["Presumed: {{ claim }}"], False),
        (["{{ claim.key }} {{ trigger.json.resumed }} {{ 'resumed' }}"], False),
    ],
)
def test_a_field_is_named_directly_or_through_a_copy(sources, named):
    assert read_templates(sources).names_field("claim", "resumed") is named


@pytest.mark.parametrize(
    ("source", "asks"),
    [
        ("{{ has_value('a.b') }}", True),
        ("{{ 'a.b' is has_value }}", True),
        ("{{ 'a.b' | has_value }}", True),
        ("{{ ids | select('has_value') | list }}", True),
        ("{% set known = has_value %}{{ known('a.b') }}", True),
        ("{{ is_state('a.b', 'unknown') }}", True),
        ("{% set bad = ['unavailable'] %}{{ states('a.b') in bad }}", True),
        ("{{ is_state('sensor.unknown_faces', '0') }} {# or unavailable #}", False),
        ("{{ states.sensor.unknown.state == 'on' }}", False),
    ],
)
def test_whether_a_template_asks_about_absent_entities(source, asks):
    assert read_templates(source).asks_about_absence is asks


async def test_a_configuration_reads_the_same_validated_and_as_written(hass):
    steps = [
        {"variables": {"a": ["{{ trigger.json }}"]}},
        {"action": "a.b", "data": {"{{ trigger.idx }}": "trigger.alias"}},
        {"condition": "trigger", "id": "door"},
    ]
    for config in (steps, cv.SCRIPT_SCHEMA(steps)):
        assert read_templates(config).fields_of("trigger") == {"json", "idx", "id"}
