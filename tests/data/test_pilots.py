from functools import partial

import pytest

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.pilot_recipes import ways_to_buy, with_learned, with_new_pilot, with_pp_spent
from ggg_tui.common.rng import Rng
from ggg_tui.data import pilot_rules
from ggg_tui.data.pilot import ATTRIBUTES, THEMES, Theme, skills_and_miracles, themes_of
from ggg_tui.data.pilot_file import read_skill, read_trait
from ggg_tui.data.reading import FileError
from ggg_tui.rules.sheet import Kind, Tier
from tests.content import CONTENT
from tests.sweeps import sampled

MASTERS = ["Combat (Master)", "Stealth (Master)", "Medicine (Master)"]


def draft(**values):
    return Draft.blank(CONTENT).with_value(("pilot",), values)


def pilot(**values):
    return draft(**values).build.pilot


@pytest.mark.parametrize(
    ("nature", "numbers", "defense"),
    [
        ("Prodigy", [6, 2, 4, 2, 6, 4], 7),
        ("Ace", [4, 6, 2, 6, 4, 2], 11),
        ("Coordinator", [2, 4, 6, 4, 2, 6], 9),
        ("Professional", [4] * 6, 9),
    ],
)
def test_the_natures(nature, numbers, defense):
    sheet = pilot(nature=nature)
    assert ([*map(sheet.attribute, ATTRIBUTES)], sheet.defense) == (numbers, defense)


def test_the_lists_are_as_long_as_the_rulebooks():
    assert [len(CONTENT.of_kind(kind)) for kind in (Kind.SKILL, Kind.MIRACLE)] == [15, 10]
    assert [len(themes_of(CONTENT, group)) for group in THEMES] == [10, 10, 10]


@pytest.mark.parametrize(
    ("values", "cost"),
    [
        ({"enhancements": {"empathy": 3}}, 2 + 4 + 6),
        ({"enhancements": {"willpower": 5}}, 1 + 2 + 3 + 4 + 5),
        ({"enhancements": {"fitness": 1, "intellect": 1, "resources": 1}}, 5),
        ({"skills": "Combat (Amateur: Brawling)"}, 3),
        ({"skills": "Force (Adept)"}, 5),
        ({"skills": "Combat (Expert: Brawling)"}, 7),
        ({"skills": "Combat (Master)"}, 10),
        ({"traits": ["Finisher (4)", "Fame (1)", "Wild", "Genius"]}, 12),
    ],
)
def test_costs(values, cost):
    assert pilot_rules.pp_spent(pilot(**values)) == cost


def raised(**enhancements):
    return {"enhancements": enhancements}


def traits(*names, **more):
    return {"traits": list(names), **more}


