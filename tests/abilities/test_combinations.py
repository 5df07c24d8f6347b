import pytest
from attrs import evolve

from ggg_tui.data.reading import FileError
from ggg_tui.rules.incoming import Incoming
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Attributes
from ggg_tui.rules.state import Body, Fate, Phase
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

GOD, UNISON, COMPONENT = "God Combination", "Unison Combination", "Component Unit"
# What Alpha and Beta each have. Alpha is the lead, and Beta the one who can always start it.
UPGRADES = {
    GOD: ([f"{GOD} (Alpha, Beta)"], [f"{GOD} (Alpha, Beta)"]),
    UNISON: ([f"{UNISON} (Beta)"], [f"{UNISON} (Alpha)"]),
    COMPONENT: ([], [f"{COMPONENT} (Alpha)"]),
}
every_kind = pytest.mark.parametrize("kind", UPGRADES)
with_a_passenger = pytest.mark.parametrize("kind", [GOD, COMPONENT])


def sheets(kind, alpha=None, beta=None):
    """Alpha is a gunner, and Beta has no Weapon unless it is given one."""
    alpha, beta = dict(alpha or {}), dict(beta or {})
    for keys, upgrades in zip((alpha, beta), UPGRADES[kind], strict=True):
        keys["other"] = [*keys.get("other", ()), *upgrades]
    return gunner(name="Alpha", **alpha), mecha(name="Beta", **beta)


def apart(kind, alpha=None, beta=None, a=None, b=None, zone="B3", **others):
    """It is Beta's Turn, and Alpha's is next."""
    one, two = sheets(kind, alpha, beta)
    enemy = {"x": at("E2", gunner(tier="grunt"))} | others
    return Skirmish(B=at(zone, two, **b or {}), A=at("B2", one, **a or {}), **enemy)


def combine(s, kind, *script, **parts):
    return s.act(UPGRADES[kind][1][0], *script, **parts)


def combined(kind, alpha=None, beta=None, a=None, b=None):
    """Before the first Round, whose order is Alpha, the enemy, Beta and another enemy."""
    one, two = sheets(kind, alpha, beta)
    s = Skirmish(
        formation=True,
        A=at("B2", one, **a or {}),
        x=at("E2", gunner(tier="grunt")),
        B=at("B8", two, **b or {}),
        y=at("E3", gunner(tier="grunt")),
    )
    return s.play(f"B/{kind}/with Alpha" if kind == COMPONENT else f"A/{kind}/with Beta")


def beam(name="Gun", area="legs", **purchases):
    return {area: [name], "custom": {name: {"type": "Beam", "accurate": 6} | purchases}}


@pytest.mark.entry("God Combination", "Unison Combination", "Component Unit")
@every_kind
def test_combining_takes_an_action_from_each_and_makes_one_target(kind):
    s = combine(apart(kind), kind)
    assert s.why_not("Maneuver") == "its Action is spent"
    s.play("pass")
    assert [unit.id for unit in s.battle.enemies(s.x)] == ["A"]
    assert s.wait().why_not("Maneuver") is None
    assert s.wait().why_not("Attack", "Gun", "x") is None


@pytest.mark.entry("God Combination", "Unison Combination", "Component Unit")
@every_kind
def test_they_must_be_within_one_zone_after_the_move_and_out_of_duels(kind):
    name = UPGRADES[kind][1][0]
    s = apart(kind, zone="B4")
    assert (s.why_not(name), s.why_not(name, to="B3")) == ("too far apart", None)
    s = apart(kind, a={"duel": "x"}, x=at("B2", grunt(), duel="A"))
    assert s.why_not(name) == "A is not free"


@pytest.mark.entry("God Combination", "Unison Combination", "Component Unit")
@every_kind
def test_another_players_unit_may_refuse(kind):
    s = combine(apart(kind, a={"seat": "friend"}), kind, "no")
    assert (s.A.body, s.B.body, s.why_not("Maneuver")) == (Body.MECHA, Body.MECHA, None)


