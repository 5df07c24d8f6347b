import pytest

from ggg_tui.data.library import find_operation
from ggg_tui.play.match import Match
from tests.content import CONTENT
from tests.invariants import machines


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """A finished battle with its save. No test may change either."""
    setup = find_operation(CONTENT, "Glory at the Gate").to_setup()
    match = Match.begin(
        CONTENT, setup, machines("recruit", "random"), 2, tmp_path_factory.mktemp("played")
    )
    match.run()
    return match
