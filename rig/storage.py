"""The `.storage` folder of a Home Assistant that is past its onboarding.

Onboarding itself would cost seconds at each first start, and its last steps set up
integrations that call out.
"""

import base64
from dataclasses import dataclass
import json
from pathlib import Path
import secrets
from typing import Any

import bcrypt
import jwt

from . import LOOPBACK

_GROUPS = {"admin": "system-admin", "guest": "system-users"}
_PASSWORDS = "rig.passwords"
_FOREVER = 2**33


@dataclass(frozen=True)
class User:
    """Someone who can log in, and call the API with `token`."""

    id: str
    username: str
    password: str
    token: str


class Storage:
    """Reads and writes Home Assistant's stores while it is not running."""

    def __init__(self, config_dir: Path) -> None:
        """Onboard, unless the folder has been used before."""
        self._folder = config_dir / ".storage"
        self._folder.mkdir(parents=True, exist_ok=True)
        if not (self._folder / _PASSWORDS).exists():
            self._onboard()

    def read(self, key: str) -> Any:
        """Return a store's data."""
        return json.loads((self._folder / key).read_bytes())["data"]

    def backlog(self) -> dict[str, Any]:
        """Return the entries that wait in Run Once's backlog, by their names."""
        return self._logged("run_once.backlog")

    def triggers(self) -> dict[str, Any]:
        """Return what Run Once's triggers remember, by name."""
        return self._logged("run_once.triggers")

    def _logged(self, key: str) -> dict[str, Any]:
        file = self._folder / key
        # The first line is a header, and the last is empty or still being written.
        lines = file.read_text().split("\n")[1:-1] if file.exists() else []
        return {name: it for name, it in dict(map(json.loads, lines)).items() if it}

    def write(self, key: str, data: object, version: int = 1, minor: int = 1) -> None:
        """Replace a store."""
        store = {"version": version, "minor_version": minor, "key": key, "data": data}
        (self._folder / key).write_text(json.dumps(store))

    def user(self, username: str) -> User:
        """Return `admin` or `guest`, with a token that no shifted clock can spoil."""
        token = next(
            token
            for token in self.read("auth")["refresh_tokens"]
            if token["id"] == username
        )
        claims = {"iss": token["id"], "iat": 0, "exp": _FOREVER}
        return User(
            id=token["user_id"],
            username=username,
            password=self.read(_PASSWORDS)[username],
            token=jwt.encode(claims, token["jwt_key"], algorithm="HS256"),
        )

    def listen_on(self, port: int) -> None:
        """Bind to loopback. In YAML this would be a trial, undone after 5 minutes."""
        stable = {
            "server_host": [LOOPBACK],
            "server_port": port,
            "cors_allowed_origins": [],
            "ip_ban_enabled": False,
            "login_attempts_threshold": -1,
            "ssl_profile": "modern_v6",
            "ssl_peer_certificate_remote": False,
            "use_x_frame_options": True,
            "created_at": "2026-01-01T00:00:00+00:00",
            "error": None,
            "error_message": None,
        }
        data = {"stable": stable, "pending": None, "yaml_migration_done": True}
        self.write("http", data, version=3, minor=2)

    def _onboard(self) -> None:
        steps = ["user", "core_config", "analytics", "integration"]
        self.write("onboarding", {"done": steps}, version=4)
        # Leaves mDNS, which every HTTP client of Home Assistant sets up, no interface.
        self.write("core.network", {"configured_adapters": ["lo", "lo0"]})
        self.write("core.config_entries", {"entries": [_disabled("marketplace")]})
        self._add_users()

    def _add_users(self) -> None:
        passwords = {name: secrets.token_hex(6) for name in _GROUPS}
        ids = {name: secrets.token_hex(16) for name in _GROUPS}
        self.write(
            "auth",
            {
                "groups": [{"id": group} for group in _GROUPS.values()],
                "users": [_user(name, ids[name]) for name in ids],
                "credentials": [_credential(name, ids[name]) for name in ids],
                "refresh_tokens": [_refresh_token(name, ids[name]) for name in ids],
            },
        )
        logins = [_login(name, password) for name, password in passwords.items()]
        self.write("auth_provider.homeassistant", {"users": logins})
        self.write(_PASSWORDS, passwords)


def _disabled(domain: str) -> dict[str, object]:
    return {
        "entry_id": secrets.token_hex(16),
        "domain": domain,
        "title": domain.title(),
        "version": 1,
        "source": "system",
        "data": {},
        "disabled_by": "user",
    }


def _user(name: str, user_id: str) -> dict[str, object]:
    return {
        "id": user_id,
        "name": name.title(),
        "group_ids": [_GROUPS[name]],
        "is_owner": name == "admin",
        "is_active": True,
        "system_generated": False,
    }


def _credential(name: str, user_id: str) -> dict[str, object]:
    return {
        "id": name,
        "user_id": user_id,
        "auth_provider_type": "homeassistant",
        "auth_provider_id": None,
        "data": {"username": name},
    }


def _refresh_token(name: str, user_id: str) -> dict[str, object]:
    return {
        "id": name,
        "user_id": user_id,
        "client_id": None,
        "client_name": "Rig",
        "token_type": "long_lived_access_token",
        "created_at": "2026-01-01T00:00:00+00:00",
        "access_token_expiration": _FOREVER,
        "token": secrets.token_hex(64),
        "jwt_key": secrets.token_hex(64),
    }


def _login(name: str, password: str) -> dict[str, object]:
    hashed = bcrypt.hashpw(password.encode(), bcrypt.gensalt(rounds=4))
    return {"username": name, "password": base64.b64encode(hashed).decode()}