@pytest.mark.entry("God Combination", "Unison Combination", "Component Unit")
@every_kind
def test_they_may_deploy_combined_from_anywhere_and_never_part(kind):
    s = combined(kind)
    assert (s.B.body, str(s.B.zone), s.why_not("Maneuver")) == (Body.PASSENGER, "B2", None)
    assert s.turn.why_not("A/Eject/B3") == "Combined"


@pytest.mark.entry("God Combination", "Unison Combination")
@pytest.mark.parametrize("kind", [GOD, UNISON])
def test_everyone_needs_the_same_upgrade(kind):
    s = Skirmish(B=at("B3", sheets(kind)[1]), A=at("B2", mecha(name="Alpha")), x=at("H2", grunt()))
    assert s.why_not(UPGRADES[kind][1][0]) == "A lacks it"


@pytest.mark.entry("God Combination", "Unison Combination", "Component Unit")
@every_kind
def test_combining_restores_threshold_energy_maims_and_limited_weapons(kind):
    hurt = {"damage": 9, "maimed": ("legs",), "energy": 1}
    s = apart(kind, {"head": ["Bombardment"]}, a=hurt, b=hurt).wait()
    combine(s.attack("Bombardment", "x", 1, 1, 1).wait(), kind).play("pass").wait(2)
    assert (s.A.damage, s.A.maimed, s.A.energy) == (0, (), 6)
    assert s.why_not("Attack", "Bombardment", "x") is None


@pytest.mark.entry("God Combination", "Unison Combination", "Component Unit")
@every_kind
def test_each_pilot_gains_a_levels_genre_point_once(kind):
    s = combined(kind, a={"deepest": 1}).wait().attack("Gun", "A", 8, "legs")
    assert (s.A.genre, s.B.genre) == (1, 2)
    s = combined(kind, b={"deepest": 1}).wait(3).attack("Gun", "AB"[kind == UNISON], 8, "legs")
    assert (s.A.genre, s.B.genre) == (2, 1)


@pytest.mark.entry("God Combination", "Unison Combination", "Component Unit")
@every_kind
def test_every_pilot_ejects_when_it_falls(kind):
    s = apart(kind, C=at("A9", grunt()))
    combine(s, kind).play("pass").A.damage = 31
    s.attack("Gun", "A", 3)
    assert (s.A.fate, s.B.fate) == (Fate.DESTROYED, Fate.DESTROYED)
    assert (s["A°"].injury, s["B°"].injury) == (2, 2)


@pytest.mark.entry("God Combination", "Component Unit")
@with_a_passenger
def test_the_lead_has_the_others_gear_in_the_same_areas(kind):
    s = combined(kind, beta=beam("Lance") | {"head": ["Gravagne Field"]})
    s.attack("Lance", "x", 3).attack("Gun", "A", 7, "A/Gravagne Field")
    assert (s.x.damage, s.A.damage) == (3, 2)
    s.wait().attack("Gun", "A", 6, "legs")
    assert s.why_not("Attack", "Lance", "x") == "Legs Maimed"


@pytest.mark.entry("God Combination", "Component Unit")
@with_a_passenger
def test_archetypes_and_assistants_come_along_and_features_stay_behind(kind):
    beta = {"archetypes": ["Invincible Frame"], "features": ["Fortress"], "head": ["Assistant"]}
    s = combined(kind, beta=beta).act("Boost", to="B3")
    assert s.turn.grant.cause == "Assistant"
    assert s.play("pass").attack("Gun", "A", 5).A.damage == 5 - 1


@pytest.mark.entry("God Combination", "Assistant")
def test_two_assistants_of_one_name_each_act():
    s = combined(GOD, {"head": ["Assistant"]}, {"head": ["Assistant"]}).wait()
    assert s.act("Micromanage", 1).act("Micromanage", 1).turn.unit.id == "x"


@pytest.mark.entry("God Combination", "Expansion Pack", "Transformation")
def test_a_partners_pack_and_forms_come_whole_even_under_the_leads_own_names():
    def packed(gear, **sets):
        return {"other": ["Expansion Pack (Kit)"], "set": {"Kit": {"gear": [gear]}} | sets}

    beta = packed("Resupply", Jet={"legs": ["Anti-Gravity"]}, Tank={"torso": ["Power Module"]})
    beta["other"].append("Transformation (Jet, Tank)")
    s = combined(GOD, packed("Reload"), beta).play("A/Transformation/Tank").wait()
    assert s.battle.attributes(s.A).armor == 4 + 2
    s.attack("Gun", "A", 8, "A/Expansion Pack/B's Kit")
    held = {gear.name for gear in s.battle.kit(s.A).gear}
    assert (s.A.damage, held & {"Reload", "Resupply"}) == (3, {"Reload"})


