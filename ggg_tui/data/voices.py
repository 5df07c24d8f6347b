"""The lines in the `voices/` folders of the base pack and of the player's packs."""

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import VOICES, Pack, base_pack, shipped_files, usable_packs
from ggg_tui.data.voice_file import SharedVoice, read_voices


@per_content
def voices_in(pack: Pack, file: NamedFile) -> list[SharedVoice]:
    return read_voices(pack.content, file.values(), str(file.path))


def shared_voices(content: Content) -> list[SharedVoice]:
    files = [(base_pack(content), file) for file in shipped_files(content, VOICES)]
    files += ((pack, file) for pack in usable_packs(content) for file in pack.of_kind(VOICES))
    return [voice for pack, file in files for voice in voices_in(pack, file)]
