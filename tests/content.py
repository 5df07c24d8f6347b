"""One `Content` for the tests to share, since the base pack is slow to read, and file readers."""

from ggg_tui.data.reading import parse_toml, read_text
from ggg_tui.data.unit_file import legal_sheet, read_build
from ggg_tui.packs import load_content

CONTENT = load_content()


def read_toml(path):
    return parse_toml(read_text(path), path)


def read_unit(content, values, origin):
    return legal_sheet(read_build(content, values, origin), origin)


def load_unit(content, path):
    return read_unit(content, read_toml(path), path)