@pytest.mark.entry("God Combination", "Sidekick")
def test_a_partners_sidekick_follows_the_lead():
    beta = {"other": ["Sidekick (Pal)"], "set": {"Pal": {"gear": ["Resupply"]}}}
    one, two = sheets(GOD, beta=beta)
    s = Skirmish(formation=True, A=at("B2", one), x=at("M2", grunt()), B=at("B8", two))
    s.play("B/Sidekick/Pal to C8", f"A/{GOD}/with Beta").wait()
    assert (s.turn.unit.id, s.turn.unit.owner) == ("B+", "A")


@pytest.mark.entry("Component Unit", "Custom Blueprints", "Berserker")
def test_a_component_units_archetypes_work_for_its_host():
    beta = {
        "archetypes": ["Custom Blueprints", "Berserker (Fang)"],
        "custom": {"Fang": {"type": "Melee"}},
    }
    s = combined(COMPONENT, beta=beta)
    assert s.A.sheet.attributes == mecha(archetypes=["Custom Blueprints"]).attributes
    assert "Fang" not in s.battle.kit(s.A).weapons
    s.A.damage = s.A.capacity - 1
    assert "Fang" in s.battle.kit(s.A).weapons


@pytest.mark.entry("Unison Combination", "Technique")
def test_a_unison_is_one_enemy_whoever_is_at_the_controls():
    one, two = sheets(UNISON)
    foe = gunner(gun={"technique": 1}, tier="grunt")
    s = Skirmish(formation=True, A=at("B2", one), x=at("E2", foe), B=at("B8", two))
    s.play(f"A/{UNISON}/with Beta").wait().attack("Gun", "A", 1).wait()
    s.state.initiative = ("B", "x", "A")  # So that x next meets the other pilot.
    s.battle.state.turn, s.state.phase = 0, Phase.UPKEEP
    s.referee = Referee(s.battle)
    assert s.wait().forecast("Gun", "B").numbers.no_tension


@pytest.mark.entry("God Combination", "Component Unit", "Steer")
@with_a_passenger
def test_a_passenger_has_no_free_move_and_no_attack_but_may_steer(kind):
    s = combined(kind).wait(2)
    assert s.why_not("Attack", "Gun", "x") == s.why_not("Boost", to="B3") == "not at the controls"
    assert s.why_not("Maneuver", to="B3") == "cannot Move"
    assert s.why_not("Steer", to="B4") == "cannot Move that far"
    assert str(s.act("Steer", to="A1").A.zone) == str(s.B.zone) == "A1"


@pytest.mark.entry("God Combination", "Component Unit")
@with_a_passenger
def test_a_passenger_may_disengage(kind):
    s = combined(kind).act("Boost", to="D2").attack("Gun", "A", 1, action="Engage", to="D2")
    assert s.A.duel == "x"
    assert s.act("Disengage", to="C2").A.duel == ""


@pytest.mark.entry("God Combination", "Component Unit")
@with_a_passenger
@pytest.mark.parametrize(
    ("action", "parts", "damage"), [("Micromanage", {}, 2), ("Jury Rig", {"target": "A"}, 2)]
)
def test_a_passenger_repairs_with_their_own_systems(kind, action, parts, damage):
    s = combined(kind, beta={"head": ["Jury Rig"]}, b={"genre": 3}).wait().attack("Gun", "A", 7)
    assert s.act(action, 2, **parts).A.damage == damage


@pytest.mark.entry("God Combination", "Component Unit")
@with_a_passenger
@pytest.mark.parametrize(
    ("action", "dice", "effect"),
    [("Maneuver", (1,), "Maneuvering"), ("Overcharger (ECS)", (1,), "Overcharged Evasion")],
)
def test_what_a_passenger_does_lasts_until_their_own_next_turn(kind, action, dice, effect):
    s = combined(kind, beta={"head": ["Overcharger (ECS)"]}).wait(2)
    s.act(action, *dice, target="A" * (action != "Maneuver")).wait(2)
    assert s.A.effect(effect)
    assert s.wait().A.effect(effect) is None


