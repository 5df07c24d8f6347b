"""`ggg pack`: exports homebrew as one file, adds such a file, or removes a pack."""

from argparse import ArgumentParser, Namespace

from ggg_tui.cli import options, output
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import match, printable
from ggg_tui.data.content import Content
from ggg_tui.data.pack import Pack, find_pack, installed_packs
from ggg_tui.data.paths import typed_path
from ggg_tui.packs import install
from ggg_tui.packs.archive import zipped
from ggg_tui.packs.check import pack_counts
from ggg_tui.packs.export import bundle
from ggg_tui.packs.lookup import counted, find_paths


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("action", metavar="export|add|remove")
    help = (
        "To export: units, operations, parties, campaigns or packs, by name or path. "
        "To add: a zip or a folder. To remove: a pack's name."
    )
    parser.add_argument("names", metavar="NAME", nargs="+", help=help)
    parser.add_argument("--to", metavar="FILE", help="The zip file that `export` writes.")
    parser.add_argument("--name", default="", help="The exported pack's name. Default: the first.")
    options.packs(parser)
    options.flag(parser, "--force", "Let `export` replace a file, or `add` a pack of that name.")


def run(content: Content, args: Namespace) -> int:
    actions = {"export": _export, "add": _add, "remove": _remove}
    action = match(args.action, actions, "action")
    if action != "export" and (args.to or args.name):
        raise InputError("--to and --name go with `ggg pack export`")
    actions[action](content, args)
    return 0


def _export(content: Content, args: Namespace) -> None:
    if not args.to:
        raise InputError("say where to write the pack, as in --to night.zip")
    path = typed_path(args.to)
    found = [each for name in args.names for each in find_paths(content, name)]
    contents = bundle(content, found, args.name)
    sources = dict.fromkeys(found, "that is one of the files to export")
    with install.checked(content, contents, path) as pack:
        output.write_file(path, lambda: zipped(contents), sources, force=args.force)
        print(printable(_described(pack)))


def _add(content: Content, args: Namespace) -> None:
    for name in args.names:
        added = install.add(content, typed_path(name), force=args.force)
        done = "Added" if added.is_new else "You already have"
        print(printable(f"{done} {added.pack.folder}. {_described(added.pack)}"))
        for note in added.notes:
            print(f"  {note}")


def _remove(content: Content, args: Namespace) -> None:
    packs = installed_packs(content.book)
    for pack in dict.fromkeys(find_pack(packs, name) for name in args.names):
        print(printable(f"Removed {pack.name}. Its files are now in {install.remove(pack)}."))


def _described(pack: Pack) -> str:
    return f"The pack {pack.name} has {', '.join(counted(pack_counts(pack))) or 'nothing'}."
