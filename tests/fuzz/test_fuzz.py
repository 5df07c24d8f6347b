"""A small slice of `python -m tests.fuzz`."""

import pytest

from tests.fuzz.extremes import MISFITS
from tests.fuzz.kinds import KINDS
from tests.fuzz.trials import LOADED, REFUSED, mutant, verdict, written
from tests.sweeps import in_soak

SEEDS = range(10)
MOST_SEEDS = 40  # To see both verdicts. Any change to a sample draws other mutants.


@pytest.mark.parametrize("least", [4, in_soak(len(SEEDS))])
@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_is_refused_in_clear_words_or_can_be_used(kind, least, tmp_path_factory):
    def tried(seed):
        print("seed", seed)
        folder = tmp_path_factory.mktemp(kind)
        return verdict(kind, written(kind, lambda path: mutant(kind, seed), folder))

    verdicts = set(map(tried, SEEDS[:least]))
    for seed in range(least, MOST_SEEDS):
        if len(verdicts) < 2:
            verdicts.add(tried(seed))
    assert verdicts == {LOADED, REFUSED}


@pytest.mark.parametrize("name", MISFITS)
def test_a_run_whose_fields_do_not_go_together_is_refused(name, tmp_path):
    assert verdict("holdings", written("holdings", MISFITS[name], tmp_path)) == REFUSED
