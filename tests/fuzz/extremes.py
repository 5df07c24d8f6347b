"""Files at and past every limit, which small changes to a good one would never reach.

Each is a function from the file's path to its content. One that gives none has made the file.
"""

import json
import os
from itertools import islice, product
from string import ascii_lowercase

from ggg_tui.data.custom_weapons import weapon_tables
from ggg_tui.data.unit_file import ATTRIBUTES
from ggg_tui.records import codec
from ggg_tui.records.save_format import MAX_BYTES
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.sheet import MAIMABLE, Kind
from tests.content import CONTENT
from tests.fuzz.samples import WITH_HOLDINGS, duel, texts
from tests.fuzz.syntax import JSON_LINES

UNIT = 'name = "Lancer"\nchassis = "Eagle"\nfiat = "Why not"\n'
HEAD = 'name = "Ford"\nsquad = "Paladin"\ndeploy = "A1-A2"\n'
MAP = f'map = """\n{("." * 52 + chr(10)) * 52}"""\n'
ENEMY = '[[enemy]]\nunit = "Drone"\nzone = "H1"\n'
OPERATION = HEAD + MAP + ENEMY
TRIGGER = '[[trigger]]\nsay = "Halt."\nwhen = "reach"\n'


def _each(count, pattern):
    """The pattern again and again, with another word for its `@`."""
    words = islice(map("".join, product(ascii_lowercase, repeat=4)), count)
    return "".join(pattern.replace("@", word) for word in words)


def _list(count, item):
    return f"[{_each(count, json.dumps(item) + ',')}]"


ANY_FILE = {
    "empty": lambda path: "",
    "blank lines": lambda path: "\n" * 250_000,
    "UTF-16": lambda path: UNIT.encode("utf-16"),
    "too large": lambda path: b" " * (MAX_BYTES + 1),
    "nested lists": lambda path: "[" * 250_000,
    "nested tables": lambda path: '{"a":' * 50_000,
    "missing": lambda path: None,
    "a folder": lambda path: path.mkdir(),
    "a FIFO": lambda path: os.mkfifo(path),
    "a device": lambda path: path.symlink_to(os.devnull),
    "a link to itself": lambda path: path.symlink_to(path),
}
ANY_TOML = ANY_FILE | {
    "many keys": lambda path: _each(30_000, "@=1\n"),
    "many tables": lambda path: _each(30_000, "[@]\n"),
    "a long key": lambda path: "a" * 250_000 + "=1",
    "a key of accents": lambda path: '"a' + "\u0301" * 60_000 + "\u0316" * 60_000 + '"=1',
    "a dotted key": lambda path: "a." * 120_000 + "a=1",
    "a dotted heading": lambda path: "[" + "a." * 60_000 + "a]\n" + _each(15_000, "@=1\n"),
    "a dotted inline key": lambda path: "a={" + '"a".' * 60_000 + "a=1}",
    "many dotted keys": lambda path: _each(1900, "@" + ".a" * 60 + "=1\n"),
    "a nested value": lambda path: "name=" + "[" * 250_000,
    "a long number": lambda path: "format=" + "9" * 250_000,
    "a long hexadecimal": lambda path: "format=0x" + "f" * 250_000,
    "open quotes": lambda path: 'name="' + '\\"' * 120_000,
}


def _sets(count, gear):
    named = ", ".join(f'"Expansion Pack (s{n})"' for n in range(count))
    tables = "".join(f"[set.s{n}]\ngear = {gear}\n" for n in range(count))
    return f"{UNIT}areas.other = [{named}]\n{tables}"


def _strongest(extra):
    """Its one Weapon reaches the enemy at once."""
    part = f'{{locations = 10, qualities = ["Attack", "Defend"], extras = {_list(2, extra)}}}'
    gains = (
        name for name, each in weapon_tables(CONTENT)["Beam"].purchases.items() if each.cost > 0
    )
    return "\n".join(
        (
            f'{UNIT}areas.arms = "Ray"',
            *(f"bonus.{name} = 50" for name in ATTRIBUTES),
            *(f"hit_locations.{area} = {part}" for area in MAIMABLE),
            *("[custom.Ray]", 'type = "Beam"', *(f"{n} = 20" for n in gains if n != "remote")),
        )
    )


