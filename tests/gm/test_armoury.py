"""The veteran uses each entry where the position calls for it, and not where it does not.

A row is an entry, a position that calls for it, and the one change that makes it pointless.
The veteran plays x and its Ally y. The squad only fires its Guns at whoever is `prey`.
"""

import pytest
from attrs import evolve

from ggg_tui.rules.hooks import HOOKS, Ability
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.requests import Dice, Pick
from ggg_tui.rules.sheet import Area, Kind
from ggg_tui.rules.state import Body
from ggg_tui.rules.turn import Turn
from tests.abilities.prototypes.fitting import fitted
from tests.content import CONTENT
from tests.gm.choices import choice, sturdy
from tests.skirmish import Skirmish, armed, at, grunt, gunner, mecha, order


def squad_answer(s, prey):
    request = s.referee.request
    if isinstance(request, Turn):
        shots = (plan.order for plan in request.plans(order("Attack", "Gun", prey)))
        idle = order("Micromanage" if request.unit.body is Body.MECHA else "Maneuver")
        return next(shots, PASS if request.may_pass else idle)
    return request.choices[0] if isinstance(request, Pick) else PASS


def answers(rounds=1, die=6, prey="x", script=(), **position):
    """The words in everything that the veteran answers."""
    s, said, script = Skirmish(**position), [], list(script)
    while (request := s.referee.request) and s.state.round <= rounds:
        if isinstance(request, Dice):
            answer = (min(die, request.sides),) * request.count
        elif script and not request.why_not(script[0]):
            answer = script.pop(0)
        elif request.seat == "player":
            answer = squad_answer(s, prey)
        elif isinstance(answer := choice(s), Order):
            said += [answer.action, answer.weapon, *(key for key, _ in answer.dials)]
        else:
            said.append(answer if not isinstance(request, Pick) else f"{request.cause}/{answer}")
        s.referee.answer(answer)
    return " ".join(said)


def holding(entry, kind="Beam", gun=None, **keys):
    """A gunner with this entry too. With no `kind`, it has no Gun."""
    known = CONTENT.entries[entry.partition(" (")[0]].kind
    if known is Kind.PROTOTYPE:
        return fitted(gunner(kind, gun, **keys) if kind else mecha(**keys), entry)
    place = {Kind.POWER: "powers", Kind.BOSS_POWER: "powers", Kind.ARCHETYPE: "archetypes"}
    key = place.get(known, "torso")
    keys[key] = [entry, *keys.get(key, ())]
    boss = known in (Kind.BOSS_POWER, Kind.BOSS_WEAPON)
    keys.setdefault("tier", "boss" if boss else "pc" if known is Kind.POWER else "grunt")
    sheet = gunner(kind, gun, **keys) if kind else mecha(**keys)
    # Or another Power would take the Genre Point.
    kept = (g for g in sheet.gear if g.kind is not Kind.POWER or entry.startswith(g.name))
    return evolve(sheet, gear=tuple(kept))


def row(entry, idle, sheet=None, state=None, says=None, **position):
    """`sheet` and `state` are x's. `idle` replaces parts of the position, or those two."""
    calls = {"sheet": sheet or {}, "state": state or {}, **position}
    return pytest.param(
        entry, says or entry.partition(" (")[0], calls, calls | idle, id=says or entry
    )


def played(entry, sheet, state, **position):
    x = at("E5", holding(entry, **sheet), **state)
    return answers(**{"x": x, "A": foe()} | position)


def foe(zone="H5", sheet=None, **state):
    return at(zone, sturdy(sheet or gunner(tier="grunt")), **state)


def hero(zone="H5", sheet=None, **state):
    """A foe that is worth a Genre Point, and has none to answer with."""
    return at(zone, sturdy(sheet or gunner()), **{"genre": 0} | state)


def ally(zone="E6", sheet=None, **state):
    return at(zone, sheet or gunner(tier="grunt"), **state)


AWAY = {"A": foe("Z5", grunt()), "size": (26, 9)}
HARMLESS = {"A": foe(sheet=grunt())}
UNARMED = {"kind": None}
WHOLE = {"state": {}}
NIMBLE = gunner(bonus={"evasion": 8})
FEEBLE = armed("Beam", penetrating=1)
HEAVY = gunner(bonus={"penetration": 8})
THIRSTY = {"kind": None, "arms": ["Wormhole Assault"], "bonus": {"accuracy": 8}}
FORMS = {"Jet": {"core": ["Speed Module"]}, "Tank": {"arms": ["Needle Storm"]}}
BOMBER = gunner(torso=["Bombardment"], tier="grunt")
SPENT = {"One-Shot:Bombardment": 1}
KILL = {"A": hero(damage=23)}

