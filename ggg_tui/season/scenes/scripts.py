"""The written Scenes that a run can meet: the shipped ones, and those of its packs."""

from attrs import evolve

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.pack import SCENES
from ggg_tui.season.scenes.scene_types import (
    ScenesFile,
    Script,
)
from ggg_tui.season.scenes.scenes_file import read_scenes_file
from ggg_tui.season.storage.held_packs import Held, files_of_kind


@per_content
def scripts(content: Content, held: Held = ()) -> dict[str, Script]:
    """The shipped Scenes and those that a run holds, by title. A taken title gains the pack's."""
    found: dict[str, Script] = {}
    for pack, file in files_of_kind(content, held, SCENES):
        for script in read_scenes_file(pack, file).scripts:
            while script.title in found:
                script = evolve(script, title=f"{script.title} ({pack.id})")
            found[script.title] = script
    return found


@per_content
def scenes_files(content: Content, held: Held) -> list[ScenesFile]:
    """What is in each shipped file of Scenes, and in each that a run holds."""
    return [read_scenes_file(pack, file) for pack, file in files_of_kind(content, held, SCENES)]
