"""Every YAML example in the manual loads, and every link to it leads somewhere."""

import re

import pytest

from custom_components.run_once.actions import ACTIONS
from custom_components.run_once.core.model.history import Why
from custom_components.run_once.core.model.messages import Outcome
from custom_components.run_once.core.model.records import Reason
from custom_components.run_once.core.watching.findings import NextAction
from custom_components.run_once.core.watching.summary import DiagnosedCause
from custom_components.run_once.sources.webhooks.senders import SENDERS
from homeassistant.components.automation.config import async_validate_config_item
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.script import async_validate_actions_config
from rig import CHECKOUT
from tests.manual import EXAMPLES, PAGES, printed

BLUEPRINTS = CHECKOUT / "blueprints/automation"
TARGET_FIELDS = {str(it) for it in cv.ENTITY_SERVICE_FIELDS}
PRODUCT = [
    "blueprints",
    "custom_components",
    "frontend/src",
    "strings",
    "rig",
    "scripts",
]


def mappings(node):
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for item in node:
            yield from mappings(item)


async def test_every_example_loads(home):
    """They are not run, since they name hosts and folders that are not ours."""
    for name, example in EXAMPLES.items():
        if "action" in example:
            await async_validate_actions_config(home.hass, cv.SCRIPT_SCHEMA([example]))
        elif "type" in example:
            # A test with a browser puts that one on a dashboard.
            assert example == printed("card_1")
        elif "alias" in example:
            await async_validate_config_item(home.hass, name, example)
        else:
            assert example.keys() == {"automation"}, name
            for automation in example["automation"]:
                await async_validate_config_item(home.hass, name, automation)


def test_every_example_gives_only_fields_that_its_action_has():
    offered = {f"run_once.{it.name}": set(it.schema.schema) for it in ACTIONS}
    for step in mappings([*EXAMPLES.values()]):
        if str(step.get("action")).startswith("run_once."):
            assert set(step.get("data", ())) <= offered[step["action"]]


def test_every_example_gives_only_inputs_that_its_blueprint_has():
    for use in mappings([*EXAMPLES.values()]):
        if use := use.get("use_blueprint"):
            text = (BLUEPRINTS / use["path"]).read_text()
            assert set(use["input"]) <= set(re.findall(r"!input (\w+)", text))


def test_every_blueprint_and_action_is_named():
    text = "".join(page.read_text() for page in PAGES)
    names = [path.stem for path in BLUEPRINTS.rglob("*.yaml")]
    names += [action.name for action in ACTIONS]
    assert [it for it in names if not re.search(rf"[`./]{it}[`.\n]", text)] == []


def test_every_setting_outcome_and_cause_is_named():
    text = "".join(page.read_text() for page in PAGES)
    [protect] = [it for it in ACTIONS if it.name == "protect"]
    names = {str(it) for it in protect.schema.schema} - TARGET_FIELDS
    names |= {*Outcome, *Reason, *Why, *DiagnosedCause, *NextAction}
    assert [it for it in names if f"`{it}`" not in text] == []


def test_every_known_sender_is_named():
    text = (CHECKOUT / "docs/webhooks.md").read_text()
    assert [it.name for it in SENDERS if it.name not in text] == []


def leads_somewhere(file, anchor):
    if not (anchor and file.exists()):
        return file.exists()
    headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
    slugs = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
    return slugs.count(anchor) == 1


@pytest.mark.parametrize(
    "page", [*PAGES, CHECKOUT / "CHANGELOG.md"], ids=lambda page: page.name
)
def test_links_lead_to_pages_and_headings_that_exist(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text())
    assert [
        (target, anchor)
        for target, anchor in links
        if not leads_somewhere(page.parent / target if target else page, anchor)
    ] == []


def test_the_product_names_only_pages_and_headings_that_exist():
    files = [it for folder in PRODUCT for it in (CHECKOUT / folder).rglob("*")]
    text = "\n".join(
        file.read_text(errors="ignore")
        for file in files
        if file.is_file() and file.suffix != ".pyc"
    )
    links = re.findall(r"\b(docs/[\w/-]+\.md|README\.md)#?([\w-]*)", text)
    assert [it for it in links if not leads_somewhere(CHECKOUT / it[0], it[1])] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text()
    pages = [str(page.relative_to(CHECKOUT)) for page in PAGES[1:]]
    assert [page for page in pages if f"]({page}" not in readme] == []
