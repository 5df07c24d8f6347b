import re
import tomllib

import pytest
from attrs import evolve

from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.common.names import fold
from ggg_tui.data.library import find_operation, shipped_units
from ggg_tui.data.reading import FileError
from ggg_tui.data.unit_file import read_build
from ggg_tui.data.voices import shared_voices
from ggg_tui.play.match import Match
from ggg_tui.records import save_format, save_index
from ggg_tui.records.record import Record
from ggg_tui.records.replay import Replay
from ggg_tui.records.report import report
from ggg_tui.records.voices import Voices
from ggg_tui.rules import events as ev
from ggg_tui.rules.arithmetic import Result, Roll
from ggg_tui.rules.orders import Intent, Order
from ggg_tui.rules.sheet import ON_FOOT, Area, Kind, Tier
from ggg_tui.rules.state import Fate
from ggg_tui.rules.voice import Voice, VoiceLine
from ggg_tui.season.campaign_list import campaigns
from tests.content import CONTENT
from tests.homebrew_pack import install
from tests.test_docs import blocks

HERON, HARBOUR = blocks("docs/voices.md", "toml")
SETUP = find_operation(CONTENT, "The Scrap That Walks").to_setup()  # KA, PA and QM against ma.


@pytest.fixture(scope="module")
def showcase():
    return save_format.load(save_index.find_save("Four a Side")).record


def spoken(record, events=None, voices=None):
    events = list(record.events()) if events is None else events
    voices = voices or Voices(CONTENT, record)
    return [voices.spoken_at(events, index) for index in range(len(events))]


def with_lines(*lines, seed=1):
    """A record in which Kagutsuchi has these lines of its own."""
    first, *rest = SETUP.starters
    own = evolve(first, sheet=evolve(first.sheet, voice=Voice(lines=lines)))
    return Record(evolve(SETUP, starters=(own, *rest)), seed, ())


def ever_says(line, events):
    """What Kagutsuchi makes of its only line at the last event, under any of some seeds."""
    said = (spoken(with_lines(line, seed=seed), events)[-1] for seed in range(20))
    return {each.words for each in said if each and each.words.startswith("Own")}


def test_a_battle_has_a_few_lines_and_repeats_none(showcase):
    lines = [each.words for each in spoken(showcase) if each]
    turns = sum(isinstance(event, ev.TurnBegan) for event in showcase.events())
    assert 3 <= len(lines) < turns / 2
    assert len(set(lines)) == len(lines)


def test_lines_are_the_same_live_after_undo_and_from_the_file(showcase):
    events, voices = list(showcase.events()), Voices(CONTENT, showcase)
    live = [voices.spoken_at(events[: index + 1], index) for index in range(len(events))]
    assert live == spoken(showcase)
    undone = Voices(CONTENT, showcase)
    spoken(showcase, [*events[:20], ev.Left("PA", Fate.DESTROYED), ev.TurnBegan("QM")], undone)
    assert spoken(showcase, events, undone) == live


def test_speaking_never_touches_the_dice(showcase):
    def play(listening):
        seats = tuple(evolve(seat, ai="recruit") for seat in showcase.seats)
        match = Match(CONTENT, Record(showcase.setup, 3, seats))
        voices, heard = Voices(CONTENT, match.record), []
        while match.battle.state.round < 4 and (choice := match.automatic()):
            match.answer(choice.answer, by_hand=False)
            heard = spoken(match.record, voices=voices) if listening else []
        assert any(heard) == listening
        return [(step.dice, step.events) for step in match.record.steps]

    assert play(listening=True) == play(listening=False)


HIT = Result(9, 5, True, False, 3, 2, 0, 0, 5, 0)


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("last Level", ev.Damaged("KA", 30, "ma", "Claw", 1)),
        ("Ally down", ev.Left("PA", Fate.DESTROYED, "ma")),
        ("Duel", ev.DuelBegan("ma", "KA")),
    ],
)
def test_a_line_for_a_situation_waits_for_it(when, cause):
    line, power = (
        VoiceLine("power", "Own.", when),
        [ev.TurnBegan("KA"), ev.Used("KA", "X", genre=1)],
    )
    assert (ever_says(line, power), ever_says(line, [cause, *power])) == (set(), {"Own."})


@pytest.mark.parametrize(("chance", "said"), [(0.4, {"Own, Maxwell."}), (0.5, set())])
def test_a_long_shot_is_one_of_two_in_five_or_less(chance, said):
    shot = ev.AccuracyTested("KA", "ma", (9,), Roll(9), HIT, chance, 1)
    events = [shot, ev.Damaged("ma", 5, "KA", "Gun", 9), ev.Maimed("ma", Area.HEAD, "KA")]
    assert ever_says(VoiceLine("maim", "Own, {foe}.", "long shot"), events) == said


