"""One `Content` for the tests to share, since reading the base pack again for each is slow."""

from ggg_tui.packs import load_content

CONTENT = load_content()