POWERS = [
    row(
        "Data Scanner",
        {"A": hero()},
        state={"genre": 3},
        A=hero(
            secret=True,
            sheet=gunner(
                head=["ECS", "Reload", "Jury Rig", "Resupply", "Sacrifice", "Support Fire"]
            ),
        ),
    ),
    row("Live Another Day", WHOLE, {"tier": "rival"}, state={"damage": 30}),
    row("Mid-Scene Upgrade", AWAY, UNARMED, A=hero("F5"), tension=4),
    row(
        "Not so Fast",
        {"die": 2},
        die=10,
        prey="y",
        y=ally(sheet=gunner(), damage=22, genre=0),
        state={"genre": 1},
    ),
    row("Try Again", {"die": 9}, die=1, A=hero(damage=25)),
    row(
        "Synchro Attack",
        {"A": hero(damage=26)},
        A=hero(sheet=gunner(bonus={"armor": 11}), damage=26),
        y=ally(sheet=armed("Beam", "Shield", {"tier": "grunt"}, accurate=6, penetrating=6)),
    ),
    row(
        "Counter Intelligence",
        {"script": ()},
        A=hero(sheet=gunner(powers=["Target Lock"]), genre=1),
        script=["A/Target Lock"],
    ),
    row("Ready for Another Go", {"state": {"energy": 5}}, THIRSTY, {"energy": 0}, A=hero()),
    row("Signature Weapon (Gun)", AWAY, **KILL),
    row("Counterattack", {"A": hero(sheet=gunner(bonus={"armor": 10}))}, A=hero(damage=20)),
    row("G-Buster", {"tension": 1}, tension=8, A=hero(damage=15)),
    row("Get Over Here", AWAY, {"kind": "Melee"}, A=hero("G5", gunner("Missile")), tension=4),
    row("Hit n' Run", AWAY, {"kind": "Missile"}, A=hero("L5", damage=27, leader=True)),
    row("One Shot, One Kill", AWAY, **KILL),
    row("Righteous Fury", {"A": foe(damage=31)}, **KILL),
    row(
        "Use More Gun",
        {"B": hero("N9", mecha())},
        {"kind": "Ballistic"},
        A=hero(sheet=FEEBLE, damage=24),
        B=hero("H7", FEEBLE, damage=24),
        tension=4,
    ),
    row("Impregnable Defense", {"die": 2}, die=10, tension=5),
    row("Believe in Myself", {"state": {"damage": 1}, **HARMLESS}, state={"damage": 23}, A=hero()),
    row("Get a Hold of Yourself", WHOLE, state={"maimed": (Area.ARMS,)}, **KILL, tension=4),
    row("Variable Range", {"A": hero("F5")}, {"kind": "Melee"}, A=hero("N5", damage=26), tension=4),
    row(
        "Keeping Up (Penetration)",
        {"y": ally(sheet=gunner(bonus={"penetration": 1}))},
        A=hero(),
        y=ally(sheet=HEAVY),
    ),
    row("Hidden Power (Needle Storm)", AWAY, UNARMED, A=hero(), tension=4),
    row("Pierce", {"A": foe(damage=31)}, A=hero(sheet=gunner(bonus={"armor": 4}), damage=27)),
    row("Target Lock", AWAY, A=hero(damage=12), tension=8),
    row(
        "Impetuous Style",
        WHOLE,
        UNARMED | {"arms": ["Gallant Kick"]},
        {"uses": {"Technique:Gallant Kick:A": 1}},
        A=hero("F5"),
        tension=6,
    ),
    row("Cool Under Pressure", HARMLESS | {"tension": 1}, A=hero(), tension=8),
    row(
        "Gotta go Fast",
        {"A": hero("F5", damage=26)},
        {"kind": "Melee"},
        A=hero("I5", damage=26),
        tension=4,
    ),
    row(
        "Where'd he Go?",
        WHOLE,
        state={"damage": 22},
        die=1,
        A=foe(sheet=armed("Beam", sheet={"tier": "grunt"}, penetrating=1)),
    ),
    row(
        "Got your Back",
        {"A": foe(sheet=grunt())},
        prey="y",
        A=hero(),
        y=ally(sheet=gunner(), damage=27, genre=0),
    ),
    row(
        "Guiding Hand",
        {"y": ally(sheet=grunt())},
        UNARMED,
        y=ally(),
        A=hero(sheet=gunner(tier="boss"), damage=24),
    ),
    row(
        "Retroactively Prepared",
        {"y": ally(sheet=gunner())},
        UNARMED | {"head": ["Jury Rig"]},
        {"uses": {"Jury Rig": 3}},
        y=ally(sheet=gunner(tier="boss"), damage=26),
        prey="y",
    ),
    row("Come at Me Bro", HARMLESS, prey="y", y=ally(damage=20), A=hero(), tension=6),
    row("Martyr", {"die": 1}, die=10, A=hero()),
    row(
        "Take One for the Team",
        {"y": ally(sheet=gunner(), genre=0)},
        prey="y",
        y=ally(sheet=gunner(), damage=27, genre=0),
    ),
    row(
        "Last Ditch Effort",
        {"y": ally(sheet=BOMBER)},
        y=ally(sheet=BOMBER, uses=SPENT),
        z=ally("E4", BOMBER, uses=SPENT),
    ),
    row(
        "Strength in Union",
        {"y": ally(damage=1), "state": {}, **HARMLESS},
        state={"damage": 16},
        y=ally(damage=24),
        A=hero(),
    ),
    row(
        "On the Double!",
        {"A": hero("F5", damage=26)},
        {"kind": "Melee"},
        A=hero("H5", damage=26),
        tension=4,
    ),
    row(
        "Confusion in the Ranks",
        {"B": foe("N1", grunt()), "C": foe("N9", grunt()), "A": foe(sheet=grunt())},
        state={"damage": 16},
        A=hero(),
        B=hero("H6"),
        C=hero("H4"),
    ),
    row(
        "Exhaustion",
        {"A": hero(energy=2)},
        A=hero(sheet=mecha(arms=["Wormhole Assault"], bonus={"accuracy": 12}), energy=3),
    ),
    row(
        "The Weakest Link",
        {"A": hero(), "y": ally(sheet=grunt())},
        A=hero(sheet=gunner(bonus={"armor": 6})),
        y=ally(),
        tension=6,
    ),
]
BOSS_POWERS = [
    row("That will not Work Again", {"die": 1}, state={"damage": 16}),
    row("Behold my True Power", AWAY, {"head": ["Needle Storm"]}, A=hero()),
    row("Come Forth, my Minions", {"state": {"genre": 0}}),
    row("I Believe This is Yours (Beam)", HARMLESS),
    row("Resistance is Futile", {"state": {"energy": 5}}, THIRSTY, {"energy": 0}, A=hero()),
    row(
        "Do you Desire the Power?",
        {"A": hero()},
        A=foe(damage=28, sheet=grunt(bonus={"evasion": 20})),
    ),
    row("Die for Me!", {"A": hero(sheet=NIMBLE)}, A=hero(sheet=NIMBLE, damage=30)),
    row("Show me your Resolve", HARMLESS, state={"damage": 16}, A=hero(), tension=4),
    row("You are too Slow", {"die": 2}, die=10, state={"damage": 16}, A=hero()),
    row("Your Fate is Sealed", AWAY, A=hero(sheet=NIMBLE), tension=4),
]
STRUCK = {"die": 9, "tension": 4}
UPGRADES = [
    *(
        row(name, HARMLESS, **STRUCK)
        for name in (
            "ECS",
            "Tracking System (Beam)",
            "Learning Computer",
            "Reactive Booster (Beam)",
            "Oscillating Armor (Melee)",
            "Friction Field",
            "Custom Barrier (Beam)",
            "Gravagne Field",
        )
    ),
    row(
        "Sacrifice",
        {"y": ally(), "state": {"damage": 27}},
        {"features": ["Fortress"]},
        prey="y",
        y=ally(sheet=gunner(), damage=27, genre=0),
    ),
    row(
        "Guardian Maneuver",
        {"y": ally("A1")},
        UNARMED | {"features": ["Fortress"]},
        y=ally(sheet=gunner(), genre=0, damage=16),
        A=hero("J5"),
        prey="y",
    ),
    row("Support Fire", {"y": ally(sheet=grunt())}, y=ally(), A=hero()),
    row(
        "Battlefield Commander",
        {"y": ally()},
        UNARMED,
        y=ally(damage=24),
        says="Battlefield Commander/y",
        A=foe("J5"),
    ),
    row(
        "Resupply",
        {"y": ally(energy=6)},
        UNARMED,
        y=ally(sheet=grunt(arms=["Wormhole Assault"], bonus={"accuracy": 8}), energy=0),
    ),
    row("Reload", {"y": ally(sheet=BOMBER)}, UNARMED, y=ally(sheet=BOMBER, uses=SPENT)),
    row("Jury Rig", {"y": ally()}, UNARMED, y=ally(damage=24)),
    row("Overcharger (Gravagne Field)", AWAY, UNARMED, y=ally(damage=16)),
    row("Over-Booster", {"state": {"maimed": (Area.TORSO,)}}, **AWAY),
    row("Artillery Mode", {"A": foe()}, A=foe("L5")),
    row("Anti-Gravity", {"environment": "Space"}, terrain={"E5": "^"}),
    row("Three Times Faster", AWAY, A=hero()),
    row(
        "Beast Mode",
        {"A": foe("K5"), "B": foe("K6"), "C": foe("K4")},
        {"kind": "Melee"},
        A=foe("F5"),
        B=foe("F6"),
        C=foe("F4"),
    ),
    row("Stealth Field", {"state": {"energy": 0}}, A=hero(), B=hero("H6")),
    row("Transformation (Jet, Tank)", AWAY, UNARMED | {"set": FORMS}, tension=4),
    row("Frames (Jet, Tank)", {"formation": False}, UNARMED | {"set": FORMS}, formation=True),
    row("Assistant", WHOLE, state={"damage": 16}, says="Micromanage", **HARMLESS),
    row("Expansion Pack (Reload)", {"die": 2}, die=10, tension=5),
    row("Sidekick (Nega-G Rounds)", {"formation": False}, formation=True),
    row(
        "Sidekick (Nega-G Rounds)",
        {"prey": "x"},
        UNARMED,
        formation=True,
        rounds=3,
        prey="x+",
        says="Repair",
    ),
    row(
        "Component Unit (Mate)",
        {"y": ally(sheet=gunner(name="Mate", tier="grunt")), "state": {}},
        state={"damage": 26},
        y=ally(sheet=gunner(name="Mate", tier="grunt"), damage=26),
    ),
    *(
        row(
            f"{kind} ({mine})",
            {"y": ally(sheet=mate), "state": {}},
            state={"damage": 26},
            y=ally(sheet=mate, damage=26),
        )
        for kind, mine, theirs in (
            ("God Combination", "Test, Mate", "Test, Mate"),
            ("Unison Combination", "Mate", "Test"),
        )
        for mate in [gunner(name="Mate", tier="grunt", torso=[f"{kind} ({theirs})"])]
    ),
]
ARCHETYPES = [
    row("Experimental Reactor", AWAY, THIRSTY, A=hero(damage=16)),
    row("Invincible Frame", WHOLE, state={"maimed": (Area.ARMS,)}),
    row("Limiter Release", {"state": {"damage": 28}, "A": hero()}, **KILL),
    row("Regenerative", {"state": {}, **HARMLESS}, {"head": ["Jury Rig"]}, {"damage": 16}),
]
ROWS = [*POWERS, *BOSS_POWERS, *UPGRADES, *ARCHETYPES]


