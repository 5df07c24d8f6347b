"""The market and the quartermaster."""

import pytest

from ggg_tui.cli import main
from ggg_tui.season.loot import market, quartermaster, workshop
from ggg_tui.season.map.errands import QUARTERMASTER
from ggg_tui.season.map.route import StopKind
from ggg_tui.season.map.travel import next_stops
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.season import Season
from ggg_tui.season.storage.folders import seasons_folder
from tests.content import CONTENT
from tests.season.campaigning import begun, decide

PLAIN = ("Kagutsuchi", "Castor")  # Neither pilot has Diplomacy or an Asset.


def at_the_market(scrap, squad=PLAIN, **keys):
    season = begun(squad=squad, **keys)
    season.run.scrap = scrap
    season.begin_episode()
    stop = next_stops(season.run)[0]
    stop.kind, stop.hides = StopKind.MARKET, None
    season.go(stop)
    return season


def test_a_part_is_paid_for_leaves_the_stock_and_sells_for_half():
    season = at_the_market(50, folder=seasons_folder())
    label = season.prompt.options[0].label
    season.answer((label, "Buy it"))
    season.answer(("Keep it in the hold",))
    season = Season.resume(CONTENT, season.file.folder)
    (bought,) = season.run.hold
    assert season.run.scrap == 50 - bought.price
    assert label not in [option.label for option in season.prompt.options]
    season.answer(("Sell a part", label))
    assert (season.run.scrap, season.run.hold) == (50 - bought.price + bought.price // 2, [])


def test_with_no_scrap_one_can_only_leave():
    season = at_the_market(0)
    assert [path for path, _ in season.prompt.answers()] == [("Leave",)]


def test_a_prototype_and_a_service_can_be_bought():
    season = at_the_market(90)
    prototype, service = season.prompt.options[4:6]
    season.answer((prototype.label, "Buy it"))
    assert season.run.prototypes == [prototype.label]
    assert 42 <= (left := season.run.scrap) <= 52
    told = len(season.scene.told)
    season.answer((service.label, "Buy it"))
    assert season.run.scrap < left
    assert len(season.scene.told) > told + 1


def test_pilots_lower_the_prices_and_add_to_the_stock_and_it_says_so():
    plain, connected = (
        Scene(begun(squad=each).run) for each in (PLAIN, ("Queen Minerva", "Falconer"))
    )
    usual, better = market.Market(plain), market.Market(connected)
    assert (usual.price(20), better.price(20)) == (20, 16)
    prototypes = [[ware.note for ware in each.stock].count("Prototype") for each in (usual, better)]
    assert prototypes == [1, 2]
    said = " ".join(words for words, _ in connected.told)
    assert all(cause in said for cause in ("Haggling", "Wealth", "Fame"))


@pytest.mark.parametrize("seed", range(5))
def test_the_scrap_that_a_run_starts_with_always_buys_something(seed):
    run = begun(seed=seed, squad=PLAIN).run
    assert any(ware.price <= run.scrap for ware in market.Market(Scene(run)).stock)
    assert QUARTERMASTER.refusal(run) is None


def test_a_mistake_in_a_service_is_named(tmp_path, capsys):
    path = tmp_path / "stall.toml"
    path.write_text('[[service]]\nlabel = "Tea"\nwords = "Hot."\ncost = 0\ngain = { moral = 1 }\n')
    with pytest.raises(SystemExit, match="2"):
        main(["check", str(path)])
    said = capsys.readouterr().err
    assert "service 1, cost: must be from 1 to 50" in said
    assert 'did you mean "morale"?' in said


@pytest.mark.parametrize(("episode", "is_sold"), [(5, True), (6, False)])
def test_xp_is_not_sold_once_it_cannot_be_spent(episode, is_sold, monkeypatch):
    monkeypatch.setattr(market, "SERVICES", 99)
    run = begun(squad=PLAIN).run
    run.episode = episode
    details = [line.words for ware in market.Market(Scene(run)).stock for line in ware.details()]
    assert ("+2 XP" in details) == is_sold


def test_the_quartermaster_tunes_once_an_episode():
    season = begun(squad=PLAIN, folder=seasons_folder())
    season.run.scrap = 60
    season.open(QUARTERMASTER.name)
    season.answer((quartermaster.OVERTIME, "Buy it"))
    season.answer(("Kagutsuchi", "Beam Rifle"))
    season.answer(("Leave",))
    season = Season.resume(CONTENT, season.file.folder)

    def on_sale():
        return [option.label for option in quartermaster.options(Scene(season.run))]

    assert (season.run.scrap, season.run.crew[0].tuned) == (60 - 24, ("Beam Rifle",))
    assert quartermaster.OVERTIME not in on_sale()
    decide(season)
    assert quartermaster.OVERTIME in on_sale()


def test_before_the_last_boss_there_is_much_to_buy_and_all_of_it_helps_in_that_battle():
    run = begun(squad=PLAIN).run
    run.episode, run.scrap = 6, 99
    stock = quartermaster.options(Scene(run))
    assert sum(int(option.note.split()[0]) for option in stock) >= 70
    assert not any(word in str([o.details for o in stock]) for word in ("XP", "hortcut"))


@pytest.mark.parametrize(
    ("scrap", "at_market", "at_workshop"),
    [
        (3, "You have 3", "you have 3"),
        (25, "buy a part", "a tuning"),
        (50, "buy a Prototype", "a tuning"),
    ],
)
def test_the_map_can_say_what_the_squads_scrap_would_buy(scrap, at_market, at_workshop):
    run = begun(squad=PLAIN).run
    run.scrap = scrap
    assert at_market in market.prospect(run)
    assert at_workshop in workshop.prospect(run)


@pytest.mark.parametrize(("flags", "is_sold"), [([], True), (["the shrine has the key"], False)])
def test_cover_that_a_story_has_promised_is_not_sold(flags, is_sold, monkeypatch):
    monkeypatch.setattr(market, "SERVICES", 99)
    run = begun().run
    run.flags = dict.fromkeys(flags, 0)
    details = [line.words for ware in market.Market(Scene(run)).stock for line in ware.details()]
    assert any(words.startswith("Cover") for words in details) == is_sold