@pytest.mark.parametrize(
    ("terms", "legal", "illegal", "problem"),
    [
        ("pc 1 0", {"skills": MASTERS}, traits("Fame (1)", skills=MASTERS), "PP spent: 31"),
        ("rival 1 1", *(traits(f"Fame ({n})", skills=MASTERS) for n in (1, 2)), "PP spent: 32"),
        ("pc 1 0", raised(willpower=3), raised(willpower=3, fitness=1), "Pilot's Enhancements: 4"),
        ("pc 2 0", raised(willpower=5, fitness=1), raised(willpower=5, fitness=2), "Pilot's En"),
        ("pc 2 0", raised(willpower=5), raised(willpower=6), "Enhancements to Willpower: 6"),
        (
            "pc 1 0",
            {"skills": ["Force (Adept)"], "traits": ["Ether Drive (Speed: Haste)"]},
            {"skills": ["Force (Adept)", "Speed (Adept)"]},
            "Miracles: 2",
        ),
        ("pc 1 0", traits("Wild"), traits("Wild", "Aerial"), "Anomalies: 2"),
        (
            "pc 1 0",
            traits("Body Suit", "Omni-Counter"),
            traits("Body Suit", "Energy Shield"),
            "PP in Equipment: 10, and the limit is 8",
        ),
        (
            "pc 1 0",
            traits("Backup Bodies", **raised(resources=1)),
            traits("Backup Bodies"),
            "PP in Equipment",
        ),
        ("pc 1 0", traits("Lucky"), traits("Lucky", "lucky"), "Copies of Lucky: 2"),
        ("pc 1 0", traits("Fame (2)"), traits("Fame (1)", "Fame (2)"), "Copies of Fame: 2"),
        ("pc 1 0", *(traits("Gamer (Go)", f"Gamer ({x})") for x in ("Chess", "GO")), "Copies of"),
        (
            "pc 1 0",
            {"skills": ["Combat (Adept)"]},
            {"skills": ["Combat (Adept)", "Combat (Amateur: Brawling)"]},
            "Copies of Combat: 2",
        ),
        (
            "grunt 1 0",
            traits("Lucky", skills=MASTERS[:1]),
            traits("Lucky", "Fame (1)", skills=MASTERS[:1]),
            "PP in Skills and Traits: 21",
        ),
        ("grunt 1 0", {}, raised(fitness=1), "Enhancements to Fitness: 1"),
        ("grunt 3 0", raised(fitness=2, resources=2), raised(fitness=3), "Enhancements to Fitness"),
        ("grunt 2 0", raised(fitness=1), raised(fitness=1, empathy=1), "a Grunt's pilot raises"),
        (
            "boss 1 0",
            traits("Lucky", "Leadership", skills=MASTERS[:2]),
            {"skills": [*MASTERS[:2], "Finesse (Amateur: Balance)"]},
            "PP in Skills: 23",
        ),
        ("boss 1 0", {}, traits("Lucky", "Leadership", "Fame (1)"), "PP in Traits: 21"),
        ("boss 1 0", raised(fitness=5, willpower=5), raised(fitness=6), "Enhancements to Fitness"),
        ("boss 2 0", raised(fitness=6), raised(awareness=1, willpower=1), "a Boss's pilot raises"),
    ],
)
def test_each_rule_on_each_side_of_its_limit(terms, legal, illegal, problem):
    tier, arc, xp = terms.split()

    def problems(values):
        return list(pilot_rules.problems(pilot(**values), Tier(tier), int(arc), int(xp)))

    assert problems(legal) == []
    (found,) = problems(illegal)
    assert found.startswith(problem)


@pytest.mark.parametrize(
    ("read", "typed", "meant"),
    [
        (partial(read_skill, CONTENT), "combat(expert:firearms)", "Combat (Expert: Firearms)"),
        (
            partial(read_skill, CONTENT),
            " MEDICINE ( Amateur , first-aid ) ",
            "Medicine (Amateur: First Aid)",
        ),
        (partial(read_skill, CONTENT), "Force (adept", "Force (Adept)"),
        (partial(read_trait, CONTENT), "jack-of-all-trades", "Jack of all Trades"),
        (partial(read_trait, CONTENT), "finisher( 3 )", "Finisher (3)"),
        (partial(read_trait, CONTENT), "Performer", "Performer"),
        (partial(read_trait, CONTENT), "gamer ({0} (2nd ed.))", "Gamer ({0} (2nd ed.))"),
        (
            partial(read_trait, CONTENT),
            "ether drive (force, levitation)",
            "Ether Drive (Force: Levitation)",
        ),
        (
            partial(read_trait, CONTENT),
            "Personal Facility (stealth,combat)",
            "Personal Facility (Combat, Stealth)",
        ),
    ],
)
def test_an_entry_as_people_type_it(read, typed, meant):
    assert str(read(typed)) == meant


def test_a_table_as_people_type_it():
    typed = {"Name": " Rei  A ", "NATURE": "ace", "Skills": "combat (adept)", "Bane": "shy"}
    sheet = pilot(**typed, Enhancements={"Will Power": 2})
    assert (sheet.name, sheet.skills, sheet.themes) == (
        "Rei A",
        (read_skill(CONTENT, "Combat (Adept)"),),
        (Theme("bane", "Shy", "Shy"),),
    )
    assert sheet.attribute("willpower") == 6


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("nature", "Acee", 'did you mean "Ace"?'),
        ("bane", "Prejudce", '"Prejudce" is nearly a sample; did you mean "Prejudice"?'),
        ("skills", "Combot (Adept)", 'did you mean "Combat"?'),
        ("skills", "Combat", "Combat needs a level, as in Combat (Adept)"),
        ("skills", "Combat (Good)", "choose from Amateur, Adept, Expert, Master"),
        ("skills", "Combat (Expert)", "needs a Specialty, as in Combat (Expert: Brawling)"),
        ("skills", "Combat (Expert: Law)", "choose from Brawling, Firearms, Strategy"),
        ("skills", "Combat (Master: Brawling)", "Combat (Master) has no Specialty"),
        ("skills", [3], "must be a list of names in quotes"),
        ("traits", "Lucky (2)", "Lucky takes nothing in brackets"),
        *(("traits", f"Fame{n}", "from 1 to 5, as in Fame (2)") for n in ("", " (0)", " (6)")),
        ("traits", "Masterwork Tool", "needs a Skill"),
        ("traits", "Masterwork Tool (Force)", 'no Skill is called "Force"'),
        ("traits", "Personal Facility (Medicine)", "needs two Skills"),
        ("traits", "Personal Facility (Medicine, medicine)", "needs two Skills"),
        ("traits", "Ether Drive (Force)", "needs a Miracle and its Specialty"),
        ("enhancements", {"fitness": -1}, "must be from 0 to 20"),
        ("enhancements", {"armor": 1}, 'no key is called "armor"'),
    ],
)
def test_a_mistake_is_named_with_its_key(key, value, message):
    with pytest.raises(FileError) as caught:
        pilot(**{key: value})
    (problem,) = caught.value.problems
    assert problem.startswith(f"pilot.{key}")
    assert message in problem