@pytest.mark.entry("God Combination", "Maneuvering")
def test_two_pilots_cannot_keep_one_good_maneuver_going():
    s = combined(GOD).act("Maneuver", 9).wait().act("Maneuver", 1).wait().act("Maneuver", 1)
    assert s.attack("Gun", "A", 9, 3).A.damage == 4 - 1


@pytest.mark.entry("God Combination", "Component Unit")
@with_a_passenger
def test_an_upgrade_comes_with_its_spent_uses_and_a_mode_keeps_running(kind):
    s = apart(kind, beta={"head": ["Resupply", "Over-Booster"]}, b={"uses": {"Resupply": 3}})
    combine(s.play("B/Over-Booster/on"), kind).play("pass").wait(2)
    assert s.why_not("Resupply", target="A") == "no uses left"
    assert s.act("Maneuver", 1, to="B4").A.energy == 5
    assert s.wait(2).play("A/Over-Booster/off").turn.why_not("A/Over-Booster/on") == "already used"


@pytest.mark.entry("God Combination", "Component Unit")
@with_a_passenger
def test_a_pilot_pays_for_their_own_power(kind):
    s = combined(kind, beta={"powers": ["Righteous Fury"]})
    s.attack("Gun", "x", 2, "A/Righteous Fury", 4)
    assert (s.x.damage, s.A.genre, s.B.genre) == (6, 1, 0)


@pytest.mark.entry("God Combination", "Power Module", "Speed Module")
@pytest.mark.parametrize(("maimed", "defences"), [((), (9, 6)), (("legs",), (11, 4))])
def test_the_other_module_is_only_a_spare(maimed, defences):
    s = combined(GOD, {"legs": ["Power Module"]}, {"head": ["Speed Module"]})
    s.A.maimed = maimed
    now = s.battle.attributes(s.A)
    assert (now.evasion, now.armor) == defences


@pytest.mark.entry("God Combination", "Cryptid")
def test_a_combined_unit_is_out_when_a_cryptid_defeats_the_pilot_at_the_controls():
    cryptid = at("E2", gunner(tier="grunt", features=["Cryptid"]))
    s = combine(apart(GOD, a={"injury": 12}, x=cryptid), GOD).play("pass").attack("Gun", "A", 7, 1)
    assert (s.A.fate, s.B.fate) == (Fate.DISABLED, Fate.DISABLED)


@pytest.mark.entry("Component Unit")
def test_a_component_lends_its_enhancements_which_do_not_stack():
    alpha = {"enhancements": {"armor": 2, "accuracy": 1}}
    beta = {"chassis": "Shield", "enhancements": {"armor": 1, "accuracy": 3, "threshold": 2}}
    assert combined(COMPONENT, alpha, beta).A.sheet.attributes == Attributes(9, 6, 10, 6, 5, 4)


@pytest.mark.entry("Component Unit")
def test_a_component_names_one_unit():
    with pytest.raises(FileError, match="the name of a unit"):
        mecha(other=["Component Unit (Alpha, Gamma)"])


@pytest.mark.entry("God Combination", "Component Unit")
@pytest.mark.parametrize(("kind", "doubled"), [(GOD, True), (COMPONENT, False)])
@pytest.mark.parametrize(
    ("own", "other"),
    [
        ("Bombardment", "Interference Cloud"),
        ("Radiant Fist", "Gallant Kick"),
        ("Armor Breaker", "Genius Missile"),
    ],
)
def test_only_a_god_combination_doubles_up_on_limited_weapons(kind, doubled, own, other):
    s = combined(kind, {"head": [own]}, {"head": [other]})
    assert (other in s.battle.kit(s.A).weapons) is doubled
    s = combined(kind, beta={"head": [other]})
    assert other in s.battle.kit(s.A).weapons


