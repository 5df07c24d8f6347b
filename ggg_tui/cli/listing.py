"""`ggg list`: lists units, operations, campaigns, packs, parties, saves or Seasons."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ggg_tui.cli import difficulty, options, output
from ggg_tui.common import columns
from ggg_tui.common.names import match, printable
from ggg_tui.data.content import Content
from ggg_tui.data.library import operation_listing, unit_listing
from ggg_tui.data.pack import KINDS, broken_packs, installed_packs
from ggg_tui.data.reading import FileError
from ggg_tui.packs.check import pack_counts, unread_files
from ggg_tui.play.results import best_results
from ggg_tui.play.threat import rating
from ggg_tui.records.save_index import list_saves, showcases
from ggg_tui.season.campaign_list import campaign_index, campaigns
from ggg_tui.season.progress.morgue import score
from ggg_tui.season.storage.run_list import listed_runs

Row = dict[str, object]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("what", metavar="units|operations|campaigns|packs|parties|saves|seasons")
    options.rate(parser)
    options.json(parser)


def run(content: Content, args: Namespace) -> int:
    listers: dict[str, Callable[[], Iterator[Row]]] = {
        "units": partial(_units, content),
        "operations": partial(_operations, content, args.rate),
        "campaigns": partial(_campaigns, content),
        "packs": partial(_packs, content),
        "parties": partial(_parties, content),
        "saves": _saves,
        "seasons": partial(_seasons, content),
    }
    what = match(args.what, listers, "list")
    rows = list(listers[what]())
    if what in KINDS:
        for pack in broken_packs(content):
            print(pack.notice, file=sys.stderr)
    if args.json:
        output.print_json(rows)
    elif rows:
        _print_table(rows)
    else:
        print(f"No {what} yet.")
    if what == "operations" and not args.json:
        print("Difficulties are measured with open intents.")
    if what == "saves" and not args.json:
        print(f"Showcases for `ggg replay`: {', '.join(save.name for save in showcases())}")
    return 0


def _print_table(rows: list[Row]) -> None:
    keys = [key for key in rows[0] if key not in ("path", "problems")]
    table = [[key.title() for key in keys], *([str(row[key]) for key in keys] for row in rows)]
    print(*columns.table(table), sep="\n")


def _units(content: Content) -> Iterator[Row]:
    listing = unit_listing(content)
    _print_errors(listing.broken)
    for name, sheet in listing.found.items():
        row: Row = {
            "name": listing.unique_names[name],
            "tier": sheet.tier,
            "chassis": sheet.chassis,
        }
        yield row | {"threat": round(rating(content, sheet), 1)}


def _operations(content: Content, rate: bool) -> Iterator[Row]:
    listing = operation_listing(content)
    _print_errors(listing.broken)
    for name, each in listing.found.items():
        yield {
            "name": listing.unique_names[name],
            "difficulty": difficulty.grade_of(each, rate=rate),
            "goal": each.goal,
            "best": str(best_results.get(each.name) or ""),
        }


def _campaigns(content: Content) -> Iterator[Row]:
    index = campaign_index(content)
    for each in campaigns(content).values():
        pack = each.pack.name if each.file.pack else ""
        yield {"name": index.unique_name(each.file), "difficulty": each.difficulty, "pack": pack}


def _packs(content: Content) -> Iterator[Row]:
    for pack in installed_packs(content):
        _print_errors(pack.errors)
        for warning in unread_files(pack):
            print(f"{pack.name}: {warning}", file=sys.stderr)
        yield {
            "name": pack.name,
            "path": str(pack.folder),
            **pack_counts(pack),
            "status": "set aside" if pack.errors else "in use",
            "problems": [line for error in pack.errors for line in str(error).splitlines()],
        }


def _parties(content: Content) -> Iterator[Row]:
    from ggg_tui.party.party_file import listed_parties

    for name, file in listed_parties(content).items():
        try:
            party = file.read()
        except FileError as error:
            _print_errors([error])
            continue
        yield {
            "name": name,
            "path": str(file.path),
            "arc": party.arc,
            "episode": party.episode,
            "members": ", ".join(member.sheet.name for member in party.living),
        }


def _print_errors(broken: Sequence[Exception]) -> None:
    for error in broken:
        print(error, file=sys.stderr)


def _saves() -> Iterator[Row]:
    for save in list_saves():
        yield {
            "name": save.name,
            "path": str(save.path),
            "operation": save.header.operation if save.header else "",
            "players": save.players,
            "round": save.progress.round,
            "status": save.status,
        }


def _seasons(content: Content) -> Iterator[Row]:
    for listed in listed_runs(content):
        folder, run = listed.folder, listed.run
        yield {
            "name": printable(folder.name),
            "path": str(folder),
            "seed": run.seed if run else "",
            "rank": run.rank if run else "",
            "status": listed.status,
            "score": score(run) if run else "",
        }
