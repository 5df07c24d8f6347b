"""The cut-ins: what they show, how long they take, and when they leave the screen."""

from collections import Counter

import pytest
from attrs import evolve

from ggg_tui.common.glyphs import PLAIN
from ggg_tui.data.library import find_operation
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.records import save_format
from ggg_tui.records.record import Seat
from ggg_tui.records.save_index import find_save
from ggg_tui.rules import events as ev
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.ui.battle.animation import Animator
from ggg_tui.ui.battle.cut_ins.shots import shot_for, waves
from ggg_tui.ui.battle.handover import Handover
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, grunt, gunner, mecha
from tests.staging import from_skirmish, staged, under_fire
from tests.ui.conftest import SNAPSHOTS
from tests.ui.film import NARROW, WIDE, Film
from tests.ui.player import Player


def facing(attacker, target, zone="E2", **state):
    s = Skirmish(A=at("B2", attacker), x=at(zone, target, **state))
    return s, Film.of(s)


def test_the_dice_land_against_the_number_needed():
    s, film = facing(gunner(gun={"accurate": 1}), grunt())
    s.attack("Gun", "x", 4)  # 9 Evasion, less 2 + 1 Accuracy and 1 Tension.
    landed = film.still(ev.AccuracyTested)
    assert "│ 4 │" in landed
    assert "needs 5+" in landed
    assert "MISS" not in landed
    assert "[4]  needs 5+  MISS" in film.still(ev.Struck)


def test_only_the_kept_die_is_in_brackets():
    s, film = facing(gunner(gun={"reliable": 1}), grunt())
    s.attack("Gun", "x", 2, 7)
    assert "2 [7]  sure hit  HIT for 7" in film.still(ev.Damaged)


def test_a_hit_that_deals_nothing_is_blocked():
    s, film = facing(gunner(gun={"accurate": 1}), grunt())
    s.attack("Gun", "x", 5)
    assert "[5]  needs 5+  BLOCKED" in film.still(ev.Struck)


def test_a_defense_raises_the_number_needed_and_is_named():
    s, film = facing(gunner(), grunt(legs=["ECS"]))
    s.attack("Gun", "x", 6, "x/ECS", 7)
    assert "sure hit" in film.still(ev.AccuracyTested)
    assert "[6]  needs 7+  MISS" in film.still(ev.Struck)
    assert "ECS: MISS" in film.still(ev.Struck)


def test_each_type_of_weapon_has_its_own_effect_and_any_other_has_the_default():
    kinds = "Beam", "Ballistic", "Missile", "Melee", "Remote", "Homebrew"
    assert len({shot_for(kind, is_area=False) for kind in kinds}) == len(kinds)
    assert shot_for("Homebrew", is_area=False) is waves


def test_an_area_attack_rolls_once_and_tells_of_every_target():
    gun = gunner(gun={"blast": 1})
    s = Skirmish(A=at("B2", gun), x=at("E2", grunt()), y=at("F2", grunt(), genre=0))
    film = Film.of(s)
    s.act("Attack", 3, weapon="Gun", zone="E2")
    assert len(film.pictures(ev.AccuracyTested, nth=1)) == 1
    assert "x -3  y ?" in film.still(ev.Damaged, nth=0)
    assert "x -3  y -3" in film.still(ev.Damaged)
    assert all(name in film.still(ev.Damaged, WIDE) for name in ("Test (x)", "Test (y)"))


def test_a_foiled_attack_says_why():
    s = Skirmish(A=at("C2", mecha()), x=at("H2", gunner(tier="grunt")), intents=True)
    film = Film.of(s.declare("Attack", "Gun", "A"))
    s.act("Boost", to="A2").wait()
    assert "FOILED" in film.still(ev.Foiled)
    assert "The target is out of reach" in film.still(ev.Foiled)


