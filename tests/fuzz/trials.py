"""Makes one input, and judges what the game does with it."""

from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from random import Random

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from tests.fuzz.kinds import KINDS
from tests.fuzz.mutations import Mutator, damaged

LOADED, REFUSED = "loaded", "refused"
MOST_LINES, MOST_COLUMNS = 200, 1000  # Of a refusal that someone could read.


@cache
def corpus(name, more):
    kind = KINDS[name]
    texts = kind.samples(more)
    return texts, Mutator(map(kind.syntax.parse, dict.fromkeys(texts)))


def mutant(name, seed, more=False):
    (texts, mutator), syntax = corpus(name, more), KINDS[name].syntax
    rng = Random(f"{name} {seed}")
    text = rng.choice(texts)
    if rng.random() < 0.15:
        return damaged(rng, text.encode())
    values = syntax.parse(text)
    for _ in range(rng.choice((1, 1, 2, 3))):
        mutator.mutate(rng, values)
    return syntax.write(values)


def written(name, make, folder):
    path = folder / KINDS[name].file
    if isinstance(content := make(path), str):
        content = content.encode(errors="surrogatepass")
    if content is not None:
        path.write_bytes(content)
    return path


def verdict(name, path, loaded=lambda: None):
    """Any exception is a failure. `loaded` is called when the reader has done its part."""
    kind = KINDS[name]
    try:
        value = kind.load(path)
    except InputError as error:
        loaded()
        _check_refusal(str(error).split("\n"), path)
        return REFUSED
    loaded()
    with redirect_stdout(StringIO()):
        kind.use(path, value)
    return LOADED


def _check_refusal(lines, path):
    assert len(lines) <= MOST_LINES, f"a refusal of {len(lines)} lines"
    for line in lines:
        assert len(line) <= MOST_COLUMNS, f"a line of {len(line)} characters"
        assert line.startswith(f"{path}: "), f"no file in {line!r}"
        assert line.removeprefix(f"{path}: ").strip(), "no cause"
        assert line == printable(line), f"a control character in {line!r}"
