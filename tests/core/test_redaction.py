"""Text that the recorder stores keeps no secret of a URL."""

import pytest

from custom_components.run_once.core.redaction import redact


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
