"""Makes the `Content` that the command, the app and the API start from."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ggg_tui.data.content import Content


def load_content() -> Content:
    """The base pack, the player's own files, and every pack that has no mistakes."""
    from ggg_tui.data.content import Content  # It imports the engine, which the title must not.

    return Content()
