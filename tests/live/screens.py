"""What the tests of the panel and the card share.

A page's parts come one by one, and each pushes the others aside. So `go` and `follow`
return only when all have come. Names match whole, or by an anchored pattern: a part of
a name may match a second element as soon as a live update has come.
"""

from contextlib import closing, contextmanager
from functools import partial
import re
import sqlite3

from playwright.sync_api import expect
import pytest

from rig.behaviours import OK, status
from rig.browser import chromium, navigate, visit, wait_for_answers
from rig.waiting import until

from .asking import deliver

MARKUP = "<img src=x onerror='window.ran=1'><b>bold</b>"

_MISFITS = """root => {
    const within = (node) => [...node.querySelectorAll("*")].flatMap(
        (it) => [it, ...(it.shadowRoot ? within(it.shadowRoot) : [])]
    );
    const cut = (it) => it.scrollWidth > it.clientWidth + 1 && it.clientWidth > 1;
    const spills = (it) => it.getBoundingClientRect().right > innerWidth || cut(it);
    const isBroken = ([node, word]) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return new Set([...range.getClientRects()].map((it) => it.top)).size > 1;
    };
    // Words of a language. An id or an address may be longer than any line.
    const words = /(?<=^|\\s)[¿“(]?\\p{L}{2,20}(?=[.,:;?”)]?(\\s|$))/gu;
    const broken = (it) => [...it.childNodes]
        .filter((node) => node instanceof Text)
        .flatMap((node) => [...node.data.matchAll(words)].map((word) => [node, word]))
        .filter(isBroken)
        .map(([, word]) => word[0]);
    const text = within(root.shadowRoot).filter((it) => !it.matches("input, nav *"));
    return [
        ...text.filter(spills).map((it) => it.outerHTML.slice(0, 200)),
        ...text.flatMap(broken),
    ];
}"""


@pytest.fixture(scope="module", name="browser")
def browser_fixture():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module", name="page")
def page_fixture(hass, browser):
    """Serve a whole file, since Home Assistant's frontend takes seconds to load."""
    with visit(browser, hass, "/run-once") as opened:
        loaded(opened)
        yield opened


@pytest.fixture(name="go")
def go_fixture(page):
    return partial(open_afresh, page)


@pytest.fixture(name="fail")
def fail_fixture(hass, destination):
    """Make a letter for each id, and then mend the destination."""

    def fail(name, *ids, how=None, **data):
        destination.behave(name, how or status(400))
        for id_ in ids:
            deliver(hass, name, id_, **data)
        destination.behave(name, OK)

    return fail


def loaded(page):
    """Return the panel, once its page has all its data."""
    panel = page.locator("run-once-panel")
    expect(panel.locator("main > .page > :not(div)")).to_be_attached()
    wait_for_answers(page)
    return panel


def leave(page, path):
    """Go to any path by way of a page that loads nothing, so that none is reused."""
    navigate(page, "/run-once/breakers/elsewhere")
    expect(page.locator("run-once-breakers")).to_be_attached()
    navigate(page, path)


def open_afresh(page, path=""):
    """Open an address of the panel with nothing left of the page before."""
    leave(page, f"/run-once/{path}")
    return loaded(page)


def follow(control):
    """Click what leads to another address of the panel, and return the panel."""
    page = control.page
    before = page.evaluate("location.href")
    control.click()
    expect(page).not_to_have_url(before)
    return loaded(page)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def field(within, label):
    return within.get_by_label(label, exact=True)


def tab(panel, name):
    """Find a tab by its title, since its name has a count that comes and goes."""
    return panel.get_by_role("navigation").get_by_title(name, exact=True)


def having(part):
    """Return a pattern for a name that has these words first, or as a detail."""
    # Playwright ends a pattern at a slash.
    words = re.escape(part).replace("/", r"\/")
    return re.compile(rf"(^|· ){words}( |$)")


def row(panel, part):
    return link(panel.get_by_role("main").get_by_role("listitem"), having(part))


def moments(panel):
    return panel.get_by_role("region", name="Timeline").get_by_role("listitem")


def in_order(*texts):
    return re.compile(".*".join(map(re.escape, texts)), re.DOTALL)


def expect_to_fit_phones(panel):
    """Expect no element to be cut off or to spill over, and no word to be broken."""
    for width in (360, 320):
        panel.page.set_viewport_size({"width": width, "height": 700})
        # Home Assistant takes its sidebar away some frames later.
        until(
            lambda: not panel.evaluate(_MISFITS), seen=lambda: panel.evaluate(_MISFITS)
        )


def answer(panel, name):
    button(panel.get_by_role("alertdialog"), name).click()


def wait_for_saved_automation(page):
    """Wait for the editor to move to a new automation's address, as it does last."""
    expect(page).to_have_url(re.compile(r"/config/automation/edit/\d+$"))


def protection(hass, name):
    command = {"type": "config/entity_registry/get", "entity_id": f"automation.{name}"}
    entry = hass.ws(command)
    return entry["labels"] == ["run_once"], entry["options"].get("run_once")


@contextmanager
def database(hass):
    connection = sqlite3.connect(hass.config_dir / ".storage/run_once.db", timeout=30)
    connection.row_factory = sqlite3.Row
    with closing(connection), connection:
        yield connection


def copy_rows(hass, table, key, count):
    """Copy the row of a key under later keys, since real runs would take minutes."""
    with database(hass) as connection:
        query = f"SELECT * FROM run_once_{table} WHERE words LIKE ?"
        row = dict(connection.execute(query, [f"%{key}%"]).fetchone())
        time = "at" if "at" in row else "created_at"

        def copy(number):
            def rename(text):
                return text.replace(key, f"copy-{number}").replace(
                    row["id"], f"{row['id']}{number}"
                )

            renamed = {name: rename(row[name]) for name in ("id", "words", "body")}
            later = row[time] + (number + 1) / 1e6
            return row | renamed | {"operation_id": None, time: later}

        values = ", ".join(f":{name}" for name in row)
        connection.executemany(
            f"INSERT INTO run_once_{table} VALUES ({values})", map(copy, range(count))
        )
