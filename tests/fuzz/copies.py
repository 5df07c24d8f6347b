"""Loading and using a pack's Prototypes and scars."""

from ggg_tui.data.entry_copies import read_copies
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import COPIES, PROTOTYPES, base_pack
from ggg_tui.data.reading import read_text
from ggg_tui.play.match import Match
from ggg_tui.season import scars
from ggg_tui.season.loot import prototypes
from ggg_tui.season.progress import morgue
from ggg_tui.season.run import Stage
from ggg_tui.season.season import Season
from tests.content import CONTENT
from tests.fuzz.extremes import ANY_TOML
from tests.fuzz.samples import examples
from tests.fuzz.season_files import begin_with
from tests.fuzz.syntax import TOML
from tests.fuzz.uses import play


def _copies(folder, number=lambda n: n):
    """A table for a copy of each shipped entry."""
    for place, entry in enumerate(CONTENT.of_kind(COPIES[folder]).values()):
        numbers = {key: number(entry.number(key)) for key in entry.numbers}
        words = {"text": " ".join(f"{{{key}}}" for key in numbers) or "No numbers."}
        words |= {"price": "A price."} if entry.price else {}
        yield {"name": f"Copy {place}", "copy_of": entry.name, "numbers": numbers} | words


def _file(folder, tables):
    return TOML.write({COPIES[folder].value: list(tables)})


def samples(folder, more):
    return [_file(folder, [each]) for each in _copies(folder)] + examples(f"[[{COPIES[folder]}]]")


def extremes(folder):
    return ANY_TOML | {
        "the least numbers": lambda path: _file(folder, _copies(folder, lambda n: 1)),
        "the greatest numbers": lambda path: _file(folder, _copies(folder, lambda n: 2 * n + 3)),
    }


def load(folder, path):
    file = NamedFile(CONTENT, path, read_text(path))
    return read_copies(base_pack(CONTENT), file, COPIES[folder])


def use(folder, path, copies):
    season = begin_with(path, folder, "hiryu")
    run, names = season.run, [each.name for each in copies]
    if folder == PROTOTYPES:
        for name in names:
            assert prototypes.details(run, name)
            prototypes.worth(run, name)
            prototypes.give(run, name)
    else:
        assert all(scars.described(run, name) for name in names)
        run.crew[0].scars = names[: scars.MOST_SCARS]
    run.stage = Stage.CHOICE
    season.save()
    season = Season.resume(CONTENT, season.file.folder)
    morgue.morgue(season.run)
    match = season.accept(season.offers()[0])
    play(match)
    assert Match.resume(CONTENT, match.save.path).record == match.record
