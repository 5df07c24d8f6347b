"""Makes the `Content` that the command, the app and the API start from.

The title and `ggg odds` import this, so the engine and the checks load only when they are needed.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ggg_tui.data.content import Content
    from ggg_tui.data.pack import Pack
    from ggg_tui.data.reading import FileError


def load_content() -> Content:
    """The base pack, the player's own files, and every pack that has no mistakes."""
    from ggg_tui.common.plugins import is_declared
    from ggg_tui.data.content import Content

    content = Content(_check_pack)
    if is_declared("ggg_tui."):
        _ = content.rulebook  # Now, or a broken plug-in would be blamed on the first file read.
    return content


def _check_pack(pack: Pack) -> list[FileError]:
    from ggg_tui.packs.check import pack_errors

    return pack_errors(pack)