def test_the_target_of_a_foiled_attack_may_gloat():
    foiled = ev.Foiled("ma", Intent(Order("Attack", weapon="Claw", target="KA")), "too far")
    assert ever_says(VoiceLine("foil", "Own.", "against a Boss"), [foiled]) == {"Own."}


def test_a_boss_speaks_once_for_a_blow_that_takes_two_levels():
    size = SETUP.starter("ma").sheet.attributes.threshold
    blow = ev.Damaged("ma", 2 * size, "KA", "Gun", 2 * size)
    said = spoken(with_lines(), [blow, ev.LevelLost("ma", 1), ev.LevelLost("ma", 2)])
    assert [each and each.is_sound for each in said] == [None, None, True]


def test_the_victor_may_answer_a_bosss_last_words():
    kill, line = ev.Left("ma", Fate.DESTROYED, "KA"), VoiceLine("kill", "Own.", "against a Boss")
    said = [spoken(with_lines(line, seed=seed), [kill])[0] for seed in range(20)]
    assert {(each.unit, each.reply and each.reply.words) for each in said} == {
        ("ma", None),
        ("ma", "Own."),
    }


def test_a_units_own_line_is_saved_and_shown_as_typed(showcase, tmp_path):
    voice = Voice(lines=(VoiceLine("destroyed", "[bold]Oh.[/] {"),))
    starters = (evolve(s, sheet=evolve(s.sheet, voice=voice)) for s in showcase.setup.starters)
    record = evolve(showcase, setup=evolve(showcase.setup, starters=tuple(starters)))
    (tmp_path / "own.jsonl").write_bytes(save_format.all_lines(record))
    loaded = save_format.load(tmp_path / "own.jsonl").record
    assert ': "[bold]Oh.[/] {"' in "\n".join(report(CONTENT, Replay(loaded)))


def test_the_hangar_keeps_a_units_lines(tmp_path):
    (tmp_path / "heron.toml").write_text(HERON, encoding="utf-8")
    opened = UnitDocument.open(CONTENT, tmp_path / "heron.toml")
    draft = opened.draft.with_value(("chassis",), "Destroyer")
    for document in opened, UnitDocument(draft):
        saved = tomllib.loads(document.text_for(draft, tmp_path))
        assert len(read_build(CONTENT, saved, "").sheet.voice.lines) == 4


@pytest.mark.parametrize(
    ("voice", "problem"),
    [
        ({"kil": "Ha."}, 'voice.kil: .*"kill"'),
        ({"kill": "Ha, {enemy}."}, "but not {enemy}"),
        ({"kill": "For {ally}."}, "{ally} works only"),
        ({"kill": "Ha" * 61}, "limit of 120"),
        ({"Duel": {"kill": 3}}, "voice.Duel.kill: must be"),
    ],
)
def test_a_mistake_in_a_voice_is_named(voice, problem):
    with pytest.raises(FileError, match=problem):
        read_build(CONTENT, {"name": "Heron", "chassis": "Dynamic", "voice": voice}, "heron.toml")


def test_a_pack_adds_lines():
    before = len(shared_voices(CONTENT))
    install({"pack.toml": 'name = "Tides"', "voices/harbour.toml": HARBOUR})
    (added,) = shared_voices(CONTENT)[before:]
    assert (added.nature, added.lines[0].when) == ("Professional", "Ally down")


def test_every_nature_theme_rival_and_boss_has_a_voice():
    voices = shared_voices(CONTENT)
    words = [line.words for voice in voices for line in voice.lines]
    assert len(set(words)) == len(words) >= 300
    assert {voice.nature for voice in voices} == {"", *CONTENT.named(Kind.NATURE)}
    assert {voice.theme for voice in voices} == {"", *CONTENT.of_kind(Kind.THEME)}
    named = {n for n, s in shipped_units(CONTENT).items() if s.tier in (Tier.RIVAL, Tier.BOSS)}
    for campaign in campaigns(CONTENT).values():
        named |= {*campaign.rivals, *(finale.boss for finale in campaign.finales)}
    assert {voice.unit for voice in voices} >= set(map(fold, named))


def test_no_shipped_line_names_an_entry_that_could_be_secret():
    public = (*ON_FOOT, Kind.TERM, Kind.ACTION, Kind.NATURE, Kind.CONDITION, Kind.OPTIONAL)
    names = {entry.name for entry in CONTENT.every_entry if entry.kind not in public}
    names |= {gear.name for sheet in shipped_units(CONTENT).values() for gear in sheet.gear}
    secret = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    lines = (line.words for voice in shared_voices(CONTENT) for line in voice.lines)
    assert [words for words in lines if secret.search(words)] == []
