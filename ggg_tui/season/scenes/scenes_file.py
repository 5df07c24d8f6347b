"""The reader of a file of Scenes."""

import unicodedata
from collections import Counter
from contextlib import suppress
from typing import Any

from attrs import evolve

from ggg_tui.common.names import fold
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import Pack, base_pack
from ggg_tui.data.reading import FileError, Table
from ggg_tui.rules.sheet import Kind, Tier
from ggg_tui.season.additions import additions_to
from ggg_tui.season.campaign import ARCS, UnitNames, campaign_files, named_campaign, read_campaign
from ggg_tui.season.effects import EFFECTS, Effects
from ggg_tui.season.effects.story import ENEMY, FLAG, FRIEND
from ggg_tui.season.map.route import WRITTEN_STOPS, StopKind
from ggg_tui.season.on_foot.attempts import HINDRANCES, named_tests
from ggg_tui.season.placeholders import with_placeholders
from ggg_tui.season.scenes.cast import cast
from ggg_tui.season.scenes.needs import possible_needs
from ggg_tui.season.scenes.scene_types import (
    BattleChange,
    Choice,
    Ending,
    On,
    Recall,
    ScenesFile,
    Script,
    Service,
    When,
)

TAGS = (*HINDRANCES, "base", "urgent", "together", "dangerous", "outdoors", "armed")
TAGS += ("animal", "charm", "game", "show", "lore", "weapons", "fright", "lies", "ambush", "horror")
TAGS += ("officials", "street", "height", "machine", "unseen")
TAGS += ("poison", "vacuum", "heat", "cold", "hunger")
MOST_LISTED, MOST_EFFECT = 6, 10  # A choice's foes or Tests, and the size of a gain or loss.
MOST_SCRAP = 50
_SURPRISE = {"ours": 1, "theirs": -1}
_MECHA = {"grunt": Tier.GRUNT, "rival": Tier.RIVAL}
FORMAT = 2
BATTLE_EFFECTS: tuple[str, ...] = ("intel", "cover", "mire", "mines", "surprise", "ambush")
BATTLE_EFFECTS += ("ally", "alarm", "sabotage", "shortage")
_NAMES = ("base", "rival", "boss")  # They may stand in braces in any text.
_WHEN = When._fields
_SCENE_KEYS: tuple[str, ...] = ("title", "words", "campaign", "tags", "choice")
_SCENE_KEYS += ("chain", "arc", "unknown", "stop", "recall", *_WHEN)
_CHOICE_KEYS: tuple[str, ...] = ("label", "test", "dn", "against", "tries", "tags", "themes")
_CHOICE_KEYS += ("only", "foes", "alone", "surprise", "won", "gain", "lost", "loss")
_CHOICE_KEYS += ("needs", "cost", "mecha", *_WHEN)
_BATTLE_KEYS = ("campaign", "on", "words", "gain", "boss", *_WHEN)
_SERVICE_KEYS = ("label", "words", "cost", "gain", "needs", "campaign")
_ENDING_KEYS = ("campaign", "won", "lost", *_WHEN)


def read_scripts(pack: Pack, file: NamedFile) -> list[Script]:
    return read_scenes_file(pack, file).scripts


@per_content
def read_scenes_file(pack: Pack, file: NamedFile) -> ScenesFile:
    """What a file of Scenes holds. Raises `FileError` with all of its mistakes."""
    top = Table(file.values(), ("format", "scene", "battle", "ending", "service"), [])
    if not any(key in top for key in ("battle", "ending", "service")):
        top.require("scene")
    top.number("format", 1, FORMAT)
    campaigns = campaign_files(pack)
    found = ScenesFile(
        [_script(pack, table, campaigns) for table in top.tables("scene", _SCENE_KEYS)],
        [_battle(pack, table, campaigns) for table in top.tables("battle", _BATTLE_KEYS)],
        [_ending(table, campaigns) for table in top.tables("ending", _ENDING_KEYS)],
        [_service(pack, table, campaigns) for table in top.tables("service", _SERVICE_KEYS)],
    )
    _check_distinct(top, "scene", "title", [script.title for script in found.scripts])
    top.raise_problems(file.path)
    return found


