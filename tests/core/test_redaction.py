"""Text and data that are shown keep no secret."""

import pytest

from custom_components.run_once.core.redaction import (
    Masker,
    know_secrets,
    quoted,
    redact,
)


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("at https://h.example/a?token=s now", "at https://h.example now"),
        ('calling "http://me:s@h.example:81/s"', 'calling "http://h.example:81"'),
        ("postgresql://me:p@ss@h.example/db", "postgresql://h.example"),
        ("HTTP://h.example#s and ws://[::1]/s", "HTTP://h.example and ws://[::1]"),
        ('at "http://h.example/a b&token=s": no', 'at "http://h.example": no'),
        ("a\0b \ud800", "ab ?"),
        ("x" * 600, "x" * 500),
    ],
)
def test_a_url_keeps_only_its_scheme_and_host(text, safe):
    assert redact(text) == safe


@pytest.fixture
def secrets():
    know_secrets(["on", "1", "2026", "kitchen", "pä ss/w0rd"])
    yield
    know_secrets([])


@pytest.mark.usefixtures("secrets")
@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("Wrong code 2026.", "Wrong code ***."),
        ("user kitchen, code:2026", "user ***, code:***"),
        ("xpä ss/w0rdx", "x***x"),
        ('"p\\u00e4 ss/w0rd" p%C3%A4+ss%2Fw0rd', '"***" ***'),
        ("{'password': 'a b', 'n': 1}", "{'password': '***', 'n': 1}"),
        ('{"accessToken":"a\\"b","pin": 12}', '{"accessToken":"***","pin": ***}'),
        ("api_key=abc&x=y", "api_key=***&x=y"),
        ("Authorization: Bearer abc", "Authorization: ***"),
        ("“" + "x" * 490 + "pä ss/w0rd", "“" + "x" * 490 + "***"),
    ],
)
def test_a_secret_in_a_text_is_masked(text, safe):
    assert redact(text) == safe


@pytest.mark.usefixtures("secrets")
@pytest.mark.parametrize(
    "text",
    [
        "Turn on 1 light",
        "2026-01-01 1/1/2026 12026 0.2026 a2026",
        "light.kitchen and kitchens",
        'Invalid token: expired, status code: 500, {"code": 21211}, spin=3',
    ],
)
def test_a_short_secret_leaves_other_text_alone(text):
    assert redact(text) == text


def test_data_is_masked_by_its_names_and_by_their_values():
    kept = {"status_code": 4000, "pin": None, "level": 12, "token_count": 2}
    data = {
        "code": 12,
        "users": [{"userCode": "4711"}],
        "text": "Use 4711, not 47110",
        "payload": '{"code":"1"}',
        "url": "rtsp://me:pw@camera/live",
    }
    assert Masker(data).data(data | kept) == kept | {
        "code": "***",
        "users": [{"userCode": "***"}],
        "text": "Use ***, not 47110",
        "payload": '{"code": "***"}',
        "url": "rtsp://me:***@camera/live",
    }


@pytest.mark.parametrize(
    "name", ["disarm_code", "master_code", "gate_code", "credential_data"]
)
def test_the_other_names_of_a_code_are_secret_too(name):
    assert Masker().data({name: "4711"}) == {name: "***"}
    assert redact(f"{name}=4711") == f"{name}=***"


def test_a_token_is_masked_where_an_error_is_cut_short():
    token = "abcdefghij" + "k" * 600
    assert Masker({"token": token}).text(quoted(f"Refused {token}")) == "“Refused ***”"
