"""What the tests of the panel and the card share."""

from contextlib import closing, contextmanager
import sqlite3

from playwright.sync_api import expect
import pytest

from rig.behaviours import OK, status
from rig.browser import chromium, navigate, visit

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
        opened.locator("run-once-panel").wait_for()
        yield opened


@pytest.fixture(name="fail")
def fail_fixture(hass, destination):
    """Make a letter for each id, and then mend the destination."""

    def fail(name, *ids, how=None, **data):
        destination.behave(name, how or status(400))
        for id_ in ids:
            deliver(hass, name, id_, **data)
        destination.behave(name, OK)

    return fail


def open_afresh(page, path):
    """Open an address of the panel with nothing left of the page before."""
    panel = page.locator("run-once-panel")
    navigate(page, "/run-once/breakers/elsewhere")
    expect(panel.locator("run-once-breakers")).to_be_attached()
    navigate(page, f"/run-once/{path}")
    return panel


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name)


def misfits(panel):
    """Return the elements that are cut off or spill over, and the broken words."""
    return panel.evaluate(_MISFITS)


def answer(panel, name):
    button(panel.get_by_role("alertdialog"), name).click()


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
