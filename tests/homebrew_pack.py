"""A pack with one of everything. Its Scene and its campaign are the manual's examples."""

import re
from pathlib import Path

from ggg_tui.data.paths import packs_folder

DOCS = Path(__file__).parents[1] / "docs"
MANUAL = (DOCS / "packs.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL))
BUOY, BREAKWATER = "scenes/buoy.toml", "campaigns/breakwater.toml"
TIDES = EXAMPLES | {
    BUOY: EXAMPLES[BUOY].replace("[[scene]]", '[[scene]]\ncampaign = "Breakwater"'),
    BREAKWATER: EXAMPLES[BREAKWATER].replace("Halcyon", "Tug").replace("Barnacle", "Crab"),
    "units/tug.toml": 'name = "Tug"\nchassis = "Destroyer"\n[areas]\narms = ["Radiant Fist"]\n',
    "units/crab.toml": (
        'name = "Crab"\nchassis = "Eagle"\ntier = "grunt"\n[areas]\narms = ["Radiant Fist"]\n'
    ),
    "operations/ebb.toml": (
        'name = "Ebb"\nsquad = ["Tug", "Paladin"]\ndeploy = "A1-A2"\nmap = "....\\n...."\n'
        '[[enemy]]\nunit = "Crab"\nzone = "D1"\n'
    ),
}
LENS = (DOCS / "prototypes.md").read_text("utf-8").split("```toml\n")[1].split("```")[0]


def install(files=TIDES, folder="tides"):
    for name, text in files.items():
        path = packs_folder() / folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return packs_folder() / folder


def edited(name, old, new):
    assert old in TIDES[name]
    return TIDES | {name: TIDES[name].replace(old, new, 1)}


def install_lens(text=LENS, folder="tides"):
    return install({"pack.toml": 'name = "Tides"', "prototypes/lens.toml": text}, folder)
