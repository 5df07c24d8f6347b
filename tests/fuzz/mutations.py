"""Changes to a file's values, and damage to its bytes."""

from collections import defaultdict
from copy import deepcopy

from tests.content import CONTENT

NUMBERS = (0, 1, -1, 2, 3, 5, 9, 20, 30, 50, 99, 200, 999, 10_000, -10_000, 10**30)
TEXTS = (
    "",
    " ",
    "\0",
    "\x1b[2J",
    "a\nb",
    "\ud800",
    "[/]",
    "{0}",
    "機体",
    "(",
    "A, B",
    "²",
    "x" * 60,
)
ODD = (None, True, False, [], {}, [[]], [{}], 0.5, 1e308, float("nan"), float("inf"), "x" * 5000)
BYTES = (b"\0", b"\xff", b"\r", b"\n", b'"', b"[", b"{", b"\\", b".", b"\xef\xbb\xbf", b"9" * 5000)


def places(value, input_log=()):
    """Each value's holder and key, with the last two names that lead to it."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            here = (*input_log[-1:], key if isinstance(key, str) else f"{input_log[-1:]}")
            yield value, key, here
            yield from places(value[key], here)


class Mutator:
    """It borrows values from all the samples, so that many of its files pass the first checks."""

    def __init__(self, samples):
        self.values = defaultdict(list)  # By the name that they were found under.
        self.tables = defaultdict(dict)  # By each of their keys, one of each shape.
        for sample in samples:
            for holder, key, input_log in places(sample):
                self.values[input_log[-1]].append(holder[key])
                if isinstance(holder, dict):
                    self.tables[key][tuple(holder)] = holder
        self.names = [entry.name for entry in CONTENT.every_entry]

    def mutate(self, rng, values):
        """Every field is as likely as any other, however often the file repeats it."""
        fields = defaultdict(list)
        for holder, key, input_log in places(values):
            fields[input_log].append((holder, key))
        if fields:
            input_log = rng.choice(list(fields))
            change = rng.choice((*[self._borrow, self._nudge, self._graft] * 2, self._reshape))
            change(rng, *rng.choice(fields[input_log]), self.values.get(input_log[-1]) or ODD)

    def _borrow(self, rng, holder, key, seen):
        holder[key] = deepcopy(rng.choice(seen))

    def _nudge(self, rng, holder, key, seen):
        """To another value of the same type."""
        value = holder[key]
        if isinstance(value, bool):
            holder[key] = not value
        elif isinstance(value, int | float):
            holder[key] = rng.choice(NUMBERS)
        elif isinstance(value, str):
            name, text = rng.choice(self.names), rng.choice(TEXTS)
            stem = value.partition(" (")[0]
            holder[key] = rng.choice((name, text, value + text, stem, f"{stem} ({name})"))
        elif isinstance(value, list):
            holder[key] = deepcopy(value[:3] * rng.choice((0, 2, 3, 20))) or value[1:]
        else:
            del holder[key]

    def _graft(self, rng, holder, key, seen):
        """Adds an entry to a list, or to a table a key that a table like it has."""
        if isinstance(holder, list):
            holder.insert(key, deepcopy(rng.choice(seen)))
        else:
            donor = rng.choice(list(self.tables.get(key, {0: holder}).values()))
            new = rng.choice([each for each in donor if each not in holder] or list(donor))
            holder[new] = deepcopy(donor[new])

    def _reshape(self, rng, holder, key, seen):
        value = holder.pop(key)
        if rng.random() < 0.4:
            return
        if isinstance(holder, list):
            holder.insert(key, deepcopy(rng.choice((*ODD, [value]))))
        elif rng.random() < 0.5:
            holder[rng.choice((key.upper(), f" {key}", key[1:], rng.choice(TEXTS)))] = value
        else:
            holder[key] = deepcopy(rng.choice((*ODD, [value], {key: value}, str(value))))


def damaged(rng, raw):
    start = rng.randrange(len(raw) + 1)
    end = start + rng.choice((1, 1, 8, 200))
    lines = raw.splitlines(keepends=True)
    line = rng.randrange(len(lines) + 1)
    return rng.choice(
        (
            raw[:start],
            raw[:start] + raw[end:],
            raw[:start] + rng.choice(BYTES) + raw[start:],
            raw[:start] + rng.randbytes(end - start) + raw[end:],
            raw[:end] + raw[start:],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join(lines[: line + 1] + lines[line:]),
        )
    )
