import pytest

from ggg_tui.data.library import find_operation
from ggg_tui.play import simulation
from tests.content import CONTENT
from tests.party.parties import night_shift

DUEL = """\
# For Friday.
name = "Duel"
squad = ["Castor"]
deploy = "A1-A2"
map = '''
. . . . .
. . . . .
'''

[[enemy]]  # It should not last long.
unit = "gnat.toml"
zone = "D1"
leader = true  # So no offer takes it away.
"""
QUICK = "--seed", 1, "-n", 50, "--jobs", 1


@pytest.fixture
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drone = (CONTENT.base / "extras" / "drone.toml").read_text("utf-8")
    (tmp_path / "gnat.toml").write_text(drone.replace('"Drone"', '"Gnat"'), "utf-8")
    (tmp_path / "duel.toml").write_text(DUEL, "utf-8")
    return "duel.toml"


def test_the_best_offer_is_written_as_an_operation_of_its_own(ggg, duel, tmp_path):
    asked = "tune", duel, "--aim", "50%", "--squad", "Paladin", *QUICK, "--json"
    found = ggg(*asked, "--to", "night/harder").json
    best, path = found["offers"][0], tmp_path / "night" / "harder.toml"
    assert found["now"]["squad"] > best["squad"]
    assert found["written"]["name"] == "Duel (tuned)"
    text, operation = path.read_text("utf-8"), find_operation(CONTENT, str(path))
    assert all(each in text for each in ("# For Friday.", "# It should not last long.", "../gnat"))
    assert best["text"] in " ".join(text.replace("# ", "").split())
    assert [sheet.name for sheet in operation.squad] == ["Paladin"]
    assert operation.enemies != find_operation(CONTENT, duel).enemies
    assert ggg("check", path).status == 0
    assert (tmp_path / duel).read_text("utf-8") == DUEL
    assert ggg(*asked, "--jobs", 2).json == found | {"written": None}


def test_an_operation_at_its_aim_is_copied_unchanged_under_a_free_name(ggg, duel, tmp_path):
    (tmp_path / "old.toml").write_text('name = "Duel (tuned)"')
    (tmp_path / "new.toml").write_text("# Scrap.")
    ran = ggg("tune", duel, "--aim", 100, *QUICK, "--to", "new.toml", "--force")
    assert "so nothing needs to change" in ran.out
    assert (tmp_path / "new.toml").read_text() == DUEL.replace("Duel", "Duel (tuned 2)")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("duel.toml --aim 0.6", "not a whole percentage"),
        ("duel.toml --aim 101", "not a whole percentage"),
        ("duel.toml --aim 50 --to gnat.toml", "--force replaces it"),
        ("duel.toml --aim 50 --to duel.toml --force", "that is the operation itself"),
        ("duel.toml --aim 50 --to gnat.toml/new.toml", "Not possible"),
        ("gnat.toml --aim 50", "a unit, not an operation"),
        ("the-caldera --aim 50", "is a versus map"),
        ("skirmish --aim 50", "has no file to tune"),
    ],
)
def test_a_mistake_is_refused_before_any_battle(ggg, duel, monkeypatch, arguments, cause):
    monkeypatch.delattr(simulation.Trial, "play")
    ran = ggg("tune", *arguments.split(), "--jobs", 1)
    assert (ran.status, cause in ran.err) == (2, True), ran.err


def test_ctrl_c_reports_what_is_known_and_writes_nothing(ggg, duel, monkeypatch, tmp_path):
    results = [simulation.BattleResult(0, "squad", 3)] * 30

    def play(*_):
        if not results:
            raise KeyboardInterrupt
        return results.pop()

    monkeypatch.setattr(simulation.Trial, "play", play)
    ran = ggg("tune", duel, "--aim", 50, *QUICK, "--to", "new.toml")
    assert (ran.status, "was stopped" in ran.out) == (130, True)
    assert not (tmp_path / "new.toml").exists()


def test_a_party_is_tuned_for_as_it_stands(ggg, duel, monkeypatch):
    def play(trial, seed):
        damage.add(next(s.readiness.damage for s in trial.setup.starters if s.name == "Paladin"))
        return simulation.BattleResult(seed, "squad", 3)

    damage = set()
    night_shift(paladin="damage = 3")
    monkeypatch.setattr(simulation.Trial, "play", play)
    ran = ggg("tune", duel, "--party", "Night Shift", "--aim", 50, *QUICK, "--to", "new.toml")
    assert damage == {3}
    assert ran.out.endswith("brought it any nearer.\n\nNothing was written.\n")