def show():
    """A Synchro Attack that Maims, and then a kill."""
    s = Skirmish(
        KA=at("B2", "Kagutsuchi"),
        B=at("B3", gunner("Missile", name="Wingman")),
        C=at("F4", gunner("Melee", name="Lancer")),
        r=at("F2", "Rotarum X1", energy=0),
        b=at("G4", grunt(name="Drone"), damage=27, maimed=MAIMABLE[:1]),
    )
    film = Film.of(s)
    s.attack("Beam Rifle", "r", 8, "head", action="Synchro Attack", dials={"with B": "Gun"})
    s.play("pass").attack("Gun", "b", 10)
    return film


@pytest.mark.parametrize(
    ("name", "size", "is_plain"),
    [("narrow", NARROW, False), ("ascii", NARROW, True), ("wide", WIDE, False)],
)
def test_the_stills_of_an_attack(snapshot, name, size, is_plain):
    film = show()
    kinds = ev.Acted, ev.AccuracyTested, ev.Damaged, ev.Maimed, ev.Left
    stills = "\n".join(film.still(kind, size, is_plain, nth=0) for kind in kinds)
    snapshot.snapshot_dir = SNAPSHOTS
    picture = stills.translate(PLAIN) if is_plain else stills
    assert picture.isascii() == is_plain
    snapshot.assert_match(picture.encode(), f"cut-ins-{name}.txt")


def test_a_boss_changes_shape():
    match = staged("The Scrap That Walks")
    film, boss = Film(match), match.battle["ma"]
    boss.damage = boss.level_size
    film.watch(ev.LevelLost("ma", 1))
    frames = film.takes[-1][-1]
    first, last = (frame.cut_in(*WIDE, False) for frame in (frames[0], frames[-1]))
    assert "Maxwell: LEVEL 2" in last[0].plain
    blocks = [sum(line.plain.count(b) for line in each for b in "█▀▄") for each in (first, last)]
    assert blocks[0] != blocks[1]


def played(operation, seed):
    setup = find_operation(CONTENT, operation).to_setup().with_intents(open=True)
    seats = [evolve(seat, ai="recruit") for seat in solo_seats()]
    first_wave = tuple(each for each in setup.starters if not each.cue.waits)[:8]
    return Match.begin(CONTENT, evolve(setup, starters=first_wave), seats, seed, None)


@pytest.fixture(scope="module")
def films():
    made = []
    for operation, seed in ("Port Meridian", 1), ("Port Meridian", 2), ("The Scrap That Walks", 1):
        made.append(Film(played(operation, seed), is_timed=True))
        made[-1].match.run()
    return made


def seconds_by_round(film):
    seconds = Counter()
    for event, number, frames in film.takes:
        if not isinstance(event, ev.Spoke | ev.GoalsChanged):  # These stay until they can be read.
            seconds[number] += sum(frame.seconds for frame in frames)
    return seconds


def test_no_round_of_up_to_eight_units_takes_six_seconds(films):
    assert max(sum(u.fighting for u in f.match.record.opening.units.values()) for f in films) == 8
    assert max(max(seconds_by_round(film).values()) for film in films) < 6


def test_a_round_of_many_maims_and_kills_is_shortened_and_loses_none_of_them():
    def carnage(is_timed):
        squad = {f"A{n}": at(f"B{n}", gunner(gun={"penetrating": 9})) for n in range(1, 5)}
        enemy = {f"x{n}": at(f"E{n}", grunt(), damage=16 * (n % 2)) for n in range(1, 5)}
        s = Skirmish(**squad, **enemy)
        film = Film.of(s, is_timed)
        for n in range(1, 5):
            s.attack("Gun", f"x{n}", 10)
        return film

    timed, whole = carnage(True), carnage(False)
    moments = [take for take in timed.takes if isinstance(take[0], ev.Maimed | ev.Left)]
    assert len(moments) == 6
    assert all(sum(frame.seconds for frame in frames) > 0.2 for *_, frames in moments)
    assert seconds_by_round(timed)[1] < 6 < seconds_by_round(whole)[1]


