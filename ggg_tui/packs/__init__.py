"""Makes the `Content` that the command, the app and the API start from."""

from __future__ import annotations

from ggg_tui.data.content import Content


def load_content() -> Content:
    """The base pack, the player's own files, and every pack that has no mistakes."""
    return Content()
