"""Gathers an attack on one target into a profile of named modifiers."""

from __future__ import annotations

from ggg_tui.common.caches import process_cache
from ggg_tui.common.classes import define
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import TEST_STATS, Gamble, Modifier, Profile, Stat
from ggg_tui.rules.orders import ASSIST, ENGAGE, SUPPRESS
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Use, can_be_attacked

TRADE = "trade"
ASSISTING = Modifier(ASSIST, Stat.ADVANTAGE, -1)
_BY_ACTION = {ASSIST: ASSISTING, SUPPRESS: Modifier(SUPPRESS, Stat.SUPPRESSING)}
_OFFENSIVE = (Stat.ACCURACY, Stat.PENETRATION)
# What halves or removes Evasion or Armor leaves alone what a Power has added (pp. 75, 76).
_AS_BONUS = {Stat.EVASION: Stat.EVASION_BONUS, Stat.ARMOR: Stat.ARMOR_BONUS}
_REDUCED_BODIES = {Body.CORE: "Core", Body.UNMANNED: "No pilot"}


@process_cache(1 << 10)
def _printed_offense(
    accuracy: int,
    penetration: int,
    weapon: str,
    weapon_accuracy: int,
    weapon_penetration: int,
    tension: int,
) -> tuple[Modifier, ...]:
    """The modifiers that an attacker has before any ability."""
    return (
        Modifier("Accuracy", Stat.ACCURACY, accuracy),
        Modifier(weapon, Stat.ACCURACY, weapon_accuracy),
        Modifier("Tension", Stat.TENSION, tension),
        Modifier("Penetration", Stat.PENETRATION, penetration),
        Modifier(weapon, Stat.PENETRATION, weapon_penetration),
    )


@process_cache(256)
def _printed_defense(evasion: int, armor: int, body: Body) -> tuple[Modifier, ...]:
    """The modifiers that a target has before any ability."""
    printed = Modifier("Evasion", Stat.EVASION, evasion), Modifier("Armor", Stat.ARMOR, armor)
    if source := _REDUCED_BODIES.get(body):
        return *printed, Modifier(source, Stat.EVASION_HALVED), Modifier(source, Stat.ARMOR_HALVED)
    return printed


@define
class Attack:
    """An attack on one target, as the `attacking` and `defending` hooks see it."""

    battle: Battle
    use: Use
    attacker: Unit
    target: Unit
    range: int

    @classmethod
    def of(cls, use: Use, target: Unit, battle: Battle | None = None) -> Attack:
        """The Weapon's attack on a target. Pass a view as `battle` to use only what it shows."""
        return cls(battle or use.battle, use, use.unit, target, use.unit.zone.distance(target.zone))

    @property
    def hostile(self) -> bool:
        """Whether the target is an enemy. An area or a stray shot may catch an Ally."""
        return self.attacker.side is not self.target.side

    @property
    def duelling(self) -> bool:
        """Whether the attack is made in a Duel, or to start one."""
        return self.attacker.duel == self.target.id or self.use.order.action == ENGAGE

    @property
    def bystander(self) -> Unit | None:
        """The attacker's Ally, who may be hit because it is in a Duel with the target (p. 98)."""
        partner, use = self.target.duel, self.use
        if not partner or partner == self.attacker.id or use.shape or use.order.action == SUPPRESS:
            return None
        ally = self.battle[partner]
        safe = Flag.NEVER_STRAYS in use.unit_kit.flags or not can_be_attacked(self.battle, ally)
        return None if safe or ally.side is not self.attacker.side else ally

    def offense(self) -> list[Modifier]:
        use, own, weapon = self.use, self.attacker.sheet.attributes, self.use.weapon
        printed = _printed_offense(
            own.accuracy,
            own.penetration,
            use.gear.name,
            weapon.accuracy,
            weapon.penetration,
            self.battle.state.tension,
        )
        modifiers = list(printed)
        if use.order.action in _BY_ACTION:
            modifiers.append(_BY_ACTION[use.order.action])
        if use.order.dials and use.order.dial(TRADE):
            modifiers.append(Modifier("Trade", Stat.TRADED))
        for ability in use.with_hook(Ability.attacking):
            modifiers += ability.attacking(self)
        if use.unit_kit[Ability.attribute_boosts]:
            modifiers += [m for m in self.battle.boosts(self.attacker) if m.stat in _OFFENSIVE]
        if self.attacker.owner:
            owner = self.battle[self.attacker.owner]
            for ability in self.battle.kit(owner)[Ability.piece_attacking]:
                modifiers += ability.piece_attacking(self)
        return modifiers

    def defense(self) -> list[Modifier]:
        target, own = self.target, self.target.sheet.attributes
        modifiers = list(_printed_defense(own.evasion, own.armor, target.body))
        kit = self.battle.kit(target)
        for ability in kit[Ability.attribute_boosts]:
            for boost in ability.attribute_boosts(self.battle, target):
                if boost.stat in _AS_BONUS:
                    if isinstance(ability, Condition):
                        boost = boost._replace(stat=_AS_BONUS[boost.stat])
                    modifiers.append(boost)
        for ability in kit[Ability.defending]:
            modifiers += ability.defending(self)
        if target.owner:
            for ability in self.battle.kit(self.battle[target.owner])[Ability.piece_defending]:
                modifiers += ability.piece_defending(self)
        for ability in kit[Ability.taking_damage]:
            modifiers += ability.taking_damage(target)
        return modifiers

    def gambles(self) -> list[Gamble]:
        found = []
        for ability in self.use.with_hook(Ability.attack_gamble):
            if gamble := ability.attack_gamble(self):
                found.append(gamble)
        for ability in self.battle.kit(self.target)[Ability.defense_gamble]:
            if gamble := ability.defense_gamble(self):
                found.append(gamble)
        return found

    def active_defenses(self) -> dict[Ability, Gamble]:
        """The Active Defenses that the target could pay for, with what each would add."""
        abilities = self.battle.kit(self.target)[Ability.active_defense_gamble]
        return {each: gamble for each in abilities if (gamble := each.active_defense_gamble(self))}

    def stray_gambles(self) -> list[Gamble]:
        ally = self.bystander
        return Attack.of(self.use, ally).gambles() if ally else []

    def profile(self) -> Profile:
        profile = self._gathered()
        for ability in self.use.unit_kit[Ability.modify_profile]:
            profile = ability.modify_profile(profile)
        return profile

    def _gathered(self) -> Profile:
        modifiers = tuple(self.offense() + self.defense())
        if (ally := self.bystander) is None:
            return Profile(modifiers)
        stray = Attack.of(self.use, ally)
        theirs = (m for m in (*stray.offense(), *stray.defense()) if m.stat not in TEST_STATS)
        return Profile(modifiers, tuple(theirs))
