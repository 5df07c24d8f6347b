"""A unit and an operation whose names look like Rich markup, to test that it is escaped."""

from ggg_tui.data.library import own_folder

LANCER = """name = "[/]"
chassis = "Eagle"
[areas]
arms = ["Radiant Fist"]
"""
SORTIE = """name = "[/] [b]"
briefing = "[red]Go[/]"
squad = ["[/]"]
deploy = "A1"
map = ". . ."
[[enemy]]
unit = "Drone"
name = "[/] 敵"
zone = "B1"
[[objective]]
task = "destroy"
units = "[/] 敵"
"""


def brew(folder, name, content):
    """Write a file into one of the player's own folders, and return its path."""
    path = own_folder(folder) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding="utf-8")
    return path
