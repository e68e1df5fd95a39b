"""Fixtures that start real processes, and end them."""

from contextlib import ExitStack, contextmanager

import pytest

from rig.destination import Destination
from rig.hass import Hass
from rig.postgres import Postgres
from rig.warm import WarmHass

LOG_TAIL = 20_000
# Files that mostly compute alternate with files that mostly wait.
LONGEST = (
    *("chaos", "imports", "panel", "real_actions", "outages", "install", "version_2"),
    *("silence", "shared", "recovery", "webhook_senders", "triggers", "house_page"),
    *("store_trouble", "history_screens", "webhook_relay", "version_1", "jobs"),
    *("steering", "real_triggers", "editor", "card", "store", "settings_pages"),
)

# Each open instance, with how much it had logged before the present test.
instances: dict[Hass, int] = {}


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Start the longest files first, so that no worker is left alone at the end."""
    places = {f"test_{name}": place for place, name in enumerate(LONGEST)}
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


def pytest_runtest_setup(item):
    if item.config.pluginmanager.has_plugin("homeassistant"):
        pytest.fail(
            "Run live tests with scripts/test, or with -p no:homeassistant",
            pytrace=False,
        )
    for hass in instances:
        instances[hass] = len(hass.log())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Show what Home Assistant logged during a test that failed."""
    report = yield
    if report.failed:
        for hass, start in instances.items():
            log = hass.log()[start:][-LOG_TAIL:]
            report.sections.append((f"Home Assistant in {hass.config_dir}", log))
    return report


@contextmanager
def hass_factory(tmp_path_factory):
    with ExitStack() as stack:

        def make(config=None, *, start=True, config_dir=None, warm=True, **options):
            folder = config_dir or tmp_path_factory.mktemp("hass")
            hass = (WarmHass if warm else Hass)(folder, config, **options)
            instances[hass] = 0
            stack.callback(instances.pop, hass)
            stack.callback(hass.close)
            return hass.start() if start else hass

        yield make


@pytest.fixture
def make_hass(tmp_path_factory):
    """Make instances that last for one test. Takes `Hass`'s options.

    With `warm=False` an instance makes its own imports, which takes seconds.
    """
    with hass_factory(tmp_path_factory) as make:
        yield make


@pytest.fixture(scope="module")
def make_shared_hass(tmp_path_factory):
    """Make instances that last for a whole file."""
    with hass_factory(tmp_path_factory) as make:
        yield make


@pytest.fixture(scope="module")
def destination():
    """Serve a whole file. Tests keep apart by using different names."""
    with Destination() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    """Serve the whole run. A test that stops it starts it again."""
    with Postgres(fsync=False) as server:
        yield server