UNITS = ANY_TOML | {
    "many Archetypes": lambda path: f"{UNIT}archetypes = {_list(200, 'Custom Blueprints')}",
    "many Weapons": lambda path: UNIT + _each(8000, 'custom.@.type="Melee"\n'),
    "many misspellings": lambda path: _sets(150, _list(200, "@")),
    "much gear": lambda path: _sets(100, _list(200, "ECS")),
    "the most gear": lambda path: _sets(2, _list(190, "Riot Weapon")),
    "sets within sets": lambda path: (
        f'{UNIT}areas.other = "Sidekick (s0)"\n[set.s199]\n'
        + "".join(f'[set.s{n}]\ngear = "Sidekick (s{n + 1})"\n' for n in range(199))
    ),
    "a long list of partners": lambda path: (
        f'{UNIT}areas.other = "God Combination (Lancer{",a" * 85})"'
    ),
    "many clauses": lambda path: (
        UNIT + _each(12, f'[supermove.@]\ntype = "Beam"\nbenefits = {_list(200, "Drain")}\n')
    ),
    "many ranks": lambda path: f"{UNIT}hit_locations.relationships = {_list(200, 'Home (99)')}",
    "a value of many lines": lambda path: UNIT + "powers = [" + "\n" * 250_000 + "]",
    "many comments": lambda path: UNIT + "#\n" * 125_000,
    "a long comment": lambda path: UNIT + "#" * 250_000,
}
UNITS |= {
    f"the most {e}": lambda path, e=e: _strongest(f"{e} (99)") for e in CONTENT.in_group("extra")
}


def _naming(make):
    def content(path):
        make(path.with_name("unit.toml"))
        return OPERATION + ENEMY.replace("Drone", "unit.toml") * 50

    return content


def _boxes():
    return json.dumps([f"A{n % 10 + 1}-AZ{52 - n // 10}" for n in range(200)])


def _link(number):
    """A trigger that brings a unit when the one that the next trigger brings has fallen."""
    cause = f'when = "falls"\nunits = "{"Drone" if number == 29 else number + 1}"'
    unit = f'unit = "Drone"\nname = "{number}"\nzone = "C1"'
    return f"[[trigger]]\n{cause}\n[[trigger.enemy]]\n{unit}\n"


OPERATIONS = ANY_TOML | {
    "names itself": lambda path: OPERATION.replace("Drone", path.name),
    "names a NUL": lambda path: OPERATION.replace("Drone", "\\u0000.toml"),
    "names a FIFO": _naming(os.mkfifo),
    "names a folder": _naming(os.mkdir),
    "names a device": _naming(lambda path: path.symlink_to(os.devnull)),
    "names a broken unit": _naming(lambda path: path.write_text(_each(30_000, "@=1\n") + "=")),
    "many strangers": lambda path: OPERATION + _each(199, ENEMY.replace("Drone", "@")),
    "many hazards": lambda path: OPERATION + f"[[hazard]]\nround = 1\nzones = {_boxes()}\n" * 100,
    "many triggers": lambda path: OPERATION + f"{TRIGGER}zones = {_boxes()}\n" * 30,
    "triggers in a chain": lambda path: OPERATION + "".join(map(_link, range(30))),
    "a wide deployment": lambda path: OPERATION.replace("A1-A2", "A1-AZ52"),
    "full sides": lambda path: (
        OPERATION.replace('"Paladin"', _list(60, "Paladin")) + ENEMY * 59
    ).replace("deploy", 'variants = ["gunbare"]\ndeploy'),
}


def _save(line, steps=3):
    """A good beginning, and then as many of this line as fit. Its `@` counts the steps."""

    def content(path):
        start = "".join(texts("saves/Maxwell*")[0].splitlines(keepends=True)[: 2 + steps])
        count = (MAX_BYTES - 2 * len(start)) // (len(line) + 6 * line.count("@"))
        if "@" not in line:
            return start + line * count
        with path.open("w", encoding="utf-8") as file:
            file.write(start)
            file.writelines(line.replace("@", str(steps + n)) for n in range(count))
        return None

    return content