def _check_distinct(table: Table, key: str, what: str, names: list[str]) -> None:
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            table.note(key, f'{count} have the {what} "{name}"')


def _words(table: Table, key: str, *names: str) -> str:
    """Read a paragraph in which only `_NAMES` and these may stand in braces, each by itself."""
    return with_placeholders(table, key, table.line(key), (*names, *_NAMES))


def _flag(name: str) -> str:
    """A flag's name in one spelling, whether its accents were typed as letters or as marks."""
    return unicodedata.normalize("NFC", name)


def _when(table: Table) -> When:
    when = When(*(tuple(map(_flag, table.nonblank_names(key))) for key in _WHEN))
    if both := [flag for flag in when.after if flag in when.unless]:
        table.note("unless", f'has "{both[0]}", which `after` has too')
    return when


def _script(pack: Pack, table: Table, campaigns: dict[str, NamedFile]) -> Script:
    table.require("title", "words", "choice")
    tags = frozenset(table.some_of("tags", TAGS, "tag"))
    choices = tuple(_choice(pack, each, tags) for each in table.tables("choice", _CHOICE_KEYS))
    _check_distinct(table, "choice", "label", [choice.label for choice in choices])
    if choices and all(choice.only for choice in choices):
        table.note("choice", "needs one without `only`, that any squad can take")
    elif choices and not any(choice.is_always_open for choice in choices):
        keys = "`only`, `needs`, `cost`, `after` or `unless`"
        table.note("choice", f"needs one that any squad can take, without {keys}")
    title, chain = table.name("title"), table.name("chain")
    return Script(
        title=title,
        words=_words(table, "words"),
        choices=choices,
        campaign=named_campaign(table, campaigns),
        chain=chain,
        when=_when(table),
        arc=table.number("arc", 1, ARCS, 1),
        stop=_stop(table),
        recalls=tuple(map(_recall, table.tables("recall", ("words", *_WHEN)))),
        flag=_flag(title) if chain else "",
    )


def _stop(table: Table) -> str:
    """A Scene's kind of stop. Earlier files say `unknown = true` for `stop = "unknown"`."""
    usual = StopKind.UNKNOWN if table.flag("unknown") else ""
    return table.one_of("stop", (*WRITTEN_STOPS, StopKind.UNKNOWN), "kind of stop", usual)


def _recall(table: Table) -> Recall:
    table.require("words", "unless" if "unless" in table else "after")
    return Recall(_when(table), _words(table, "words"))


def _battle(pack: Pack, table: Table, campaigns: dict[str, NamedFile]) -> BattleChange:
    table.require("after", "words")
    on = On(table.one_of("on", On, "battle", On.NEXT))
    listed = table.table("gain", BATTLE_EFFECTS)
    gain = {name: listed.number(name, 1, MOST_EFFECT) for name in listed.values}
    boss = _boss(pack, table, on, campaigns) if "boss" in table else ""
    campaign = named_campaign(table, campaigns)
    return BattleChange(_when(table), on, _words(table, "words"), gain, boss, campaign, pack.id)


def _boss(pack: Pack, table: Table, on: On, campaigns: dict[str, NamedFile]) -> str:
    """The Boss that a battle names. One of its campaign's finales must have it."""
    table.require("campaign")
    if on is On.NEXT:
        table.note("boss", 'needs `on = "boss"` or `on = "finale"`')
    written = fold(str(table.values.get("campaign")))
    if file := next((file for name, file in campaigns.items() if fold(name) == written), None):
        with suppress(FileError):  # The campaign's own file is blamed for its mistakes.
            campaign = read_campaign(pack if file.pack else base_pack(pack.content), file)
            rosters = campaign, *additions_to(campaign.key, [pack])
            finales = [each for roster in rosters for each in roster.finales]
            bosses = [each.boss for each in finales if each.victory or on is not On.FINALE]
            return table.one_of("boss", bosses, "last Boss" if on is On.FINALE else "Boss")
    return ""


def _ending(table: Table, campaigns: dict[str, NamedFile]) -> Ending:
    table.require("after", "lost" if "lost" in table else "won")
    won, lost = _words(table, "won"), _words(table, "lost")
    return Ending(_when(table), won, lost, named_campaign(table, campaigns))