def test_every_form_on_sale_reads_back_as_itself():
    for read, listed in (
        (partial(read_skill, CONTENT), skills_and_miracles(CONTENT)),
        (partial(read_trait, CONTENT), CONTENT.of_kind(Kind.TRAIT)),
    ):
        sold = [form for entry in listed.values() for form in ways_to_buy(CONTENT, entry)]
        assert len(sold) > len(listed)
        assert [read(str(form)) for form in sold] == sold


def test_learning_replaces_a_level_and_adds_a_focus():
    changed = draft(skills=["Combat (Adept)"], traits=["Fame (1)", "Gamer (Go)"])
    for new in (
        read_skill(CONTENT, "Combat (Master)"),
        read_trait(CONTENT, "Fame (3)"),
        read_trait(CONTENT, "Gamer (Chess)"),
    ):
        changed = with_learned(changed, new)
    assert changed.get(("pilot",)) == {
        "skills": ["Combat (Master)"],
        "traits": ["Fame (3)", "Gamer (Go)", "Gamer (Chess)"],
    }


@pytest.mark.parametrize("seed", sampled(range(12), 4))
def test_a_rolled_pilot_is_legal_and_stays_so_as_it_grows(seed):
    rolled = with_new_pilot(Rng(seed, "pilot"), Draft.blank(CONTENT))
    assert (rolled.build.problems, len(rolled.build.pilot.themes)) == ((), 3)
    assert pilot_rules.pp_spent(rolled.build.pilot) == 30
    grown = with_pp_spent(
        Rng(seed, "later"), rolled.with_value(("xp",), 20).with_value(("arc",), 2)
    )
    assert grown.build.problems == ()
    assert 45 < pilot_rules.pp_spent(grown.build.pilot) <= 50


@pytest.mark.parametrize(
    ("keys", "spent", "raised"),
    [
        ({"arc": 3, "xp": 31}, [61], None),
        ({"tier": "grunt"}, [20], []),
        ({"tier": "grunt", "arc": 3}, [20], [2, 2]),
        ({"tier": "boss"}, [20, 20], [5, 5]),
    ],
)
def test_a_rolled_pilot_of_any_tier_has_its_whole_budget_spent(keys, spent, raised):
    for seed in range(3):
        build = with_new_pilot(Rng(seed), Draft(CONTENT, Draft.blank(CONTENT).values | keys)).build
        limits = pilot_rules.budget(build.pilot, build.sheet.tier, build.sheet.arc, build.xp)
        assert build.problems == ()
        assert [each.used for each in limits if each.short != "Enhancements"] == spent
        if raised is not None:
            assert [n for n in build.pilot.enhancements.values() if n] == raised


@pytest.mark.parametrize(
    ("words", "sample"),
    [
        ("Drinks too much", ""),
        ("Drinks (a lot)", ""),
        ("Too much pride to ask", ""),
        ("Drinks to forget (haunted)", "Haunted"),
        ("Phobia (spiders)", "Phobia"),
        ("Phobia: spiders", "Phobia"),
        ("Love", "Love"),
    ],
)
def test_a_theme_may_be_in_the_players_own_words(words, sample):
    assert pilot(bane=words).themes == (Theme("bane", words, sample),)
