"""Checks that the flags of a file of Scenes can be set, and that something asks for them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ggg_tui.common.names import unknown_name
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import SCENES, Pack, base_pack, shipped_files
from ggg_tui.data.reading import MAX_PROBLEMS, FileError
from ggg_tui.season.effects.story import FLAG
from ggg_tui.season.scenes.scene_types import ScenesFile, Script, When
from ggg_tui.season.scenes.scenes_file import read_scenes_file


def check_scenes(pack: Pack, file: NamedFile) -> list[Script]:
    """The Scenes in a file. Raises `FileError` with its mistakes, those among its flags too."""
    own = read_scenes_file(pack, file)
    if any(when.after or when.unless for _, when in _conditions(own)) or _chosen_flags(own):
        problems = _problems(own, [own, *_other_files(pack, file)])
        if found := list(islice(problems, MAX_PROBLEMS + 1)):
            raise FileError(file.path, *found)
    return own.scripts


def _other_files(pack: Pack, file: NamedFile) -> Iterator[ScenesFile]:
    """The pack's other files and the shipped ones. One with a mistake of its own is left out."""
    base = base_pack(pack.content)
    files = [(base, each) for each in shipped_files(pack.content, SCENES)]
    files += ((pack, each) for each in pack.of_kind(SCENES) if pack is not base)
    for owner, other in files:
        with suppress(FileError):
            if other.path.absolute() != file.path.absolute():
                yield read_scenes_file(owner, other)


def _conditions(file: ScenesFile) -> Iterator[tuple[str, When]]:
    """Each `after` and `unless`, with its place as messages give it."""
    for place, script in enumerate(file.scripts, 1):
        yield f"scene {place}", script.when
        for n, choice in enumerate(script.choices, 1):
            yield f"scene {place}, choice {n}", choice.when
        for n, recall in enumerate(script.recalls, 1):
            yield f"scene {place}, recall {n}", recall.when
    yield from ((f"battle {n}", each.when) for n, each in enumerate(file.battles, 1))
    yield from ((f"ending {n}", each.when) for n, each in enumerate(file.endings, 1))


def _chosen_flags(file: ScenesFile) -> set[str]:
    return {str(listed[FLAG]) for listed in file.effects if FLAG in listed}


def _reachable(files: list[ScenesFile]) -> set[str]:
    """The flags that some order of Scenes and choices could set, leaving `unless` aside."""
    flags: set[str] = set()
    steps = [
        ({*script.when.after, *choice.when.after}, {script.flag, str(listed.get(FLAG, ""))})
        for file in files
        for script in file.scripts
        for choice in script.choices
        for listed in (choice.gain, choice.loss)
    ]
    while new := {flag for after, sets in steps if after <= flags for flag in sets} - flags:
        flags |= new
    return flags


def _problems(own: ScenesFile, files: list[ScenesFile]) -> Iterator[str]:
    known = {flag for file in files for flag in _chosen_flags(file)}
    known |= {script.flag for file in files for script in file.scripts if script.flag}
    reachable = _reachable(files)
    for place, when in _conditions(own):
        for key, flags in when._asdict().items():
            for flag in flags:
                if flag not in known:
                    error = unknown_name(flag, sorted(known), "flag that a Scene sets")
                    yield f"{place}, {key}: {error}"
                elif flag not in reachable:
                    yield f'{place}, {key}: only a Scene that can never appear sets "{flag}"'
    whens = (when for file in files for _, when in _conditions(file))
    asked = {flag for when in whens for flag in (*when.after, *when.unless)}
    for flag in sorted(_chosen_flags(own) - asked):
        yield f'flag: no `after` or `unless` asks for "{flag}"'