def _needs(content: Content, table: Table) -> tuple[str, ...]:
    return table.some_of("needs", possible_needs(content), "Skill, Trait, entry or line")


def _service(pack: Pack, table: Table, campaigns: dict[str, NamedFile]) -> Service:
    table.require("label", "words", "cost", "gain")
    return Service(
        label=table.name("label"),
        words=table.line("words"),
        cost=table.number("cost", 1, MOST_SCRAP),
        gain=read_effects(pack, table, "gain"),
        needs=_needs(pack.content, table),
        campaign=named_campaign(table, campaigns),
    )


def _choice(pack: Pack, table: Table, shared: frozenset[str]) -> Choice:
    content = pack.content
    tags = shared.union(table.some_of("tags", TAGS, "tag"))
    tests, foes = named_tests(content), table.some_of("foes", cast(content)["foe"], "foe")
    steps = [tests[name] for name in table.some_of("test", tests, "Specialty, Skill or Attribute")]
    _check_keys(table)
    if max(len(foes), len(steps)) > MOST_LISTED:
        table.note("foes" if foes else "test", f"has more than the limit of {MOST_LISTED}")
    terms: dict[str, Any] = {
        "dn": table.number("dn", 1, 25),
        "against": table.number("against", 0, 12) if "against" in table else None,
        "tries": table.number("tries", 1, 5, 1),
    }
    return Choice(
        label=table.name("label"),
        won=_words(table, "won", "pilot", "other"),
        gain=read_effects(pack, table, "gain"),
        lost=_words(table, "lost", "pilot", "other"),
        loss=read_effects(pack, table, "loss"),
        tests=tuple(evolve(step, tags=tags, **terms) for step in steps),
        tags=tags,
        themes=table.some_of("themes", content.of_kind(Kind.THEME), "Theme"),
        only=table.flag("only"),
        foes=foes,
        alone=table.flag("alone"),
        surprise=_SURPRISE.get(table.one_of("surprise", _SURPRISE, "side"), 0),
        when=_when(table),
        needs=_needs(content, table),
        cost=table.number("cost", 1, MOST_SCRAP),
        mecha=_MECHA.get(table.one_of("mecha", _MECHA, "kind of mecha")),
    )


def _check_keys(choice: Table) -> None:
    """Note the keys that a choice lacks, and those that cannot go together."""
    choice.require("label", "won")
    if "test" in choice or "foes" in choice:
        choice.require("lost")
    if "test" in choice and "against" not in choice:
        choice.require("dn")
    if choice.values.get("only"):
        choice.require("themes")
    for key in "test", "mecha":
        if key in choice and "foes" in choice:
            choice.note("foes", f"cannot go with `{key}`")
    if "test" not in choice and any(key in choice for key in ("dn", "against", "tries")):
        choice.require("test")


def read_effects(pack: Pack, table: Table, key: str) -> Effects:
    listed = table.table(key, EFFECTS)
    return {name: _effect_value(pack, listed, name) for name in listed.values}


def _effect_value(pack: Pack, table: Table, key: str) -> int | str:
    effect = EFFECTS[key]
    if not effect.named_words or (effect.takes_numbers and not isinstance(table.values[key], str)):
        return table.number(key, 1, MOST_SCRAP if key in ("scrap", "bill") else MOST_EFFECT)
    table.require(key)
    if key == FLAG:
        return _flag(table.name(key))
    if key in (FRIEND, ENEMY):
        return _unit_name(pack, table, key)
    return table.one_of(key, list(effect.names(pack)), key) if effect.names else table.name(key)


def _unit_name(pack: Pack, table: Table, key: str) -> str:
    """The name of a friend or an enemy. If a unit's file has that name, its Tier must fit."""
    name = table.name(key)
    if file := UnitNames(pack, version=2).files.get(fold(name)):
        with suppress(FileError):  # The unit's own file is blamed for its mistakes.
            if key == ENEMY and file.unit.tier is not Tier.RIVAL:
                table.note(key, f"{file.name} is not a Rival")
            elif file.unit.tier is Tier.BOSS:
                table.note(key, f"{file.name} is a Boss")
        return file.name
    return name
