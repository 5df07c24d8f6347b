"""`ggg watch`: follows a battle from another terminal, as the players see it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from ggg_tui.data.content import Content
from ggg_tui.data.paths import home
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.follower import Follower
from ggg_tui.records.save_index import find_save
from ggg_tui.season.storage.folders import battle_folders, find_run, seasons_folder
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.menus.standby import Standby


def add_arguments(parser: ArgumentParser) -> None:
    help = "A battle or a Season, by name or path. Default: whichever battle is being played."
    parser.add_argument("save", metavar="SAVE", nargs="?", help=help)


def run(content: Content, args: Namespace) -> Callable[[], GameScreen]:
    if args.save is not None and (season := find_run(args.save)):
        return lambda: Standby(Follower(lambda: battle_folders(season), [season]), season)
    save = None if args.save is None else find_save(args.save)
    follower = Follower(_every_episode, [saves_folder(), seasons_folder()], save)
    return lambda: Standby(follower, home())


def _every_episode() -> list[Path]:
    return [folder for run in seasons_folder().glob("*") for folder in battle_folders(run)]
