"""Parties' files: good ones, extreme ones, and what a GM goes on to do with one."""

from argparse import Namespace
from contextlib import suppress

from ggg_tui.cli import check
from ggg_tui.common.errors import InputError
from ggg_tui.party.awards import Award
from ggg_tui.party.party_file import PartyFile
from ggg_tui.party.recording import record_battle
from ggg_tui.records import save_format
from ggg_tui.season import new_run
from ggg_tui.season.season import Season
from ggg_tui.ui.battle.party_text import party_lines
from ggg_tui.ui.paper.party_pages import party_pages
from tests.content import CONTENT
from tests.fuzz import extremes, uses
from tests.fuzz.samples import examples, texts
from tests.paper import print_both_ways
from tests.party.parties import begun, ended

_NAME = 'name = "Night Shift"\n'
EXTREMES = extremes.ANY_TOML | {
    "200 members": lambda path: _NAME + "".join(f"[member.M{n}]\n" for n in range(200)),
    "12 unknown units": lambda path: _NAME + "".join(f"[member.M{n}]\n" for n in range(12)),
    "9,000 battles": lambda path: (
        f"{_NAME}[battles]\n" + "".join(f'b{n} = "Won"\n' for n in range(9000))
    ),
    "itself as a unit": lambda path: f'{_NAME}units = ["{path.name}"]\n',
}


def samples(more):
    return texts("tests/stored/party-*.toml") * 2 + examples('name = "Night Shift"')


def load(path):
    return PartyFile(CONTENT, path).read()


def use(path, party):
    arguments = Namespace(names=[str(path)], rate=False, json=False)
    assert check.run(CONTENT, arguments) == bool(party.problems)
    assert list(party_lines(party, 60))
    print_both_ways(party_pages(party))
    file = PartyFile(CONTENT, path)
    try:
        party.check_ready()
    except InputError:
        file.change(lambda each: setattr(each, "name", "Changed"))
        assert load(path).name == "Changed"
        return
    folder = None
    with suppress(InputError):  # Its squad may be of no use to a Season.
        run = new_run.create_for(CONTENT, "hiryu", party.veterans(), 1)
        folder = Season.begin(run, path.parent).file.folder
    assert folder is None or Season.resume(CONTENT, folder).run.party == party.name
    match = begun(file, path.parent)
    uses.play(match)
    assert not save_format.load(match.save.path).torn
    file.change(lambda each: record_battle(each, ended(match), Award(keeps_damage=True)))
    assert len(load(path).battles) == len(party.battles) + 1