@pytest.mark.parametrize(("width", "height"), [NARROW, (36, 8), (64, 10), WIDE])
def test_every_cut_in_of_a_battle_fits_its_panel(films, width, height):
    cut_ins = [f.cut_in for film in films for *_, each in film.takes for f in each if f.cut_in]
    for cut_in in cut_ins[:: len(cut_ins) // 60]:
        lines = cut_in(width, height, False)
        assert len(lines) == height
        assert max(line.cell_len for line in lines) <= width


# On the screen.


def watched(player, size=NARROW):
    """A list that gains the text of the cut-in, or None, as each frame is shown."""
    screen, seen = player.screen, []
    show_frame = screen.show_frame

    def watch(frame):
        show_frame(frame)
        seen.append(screen.cut_in and "\n".join(map(str, screen.cut_in(*size, False))))

    screen.show_frame = watch
    return seen


def duel():
    return from_skirmish(Skirmish(A=at("B2", gunner()), x=at("E2", grunt())))


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
def test_a_cut_in_takes_the_place_of_the_menu_until_a_key_is_pressed(size):
    with Player(lambda: BattleScreen(duel()), size, tempo=1000) as player:
        player.press("1").press("enter", settle=False)
        player.run(lambda: None)
        assert "Test: Gun" in player.text.replace(" (A)", "")
        assert "Boost" in player.press("space").text
        assert player.screen.cut_in is None


def test_with_animations_off_no_frame_is_made(monkeypatch):
    monkeypatch.delattr(Animator, "frames")
    with Player(lambda: BattleScreen(duel())) as player:
        assert any(isinstance(e, ev.Struck) for e in player.press("1 enter").screen.events_so_far())
    record = save_format.load(find_save("A Rival at the Gate")).record
    with Player(lambda: ReplayScreen(record)) as player:
        assert len(player.run(lambda: list(player.screen.advance(animated=False)))) == 1


def test_an_attack_stops_for_a_reaction_after_its_dice_and_goes_on_afterwards():
    with Player(lambda: BattleScreen(under_fire()), tempo=0.001) as player:
        assert player.screen.cut_in is None
        seen = watched(player)
        player.choose("Pass")
    assert any("HIT for" in each for each in seen if each)
    assert any("DESTROYED" in each for each in seen if each)


def test_a_picture_shows_no_gear_that_is_still_secret():
    def dice_landing(secret, **areas):
        rival = at("E2", mecha(tier="rival", **areas), secret=secret)
        match = from_skirmish(Skirmish(A=at("B2", gunner()), x=rival))
        with Player(lambda: BattleScreen(match), tempo=0.001) as player:
            seen = watched(player, WIDE)
            player.press("1 enter")
        return next(filter(None, seen))

    armed = dice_landing(True, torso=["Lux Cannon"])
    assert armed == dice_landing(True) != dice_landing(False, torso=["Lux Cannon"])


def test_no_cut_in_is_left_for_the_next_person_at_the_keyboard():
    match = staged(
        "Glory at the Gate", seats=(Seat("player", "Aki"), Seat("gm", "Ben")), KA="F4", po="H4"
    )
    with Player(lambda: BattleScreen(match), tempo=0.001) as player:
        screen, seen = player.screen, watched(player)
        assert isinstance(player.choose("Beam Rifle").press("enter").screen, Handover)
        assert seen[-1]
        assert screen.cut_in is None


def test_a_replay_plays_the_cut_ins_and_a_jump_clears_them():
    record = save_format.load(find_save("A Rival at the Gate")).record
    with Player(lambda: ReplayScreen(record)) as player:
        screen = player.screen
        player.run(lambda: screen.seek(screen.replay.highlights[0].moment - 1))
        shown = []
        for frame in player.run(lambda: [*screen.advance()]):
            player.run(lambda frame=frame: screen.show_frame(frame))
            shown.append(player.text)
        assert "HIT for" in "".join(shown)
        assert "Take over" not in player.text
        assert "Take over" in player.press("right").text
