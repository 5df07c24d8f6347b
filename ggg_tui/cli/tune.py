"""`ggg tune`: proposes changes that bring the squad's chance in an operation to an aim."""

import os
import re
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from textwrap import fill

from ggg_tui.builder.operation_document import OperationDocument
from ggg_tui.cli import INTERRUPTED, lookup, options, output
from ggg_tui.common.errors import FAILED, InputError
from ggg_tui.common.names import UnknownNameError, fold, printable
from ggg_tui.common.rng import fresh_seed
from ggg_tui.data import files, library, rule_sets
from ggg_tui.data.content import Content
from ggg_tui.data.named_file import SUFFIX, NamedFile
from ggg_tui.data.reading import read_text
from ggg_tui.play.estimate import WinTally
from ggg_tui.play.tuning import Request, Tuning, tune
from ggg_tui.play.tuning.report import conditions, report
from ggg_tui.play.tuning.tuned_file import tuned_copy
from ggg_tui.rules.setup import intents_word

WIDEST = 100


def _percent(typed: str) -> float:
    """An argument type for a whole percentage. `0.6` is refused, since it could mean 0.6%."""
    if not (number := re.fullmatch(r"\s*([0-9]{1,3})\s*%?\s*", typed)) or int(number[1]) > 100:
        raise ArgumentTypeError(f"{printable(typed)} is not a whole percentage, such as 60")
    return int(number[1]) / 100


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = "Ctrl+C prints what has been found so far, and writes nothing."
    add("operation", metavar="OPERATION", help="A name or a .toml file.")
    add("--aim", metavar="PERCENT", type=_percent, required=True, help="The squad's chance to win.")
    add("--to", metavar="FILE", help="Write the operation here, with the first offer's changes.")
    options.flag(parser, "--force", "Let --to replace a file.")
    options.squad_seed_and_variants(parser)
    options.party(parser)
    options.intents(parser, "hidden")
    help = "The most battles to play. Default: about a minute's worth on two cores."
    add("-n", dest="battles", metavar="N", type=options.between(50, 10**5), help=help)
    options.jobs(parser)
    options.json(parser)


def run(content: Content, args: Namespace) -> int:
    document = _open(content, args.operation)
    paths = (
        library.find_unit_file(content, n) for n in lookup.names(content, "--squad", args.squad)
    )
    party = lookup.roster(content, args)
    request = Request(
        document,
        args.aim,
        fresh_seed() if args.seed is None else args.seed,
        tuple(party.sheets if party else lookup.units(content, "--squad", args.squad)),
        rule_sets.typed(args.variant),
        args.intents == "open",
        args.battles,
        tuple(party.entrants) if party else (),
    )
    squad = [NamedFile(content, path, read_text(path)) for path in paths]
    name = request.operation().name
    if target := None if args.to is None else _target(args.to, document, name, force=args.force):
        tuned_copy(request, None, target, squad)  # So that it is refused now, and not in a minute.
    found = _search(request, args.jobs)
    for failure in found.errors:
        print(f"seed {failure.seed}: {failure.error}", file=sys.stderr)
    width = min(WIDEST, shutil.get_terminal_size().columns)
    if not args.json:
        print(fill(f"{name}, for {conditions(request)}", width))
        print(f"{found.battles:,} battles from seed {request.seed}\n")
        print(*report(found, width), sep="\n")
    written = None
    try:
        if target and found.progress == 1 and (found.offers or found.is_at_aim):
            copy = tuned_copy(request, next(iter(found.offers), None), target, squad)
            (files.replace if args.force else files.create)(target, copy.text)
            written = copy
    finally:  # A write that fails must not lose the results.
        if args.json:
            output.print_json(_as_json(request, found, written))
    if target and not args.json:
        print("", *_on_writing(request, found, written), sep="\n")
    return INTERRUPTED if found.progress < 1 else FAILED if found.errors else 0


def _open(content: Content, name: str) -> OperationDocument:
    try:
        return OperationDocument.open(content, name)
    except UnknownNameError:
        if fold(name) != "skirmish":
            raise
        raise InputError("a skirmish has no file to tune; --difficulty sets its size") from None


def _target(typed: str, document: OperationDocument, name: str, *, force: bool) -> Path:
    if not typed.strip():
        raise InputError("--to needs the name of a file")
    path = files.chosen_path(typed, Path(f"{files.stem_for(name)}-tuned{SUFFIX}"))
    if path.exists() and path.samefile(document.path):
        raise files.WriteError(path, "that is the operation itself; --to writes a new one")
    if os.path.lexists(path) and not force:
        raise files.WriteError(path, "there is already a file of that name; --force replaces it")
    return path


def _search(request: Request, jobs: int | None) -> Tuning:
    """The search's last result, which Ctrl+C leaves unfinished."""
    found = Tuning(request.aim, WinTally(), (), 0, (), 0)
    with (
        output.progress_bar() as show,
        suppress(KeyboardInterrupt),
        closing(tune(request, jobs)) as results,
    ):
        for found in results:
            show(found.progress)
    if not found.now.battles:
        raise KeyboardInterrupt
    return found


def _on_writing(
    request: Request, found: Tuning, written: OperationDocument | None
) -> Iterator[str]:
    if written is None:
        yield "Nothing was written."
        return
    how = "with the changes of offer 1" if found.offers else "unchanged"
    yield printable(f"Wrote {written.values['name']} to {written.path}, {how}.")
    if written.operation().squad != request.operation().squad:
        yield "It still suggests its own squad, so choose yours when you play it."
    if found.offers and {"briefing", "goal"} & written.values.keys():
        yield "Its briefing and goal are as they were, so check that they are still true."


def _chance(chance: WinTally) -> dict[str, float]:
    share, error = round(chance.share, 3), round(chance.error, 3)
    return {"squad": share, "error": error, "battles": chance.battles}


def _as_json(
    request: Request, found: Tuning, written: OperationDocument | None
) -> dict[str, object]:
    operation = request.operation()
    offers = [
        {"text": offer.text, **_chance(offer.chance), "reaches": offer.reaches, "size": offer.size}
        | {"changes": [{"kind": each.kind, "text": each.words} for each in offer.changes]}
        for offer in found.offers
    ]
    return {
        "operation": operation.name,
        "units": [sheet.name for sheet in operation.squad],
        "variants": operation.variants,
        "intents": intents_word(request.open_intents),
        "seed": request.seed,
        "battles": found.battles,
        "errors": len(found.errors),
        "finished": found.progress == 1,
        "aim": found.aim,
        "now": _chance(found.now) | {"reaches": found.is_at_aim},
        "offers": offers,
        "written": written and {"path": str(written.path), "name": written.values["name"]},
    }