SAVES = ANY_FILE | {
    "blank steps": _save("\n"),
    "repeated undos": _save('{"keep":60}\n', 60),
    "undos of everything": _save('{"keep":0}\n'),
    "tiny steps": _save('{"step":@}\n'),
    "steps and undos": _save('{"step":@}\n{"keep":9999999}\n'),
    "repeated steps": _save('{"step":0}\n'),
    "a long line": _save("[{},"),
    "a wide line": lambda path: _save("{},")(path).replace("{},{}", "[{},", 1),
    "many dice": _save('{"step":@,"dice":[' + "1," * 9000 + "1]}\n"),
    "many events": _save(
        '{"step":@,"answer":"pass","events":['
        + ",".join(['{"is":"Told","source":"","words":""}'] * 999)
        + "]}\n"
    ),
}


def _holding(change):
    """A battle in which this change has been made to every unit, and to every sheet."""

    def content(path):
        header, opening, step = JSON_LINES.parse(duel())
        starters = {each["id"]: each for each in opening["setup"]["starters"]}
        for unit in step["state"]["units"].values():
            change(unit, starters[unit["id"]]["sheet"])
        return JSON_LINES.write([header, opening, step])

    return content


def _with_effect(name):
    return _holding(lambda unit, sheet: unit.update(effects=[{"name": name, "amount": -9}]))


def _with_gear(entry):
    gear = {"name": entry.name, "kind": entry.kind, "public": True}
    gear |= {"weapon": codec.write(entry.weapon)} if entry.weapon else {}
    return _holding(lambda unit, sheet: sheet["gear"].append(gear))


# Without the choice, the numbers or the other unit that the game would have given it.
SAVES |= {f"a bare effect, {name}": _with_effect(name) for name in Condition.registry}
SAVES |= {
    f"bare gear, {name}": _with_gear(CONTENT.rulebook.entries[name]) for name in Ability.registry
}


def _run(change, stored="tests/stored/version-2/season/run.json"):
    def content(path):
        values = json.loads(texts(stored)[0])
        change(values["run"])
        return json.dumps(values)

    return content


RUNS = ANY_FILE | {
    "a large crew": _run(lambda run: run.update(crew=run["crew"] * 50)),
    "many Rivals": _run(lambda run: run.update(rivals=run["rivals"] * 200)),
    "a long story": _run(lambda run: run.update(story=run["story"] * 300)),
    "a mighty squad": _run(lambda run: run.update(founding=10_000, stage="choice")),
    "every boon": _run(lambda run: run.update(boons={"ally": 50, "alarm": 50}, stage="choice")),
    "a nested unit": lambda path: _run(lambda run: None)(path).replace(
        '"xp": 2', '"reserve":' + "[" * 600 + "]" * 600, 1
    ),
}


def _changed(change, **fields):
    """The stored run with holdings, changed. With `doing`, that is open in place of its market."""

    def content(path):
        values = json.loads(_run(change, WITH_HOLDINGS)(path))
        return json.dumps(values | fields)

    return content


def _setting(**fields):
    return _changed(lambda run: run.update(fields))


def _every_stop(kind, **fields):
    def change(run):
        for stop in run["route"]["stops"]:
            stop.update(fields if stop["kind"] == kind else {})

    return _changed(change)


HOLDINGS = ANY_FILE | {
    "a large hold": _changed(lambda run: run.update(hold=run["hold"] * 10)),
    "too large a hold": _changed(lambda run: run.update(hold=run["hold"] * 1000)),
    "a hold of Gears": _changed(lambda run: run.update(captured=run["captured"] * 5)),
    "many rewards": _setting(rewards=[{"kind": "prototype"}] * 5000),
    "many flags": _setting(flags=dict.fromkeys(map(str, range(5000)), 0)),
    "a fortune": _setting(scrap=10_000),
    "every Prototype": _setting(prototypes=list(CONTENT.of_kind(Kind.PROTOTYPE))),
}
# Each field is good alone, and could not go with the others.
MISFITS = {
    "a reward that is not owed": _changed(lambda run: None, doing="reward"),
    "a stop that is never left": _changed(lambda run: None, doing=""),
    "a stop in the hangar": _setting(stage="hangar", stops_made=2),
    "a market after the last stop": _setting(stage="choice", stops_made=2),
    "a Scene for every stop": _setting(agenda=["The Quartermaster"] * 20),
    "a detour in every battle": _setting(every_battle={"detour": 1}),
    "a detour as a prize": _every_stop("operation", reward={"detour": 1}),
    "a leader who is nobody": _every_stop("operation", mission="leader"),
    "a market in a battle": _every_stop("operation", hides="market"),
}
HOLDINGS |= MISFITS