@pytest.mark.entry("God Combination")
def test_two_of_one_weapon_each_have_their_own_shot():
    s = combined(GOD, {"head": ["Bombardment"]}, {"head": ["Bombardment"]})
    s.attack("Bombardment", "x", 1, 1, 1).wait(3)
    assert s.why_not("Attack", "Bombardment", "x") == "spent"
    assert s.attack("B's Bombardment", "x", 1, 1, 2).x.damage == 1 + 2


@pytest.mark.entry("God Combination")
def test_a_god_combination_has_the_best_of_each_attribute_but_systems():
    s = combined(GOD, beta={"chassis": "Destroyer"}, b={"genre": 3})
    assert s.A.sheet.attributes == Attributes(9, 5, 10, 8, 2, 6)
    assert (s.A.left, s.A.energy, s.battle.systems(s.A)) == (40, 8, 1)


@pytest.mark.entry("God Combination")
def test_a_remote_that_is_already_out_gains_the_better_attributes():
    s = apart(GOD, {"gun": {"remote": "Agile"}}, {"chassis": "Destroyer"}).wait()
    combine(s.play("A/Gun/deploy to C2").wait(2), GOD).play("A/Gun/act for Energy")
    assert s.attack("Gun", "x", 1).x.damage == 2 + 2  # Tension 2, and Penetration 6.


@pytest.mark.entry("God Combination")
def test_three_pay_five_for_each_other_and_combine_in_a_chain():
    name = f"{GOD} (Alpha, Beta, Gamma)"
    alpha, beta, gamma = (mecha(name=each, other=[name]) for each in ("Alpha", "Beta", "Gamma"))
    s = Skirmish(C=at("B4", gamma), B=at("B3", beta), A=at("B2", alpha), x=at("H2", grunt()))
    assert alpha.find(GOD).cost == 10
    assert [unit.id for unit in s.act(name).battle.passengers(s.A)] == ["C", "B"]


@pytest.mark.entry("Unison Combination")
def test_in_unison_each_pilot_has_their_own_gear_and_form():
    s = combined(UNISON, beta=beam("Lance") | {"chassis": "Eagle"})
    assert s.why_not("Attack", "Lance", "x") == "no such Weapon"
    s.attack("Gun", "x", 3).attack("Gun", "A", 3)
    assert s.why_not("Attack", "Gun", "y") == "no such Weapon"
    s.attack("Lance", "y", 3, to="C3").attack("Gun", "B", 3)
    # An Eagle has 3 more Accuracy, 4 less Penetration and 2 more Evasion.
    assert (s.x.damage, s.y.damage, s.A.damage, str(s.A.zone)) == (3, 2, 3 + 1, "C3")


@pytest.mark.entry("Unison Combination")
def test_in_unison_threshold_energy_and_systems_are_shared_averages():
    beta = beam(hungry=2) | {"chassis": "Shield", "enhancements": {"energy": 3}}
    s = combined(UNISON, {"gun": {"hungry": 1}}, beta, b={"genre": 4})
    assert (s.A.level_size, s.A.energy, s.battle.systems(s.A)) == (12, 8, 3)
    s.attack("Gun", "x", 1).wait().attack("Gun", "x", 1)
    assert (s.B.level_size, s.B.energy, s.battle.systems(s.B)) == (12, 8 - 1 - 2, 3)


@pytest.mark.entry("Unison Combination")
def test_a_maim_or_a_duel_passes_with_the_body():
    s = combined(UNISON, beta=beam()).act("Boost", to="D2")
    s.attack("Gun", "A", 8, "legs", action="Engage", to="D2")
    assert (s.B.duel, s.x.duel, s.why_not("Attack", "Gun", "x")) == ("x", "B", "Legs Maimed")


@pytest.mark.entry("Unison Combination", "Retreat")
def test_a_maneuver_covers_every_form_and_only_its_pilot_may_retreat():
    s = combined(UNISON).act("Maneuver", 1).wait()
    assert s.turn.why_not("B/Retreat") == "not on offer"
    s.wait().attack("Gun", "B", 9, 1)
    assert (s.A.damage, s.turn.why_not("A/Retreat")) == (0, None)


