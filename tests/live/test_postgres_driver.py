"""A Home Assistant without the PostgreSQL driver installs it when it is needed."""

from importlib.metadata import distributions
import shlex
import shutil
import subprocess
import zipfile

import pytest

from rig import VENVS
from rig.waiting import until
from tests.configs import guard, rest_commands

FLOWS = "/api/config/config_entries/flow"
PACKAGES = "lib/python3.??/site-packages"

# Turns Home Assistant's installer on, with no source but the folder `wheels`. The
# skipped packages are for two-factor login, and the live environment lacks them.
LAUNCHER = """#!/bin/sh
unset UV_PYTHON UV_SYSTEM_PYTHON
export VIRTUAL_ENV={venv}
export UV_OFFLINE=1 UV_NO_CACHE=1 UV_FIND_LINKS="$VIRTUAL_ENV/wheels"
for word; do
  shift
  [ "$word" = --skip-pip ] && word=--skip-pip-packages=pyotp,PyQRCode
  set -- "$@" "$word"
done
exec "$VIRTUAL_ENV/bin/python3" "$@"
"""


@pytest.fixture
def venv(tmp_path):
    """Make an environment that borrows all of the live one but the driver."""
    live, venv, borrowed = VENVS / "live", tmp_path / "venv", tmp_path / "borrowed"
    subprocess.run(
        [live / "bin/python", "-m", "venv", "--without-pip", venv], check=True
    )
    # The links are outside the environment, so the installer removes nothing by them.
    borrowed.mkdir()
    for package in live.glob(f"{PACKAGES}/*"):
        if not package.name.startswith("psycopg"):
            (borrowed / package.name).symlink_to(package)
    (next(venv.glob(PACKAGES)) / "borrowed.pth").write_text(str(borrowed))
    (venv / "wheels").mkdir()
    (venv / "bin/uv").symlink_to(live / "bin/uv")
    for name in ("python", "python3"):
        (venv / "bin" / name).unlink()
    (venv / "bin/python3").symlink_to((live / "bin/python").resolve())
    (venv / "bin/python").write_text(LAUNCHER.format(venv=shlex.quote(str(venv))))
    (venv / "bin/python").chmod(0o755)
    return venv


def offer_the_driver(venv):
    """Pack the live environment's driver into wheels again."""
    packages = [str(next((VENVS / "live").glob(PACKAGES)))]
    for name in ("psycopg", "psycopg_binary"):
        (package,) = distributions(name=name, path=packages)
        wheel = venv / "wheels" / f"{name}-{package.version}-py3-none-any.whl"
        with zipfile.ZipFile(wheel, "w") as archive:
            for file in package.files:
                archive.write(file.locate(), file)


def driver(venv):
    return list(venv.glob(f"{PACKAGES}/psycopg*"))


def test_the_driver_is_installed_at_set_up_and_again_after_an_update(
    make_hass, venv, postgres, destination
):
    config = {"rest_command": rest_commands(destination, 60)}
    hass = make_hass(config, entry=False, environment=str(venv), warm=False)
    answer = {"database_url": postgres.new_database()}
    form = f"{FLOWS}/{hass.post(FLOWS, {'handler': 'run_once'}).json['flow_id']}"

    assert hass.post(form, answer).json["errors"] == {"database_url": "no_driver"}
    assert not driver(venv)

    offer_the_driver(venv)
    assert hass.post(form, answer).json["type"] == "create_entry"
    assert driver(venv)
    hass.set_automations([guard("driver")])
    hass.fire_many("driver", [{"id": "a"}])
    wait_until_done(postgres, answer["database_url"], 1)

    # An update of Home Assistant brings a new environment.
    hass.stop()
    for folder in driver(venv):
        shutil.rmtree(folder)
    hass.start()
    hass.fire_many("driver", [{"id": "a"}, {"id": "b"}])
    wait_until_done(postgres, answer["database_url"], 2)
    assert destination.ids("driver") == ["a", "b"]


def wait_until_done(postgres, url, count):
    query = "SELECT count(*) FROM run_once_operations WHERE state = 'done'"
    until(lambda: postgres.execute(query, url) == [(count,)])
