"""The default Genre Powers that a pilot may use on a Turn of a Match (p. 102)."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.data.pilot import ATTRIBUTES, Trait
from ggg_tui.season.on_foot import genre_powers as powers
from ggg_tui.season.on_foot import match_actions
from ggg_tui.season.on_foot.abilities.deathblows import Deathblow
from ggg_tui.season.on_foot.foot_match import NO_ACTION, Fighter, FootMatch
from ggg_tui.season.on_foot.genre_powers import Payer
from ggg_tui.season.on_foot.pilot_ability import PilotAbility
from ggg_tui.season.prompts import Option

HEADING = "Genre Powers"


def turn(match: FootMatch, fighter: Fighter) -> Iterator[Option]:
    """A pilot's whole menu: the Actions, and then any Powers."""
    yield from match_actions.turn(match, fighter)
    if not fighter.deathblows_called and (options := tuple(_powers(match, fighter))):
        yield Option(HEADING, under=options, listing=True, priced=True)


def _powers(match: FootMatch, fighter: Fighter) -> Iterator[Option]:
    scene, themes = match.scene, match.scene.stakes.themes
    if user := powers.payer(scene, fighter.member, themes):
        groups = {
            powers.SYNCHRO_ATTACK: _joint_attacks,
            powers.MID_SCENE_UPGRADE: _upgrades,
            powers.DATA_ANALYST: _analyses,
        }
        for name, listed in groups.items():
            if under := tuple(listed(match, fighter, user)):
                yield Option(name, under=under, listing=True, priced=True)
        rule = "Leave the Match. If nobody is left in it, there is neither gain nor loss."
        yield user.option(powers.LIVE_ANOTHER_DAY, partial(match.escape, fighter), rule, -1)
    present = [each.member for each in match.fighters]
    for absent in (each for each in scene.run.living if each not in present):
        if match.is_pilot(fighter) and (user := powers.payer(scene, absent, themes)):
            yield _arrival(match, user, fighter.ours)


def _joint_attacks(match: FootMatch, fighter: Fighter, user: Payer) -> Iterator[Option]:
    def give_up_a_turn(other: Fighter, option: Option) -> object:
        other.loses_turn = True
        return option.act()

    for other in (each for each in match.side(fighter.ours) if not each.loses_turn):
        for foe in match.targets(fighter):
            if joint := powers.synchro_attack(user, match.attack(fighter, foe), other.member):
                joint = evolve(joint, price=f"{joint.price} It takes {other.name}'s next Turn.")
                label = f"{foe.name}, with {other.name}"
                option = match_actions.attack_option(match, fighter, [foe], joint, (), label)
                yield evolve(option, act=partial(give_up_a_turn, other, option))


def _is_for_matches(ability: PilotAbility) -> bool:
    acts = type(ability).match_actions is not PilotAbility.match_actions
    return acts or bool(ability.cover) or isinstance(ability, Deathblow)


def _upgrades(match: FootMatch, fighter: Fighter, user: Payer) -> Iterator[Option]:
    def buy(trait: Trait) -> str:
        powers.buy(match.scene, fighter.member, trait)
        return NO_ACTION

    for trait in (a.trait for a in powers.new_traits(fighter.member) if _is_for_matches(a)):
        if powers.could_buy(fighter.member, trait):
            rule = f"{trait.entry.text} {powers.purchase_words(trait)}"
            option = user.option(powers.MID_SCENE_UPGRADE, partial(buy, trait), rule)
            yield evolve(option, label=trait.name, note=f"{trait.cost} PP")


def _analyses(match: FootMatch, fighter: Fighter, user: Payer) -> Iterator[Option]:
    def analyse(foe: Fighter) -> str:
        pilot = foe.member.pilot
        numbers = ", ".join(f"{name.title()} {pilot.attribute(name)}" for name in ATTRIBUTES)
        bought = ", ".join(map(str, (*pilot.skills, *pilot.traits))) or "No Skills or Traits"
        match.scene.say(f"{foe.name}: {numbers}. {bought}.", "notice")
        return NO_ACTION

    for foe in match.foes(fighter):
        rule = "Learn a foe's Attributes, Skills and Traits. It takes no Action."
        option = user.option(powers.DATA_ANALYST, partial(analyse, foe), rule)
        yield evolve(option, label=foe.name)


def _arrival(match: FootMatch, user: Payer, ours: bool) -> Option:
    def join() -> str:
        match.join(user.member, ours)
        return NO_ACTION

    rule = f"{user.member.name} joins the Match, and acts last. It takes no Action."
    option = user.option(powers.LIVE_ANOTHER_DAY, join, rule)
    return evolve(option, label=f"{user.member.name}: {powers.LIVE_ANOTHER_DAY}")
