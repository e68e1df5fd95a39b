"""A TLS connection that fails is refused, with its cause and its cure."""

import pytest

from homeassistant.helpers.translation import async_get_translations
from rig import LOOPBACK
from tests.tls import require_tls

from .databases import reconfigure, serve_postgres


@pytest.fixture(scope="module")
def postgres():
    """Start a server for this file alone, which changes its settings."""
    yield from serve_postgres()


@pytest.fixture(scope="module")
def folder(postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("authorities")
    (folder / "text.crt").write_text("This is no certificate.")
    require_tls(postgres, folder)
    return folder


async def assert_told(home, url, english, spanish):
    form = await reconfigure(home, url)
    key = f"component.run_once.config.error.{form['errors']['database_url']}"
    for language, cure in {"en": english, "es": spanish}.items():
        texts = await async_get_translations(
            home.hass, language, "config", ["run_once"]
        )
        assert cure in texts[key].format(**form["description_placeholders"])
    return form


@pytest.mark.parametrize(
    ("host", "files", "english", "spanish"),
    [
        (LOOPBACK, {"sslrootcert": "wrong.crt"}, "Renew it", "Renuévalo"),
        (LOOPBACK, {"sslrootcert": "missing.crt"}, "full path", "ruta completa"),
        (LOOPBACK, {"sslrootcert": "text.crt"}, "full path", "ruta completa"),
        ("localhost", {}, "use a host name", "Usa en la URL un nombre"),
        (LOOPBACK, {"sslcert": "text.crt"}, "Set sslcert", "Indica en sslcert"),
        (
            LOOPBACK,
            {"sslcert": "right.crt", "sslkey": "missing.key"},
            "Set sslcert",
            "Indica en sslcert",
        ),
    ],
)
async def test_a_bad_certificate_is_refused_with_the_cure(
    home, postgres, folder, caplog, host, files, english, spanish
):
    url = postgres.new_database().replace(LOOPBACK, host) + "?sslmode=verify-full"
    for option, name in ({"sslrootcert": "right.crt"} | files).items():
        url += f"&{option}={folder / name}"
    form = await assert_told(home, url, english, spanish)
    assert postgres.password not in str(form) + caplog.text


async def test_a_server_without_tls_is_refused_with_the_cure(home, one_postgres):
    url = f"{one_postgres.new_database()}?sslmode=require"
    await assert_told(home, url, "Switch on ssl", "Activa ssl")