@pytest.mark.entry("Unison Combination")
def test_a_mode_outlasts_combining_and_works_only_in_its_own_form():
    s = apart(UNISON, beta=beam() | {"core": ["Three Times Faster"]}).play(
        "B/Three Times Faster/on"
    )
    s.wait().act(UPGRADES[UNISON][0][0])
    assert s.forecast("Gun", "A").profile.numbers().advantage == 0
    assert s.wait().B.effect("Three Times Faster")


@pytest.mark.entry("Unison Combination", "Sidekick")
def test_each_pilot_in_unison_keeps_their_sidekick():
    one, two = sheets(UNISON, beta={"other": ["Sidekick (Reload)"]})
    s = Skirmish(formation=True, A=at("B2", one), B=at("B3", two), x=at("H2", grunt()))
    s.play("B/Sidekick/Reload to C3", f"A/{UNISON}/with Beta").wait(2)
    assert s.turn.unit.id == "B+"


@pytest.mark.entry("Unison Combination", "Synchro Attack")
@pytest.mark.parametrize(
    ("price", "genre", "refusal"), [("point", 0, None), ("action", 1, "its Action is spent")]
)
def test_a_partner_in_unison_may_pay_a_genre_point_for_a_synchro_attack(price, genre, refusal):
    s = combined(UNISON, beta=beam(accurate=2))
    s.attack("Gun", "x", 3, price, action="Synchro Attack", dials={"with B": "Gun"}).wait()
    assert (s.x.damage, s.B.genre, s.why_not("Maneuver")) == (3 + 2, genre, refusal)


@pytest.mark.entry("Unison Combination", "Synchro Attack")
def test_a_partner_in_unison_cannot_lend_a_weapon_from_a_maimed_area():
    s = combined(UNISON, beta=beam()).wait().attack("Gun", "A", 8, "legs").wait(2)
    assert s.why_not("Synchro Attack", "Gun", "x", dials={"with B": "Gun"}) == "no Ally in range"


@pytest.mark.entry("God Combination", "Custom Blueprints")
def test_a_partners_blueprints_raise_the_best_of_each_attribute_once():
    blueprints = {"archetypes": ["Custom Blueprints"]}
    for alpha in None, blueprints:
        s = combined(GOD, alpha, blueprints | {"chassis": "Shield"})
        assert (s.A.sheet.attributes.evasion, s.A.sheet.attributes.armor) == (9 + 1, 7 + 1)


@pytest.mark.entry("God Combination", "Core")
def test_each_core_has_its_own_archetype_and_no_spent_use_comes_back():
    s = combined(GOD, beta={"archetypes": ["Invincible Frame"]}).wait()
    s.A.damage, s.A.uses = 31, {"Invincible Frame": 1}
    s.attack("Gun", "A", 2)
    assert [bool(s[key].sheet.find("Invincible Frame")) for key in ("A°", "B°")] == [False, True]
    assert s["B°"].uses["Invincible Frame"]


@pytest.mark.entry("God Combination", "Core")
def test_a_core_keeps_no_more_of_the_combined_energy_than_its_own_gear_holds():
    s = combined(GOD)
    own = s.battle.setup.starter("A").sheet.attributes.energy
    s.wait().A.damage, s.A.energy = 31, own + 1
    s.attack("Gun", "A", 2)
    assert s["A°"].energy == own


def test_the_next_turns_can_be_foreseen_at_each_event_of_a_combined_units_destruction():
    s = combined(UNISON).wait()
    s.battle.energy_source(s.A).damage = s.battle.energy_source(s.A).capacity - 1
    s.battle.emit = lambda event: Incoming(s.battle, Side.ENEMY)
    s.attack("Gun", s.battle.energy_source(s.A).id, 8, 10, 10)
    assert (s.A.fate, s.B.fate) == (Fate.DESTROYED, Fate.DESTROYED)


@with_a_passenger
def test_a_combined_units_attributes_stop_at_the_most_that_a_save_holds(kind):
    s = apart(kind, beta={"archetypes": ["Custom Blueprints"]})
    s.A.sheet = evolve(s.A.sheet, attributes=Attributes(*[250] * 6))
    assert combine(s, kind).A.sheet.attributes == Attributes(*[250] * 6)
