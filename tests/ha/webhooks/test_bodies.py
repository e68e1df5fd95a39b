"""A body gives the same event however its sender writes it."""

import json

import pytest

from custom_components.run_once.runs.gate import snapshot
from custom_components.run_once.sources.webhooks.body import BadBodyError, read_body

EVENT = {"id": "é 1", "channel": "c"}
TEXT = json.dumps(EVENT, ensure_ascii=False)
JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
MULTIPART = 'multipart/form-data; boundary="b"'


def part(name, value, more=""):
    head = f'--b\r\nContent-Disposition: form-data; name="{name}"{more}\r\n\r\n'
    return head.encode() + value + b"\r\n"


def nested(depth):
    head = 'Content-Type: multipart/mixed; boundary="{0}"\r\n\r\n--{0}\r\n'
    return b"--b\r\n" + "".join(map(head.format, range(depth))).encode()


@pytest.mark.parametrize(
    ("raw", "content_type"),
    [
        (TEXT.encode(), "Application/JSON; Charset=UTF-8"),
        (TEXT.encode(), "application/cloudevents+json"),
        (TEXT.encode(), "text/plain;charset=UTF-8"),
        (TEXT.encode(), FORM),
        (TEXT.encode(), None),
        (TEXT.encode("utf-8-sig"), JSON),
        (TEXT.encode("utf-8-sig"), "text/plain"),
        (TEXT.encode("utf-16"), JSON),
        (TEXT.encode("latin-1"), f"{JSON}; charset=ISO-8859-1"),
        (json.dumps(EVENT, indent=2, sort_keys=True).encode() + b"\r\n", JSON),
    ],
)
def test_json_is_the_same_however_it_is_written(raw, content_type):
    body = read_body(raw, content_type)
    assert (body.variables, body.exact("id")) == ({"json": EVENT}, "é 1")
    assert body.digest == read_body(TEXT.encode(), JSON).digest


@pytest.mark.parametrize(
    ("raw", "content_type"),
    [
        (b"channel=c&id=%c3%a9%201 \r\n", FORM),
        ("id=é 1&channel=c".encode("utf-8-sig"), FORM),
        (b"id=%E9+1&channel=c", f"{FORM}; charset=windows-1252"),
        (part("id", "é 1".encode()) + part("channel", b"c") + b"--b--", MULTIPART),
    ],
)
def test_a_form_is_the_same_however_it_is_written(raw, content_type):
    body = read_body(raw, content_type)
    assert (dict(body.variables["data"]), body.exact("id")) == (EVENT, "é 1")
    assert body.digest == read_body(b"id=%C3%A9+1&channel=c", FORM).digest


def test_a_reading_that_failed_is_text():
    raw = json.dumps({"now": float("nan"), "lowest": float("-inf")}).encode()
    assert read_body(raw, JSON).variables["json"] == {
        "now": "NaN",
        "lowest": "-Infinity",
    }


def test_an_upload_keeps_its_name_and_bytes_when_saved():
    content = b"\r\n\n\r\xff\x00--c\r\n"
    raw = part("scan", content, '; filename="façade.bin"') + b"--b--\r\n"
    saved = snapshot.save(read_body(raw, MULTIPART).variables)
    scan = snapshot.restore(saved)["data"]["scan"]
    assert (scan["filename"], scan["content"]) == ("façade.bin", content)


def test_numbers_that_home_assistant_cannot_hold_stay_text():
    body = read_body(b"[1.10, -7, 123456789012345678901234, 1e999]", JSON)
    assert body.variables["json"] == [1.1, -7, "123456789012345678901234", "1e999"]


def test_any_other_body_is_text():
    body = read_body(b"[12:00] door open", "text/plain")
    assert body.variables == {"payload": "[12:00] door open"}


def test_a_form_with_two_ids_has_no_single_one():
    assert read_body(b"id=1&id=2", FORM).exact("id") == ["1", "2"]


@pytest.mark.parametrize(
    ("raw", "content_type", "cause"),
    [
        (b'{"id": 1,}', JSON, "not valid JSON"),
        (b"{id: 1}", FORM, "not valid JSON"),
        (b"[" * 200 + b"]" * 200, JSON, "nested"),
        pytest.param(b"[" * 500_000, JSON, "nested", id="very_deep"),
        (TEXT.encode("latin-1"), JSON, "charset"),
        (b"id=%E9", FORM, "charset"),
        (b"{}", f"{JSON}; charset=klingon", "not known"),
        (part("id", b"1"), MULTIPART, "cut short"),
        (part("id", b"1") + b"--b--", "multipart/form-data", "boundary"),
        pytest.param(nested(1500), MULTIPART, "nested", id="deep_form"),
        pytest.param(part("a", b"") * 1001 + b"--b--", MULTIPART, "parts", id="wide"),
        pytest.param(part("a", b"", ";" * 500_000), MULTIPART, "too long", id="header"),
        pytest.param(b"x", "text/plain " + "(" * 5000, "not known", id="comments"),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(raw, content_type, cause):
    with pytest.raises(BadBodyError, match=cause):
        read_body(raw, content_type)