@pytest.mark.parametrize(("entry", "name", "calls", "idle"), ROWS)
def test_it_is_used_when_it_pays_and_not_otherwise(entry, name, calls, idle):
    assert name in played(entry, **calls)
    assert name not in played(entry, **idle)


WEAPONS = [name for name, entry in CONTENT.entries.items() if entry.weapon and name != "Slam"]


@pytest.mark.parametrize("weapon", WEAPONS)
def test_every_weapon_is_fired(weapon):
    near = "F5" if CONTENT.entries[weapon].weapon.max_range < 3 else "H5"
    prey = hero(near, mecha("Destroyer"), damage=20)
    said = played(weapon, UNARMED, {}, A=prey, tension=4, rounds=2)
    assert any(f"{action} {weapon}" in said for action in ("Attack", "Engage", "Suppress"))


def test_it_slams_only_when_it_can_bear_the_recoil():
    def said(damage):
        return answers(
            x=at("E5", grunt(), damage=damage), A=foe("F5", grunt("Destroyer")), tension=4
        )

    assert "Slam" in said(0)
    assert "Slam" not in said(30)


def test_it_catches_an_ally_in_a_blast_only_to_finish_a_foe():
    def said(damage):
        bomber, tangled = grunt(arms=["Bombardment"]), ally("J5", grunt("Eagle"))
        return answers(x=at("E5", bomber), y=tangled, A=hero("J5", mecha("Shield"), damage=damage))

    assert "Attack Bombardment" in said(52)
    assert "Bombardment" not in said(0)


def only_modifies_attacks(name):
    """Whether an entry always applies, which leaves the AI nothing to decide."""
    ability = Ability.registry.get(name, Ability)
    hooks = {hook for hook in HOOKS if getattr(ability, hook) is not getattr(Ability, hook)}
    return bool(hooks) and hooks <= {"attacking", "defending"}


def test_every_power_and_upgrade_with_a_choice_has_a_row():
    kinds = (Kind.POWER, Kind.BOSS_POWER, Kind.UPGRADE)
    wanted = {
        name for name, e in CONTENT.entries.items() if e.kind in kinds and e.group != "module"
    }
    wanted = {name for name in wanted if not only_modifies_attacks(name)}
    assert wanted <= {each.values[0].partition(" (")[0] for each in ROWS}
