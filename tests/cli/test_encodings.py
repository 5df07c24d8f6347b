"""Output where the locale is not UTF-8."""

import sys
from io import BytesIO, TextIOWrapper

import pytest

from ggg_tui.cli import main


def printed(monkeypatch, stream, encoding, *arguments):
    monkeypatch.setattr(sys, stream, wrapper := TextIOWrapper(BytesIO(), encoding))
    with pytest.raises(SystemExit):
        main(arguments)
    wrapper.seek(0)
    return wrapper.read()


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_report_has_the_plain_form_of_each_glyph_that_is_lacking(monkeypatch, encoding):
    report = printed(monkeypatch, "stdout", encoding, "replay", "Maxwell Falls", "--text")
    assert "-- Round 1" in report
    assert "\\" not in report


def test_a_message_keeps_what_the_encoding_has_and_escapes_other_scripts(monkeypatch):
    assert "é×>\\u6575" in printed(monkeypatch, "stderr", "cp1252", "rules", "é×→敵")
