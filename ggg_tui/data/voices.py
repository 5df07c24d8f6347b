"""The lines in the `voices/` folders of the base pack and of the player's packs."""

from ggg_tui.common.names import fold
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import UNITS, VOICES, Pack, base_pack, shipped_files, usable_packs
from ggg_tui.data.voice_file import SharedVoice, read_voices


@per_content
def voices_in(pack: Pack, file: NamedFile) -> list[SharedVoice]:
    return read_voices(pack.content, file.values(), str(file.path))


def shared_voices(content: Content) -> list[SharedVoice]:
    files = [(base_pack(content), file) for file in shipped_files(content, VOICES)]
    files += ((pack, file) for pack in usable_packs(content) for file in pack.of_kind(VOICES))
    return [voice for pack, file in files for voice in _under_both_names(pack, file)]


@per_content
def _under_both_names(pack: Pack, file: NamedFile) -> list[SharedVoice]:
    """A file's voices, with those of the pack's units again for when a campaign renames them."""
    marked = {fold(unit.name): fold(pack.marked(unit.name)) for unit in pack.of_kind(UNITS)}
    voices = voices_in(pack, file)
    return voices + [
        each._replace(unit=marked[each.unit]) for each in voices if each.unit in marked
    ]
