"""Changes to a file's values, and damage to its bytes."""

from collections import defaultdict
from copy import deepcopy

from ggg_tui.sheets.catalogue import every_entry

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


def places(value, trail=()):
    """Each value's holder and key, with the last two names that lead to it."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            here = (*trail[-1:], key if isinstance(key, str) else f"{trail[-1:]}")
            yield value, key, here
            yield from places(value[key], here)


class Mutator:
    """It borrows values from all the samples, so that many of its files pass the first checks."""

    def __init__(self, samples):
        self.values = defaultdict(list)  # By the name that they were found under.
        self.tables = defaultdict(dict)  # By each of their keys, one of each shape.
        for sample in samples:
            for holder, key, trail in places(sample):
                self.values[trail[-1]].append(holder[key])
                if isinstance(holder, dict):
                    self.tables[key][tuple(holder)] = holder
        self.names = [entry.name for entry in every_entry()]

    def mutate(self, luck, values):
        """Every field is as likely as any other, however often the file repeats it."""
        fields = defaultdict(list)
        for holder, key, trail in places(values):
            fields[trail].append((holder, key))
        if fields:
            trail = luck.choice(list(fields))
            change = luck.choice((*[self._borrow, self._nudge, self._graft] * 2, self._reshape))
            change(luck, *luck.choice(fields[trail]), self.values.get(trail[-1]) or ODD)

    def _borrow(self, luck, holder, key, seen):
        holder[key] = deepcopy(luck.choice(seen))

    def _nudge(self, luck, holder, key, seen):
        """To another value of the same type."""
        value = holder[key]
        if isinstance(value, bool):
            holder[key] = not value
        elif isinstance(value, int | float):
            holder[key] = luck.choice(NUMBERS)
        elif isinstance(value, str):
            name, text = luck.choice(self.names), luck.choice(TEXTS)
            stem = value.partition(" (")[0]
            holder[key] = luck.choice((name, text, value + text, stem, f"{stem} ({name})"))
        elif isinstance(value, list):
            holder[key] = deepcopy(value[:3] * luck.choice((0, 2, 3, 20))) or value[1:]
        else:
            del holder[key]

    def _graft(self, luck, holder, key, seen):
        """Adds an entry to a list, or to a table a key that a table like it has."""
        if isinstance(holder, list):
            holder.insert(key, deepcopy(luck.choice(seen)))
        else:
            donor = luck.choice(list(self.tables.get(key, {0: holder}).values()))
            new = luck.choice([each for each in donor if each not in holder] or list(donor))
            holder[new] = deepcopy(donor[new])

    def _reshape(self, luck, holder, key, seen):
        value = holder.pop(key)
        if luck.random() < 0.4:
            return
        if isinstance(holder, list):
            holder.insert(key, deepcopy(luck.choice((*ODD, [value]))))
        elif luck.random() < 0.5:
            holder[luck.choice((key.upper(), f" {key}", key[1:], luck.choice(TEXTS)))] = value
        else:
            holder[key] = deepcopy(luck.choice((*ODD, [value], {key: value}, str(value))))


def damaged(luck, raw):
    start = luck.randrange(len(raw) + 1)
    end = start + luck.choice((1, 1, 8, 200))
    lines = raw.splitlines(keepends=True)
    line = luck.randrange(len(lines) + 1)
    return luck.choice(
        (
            raw[:start],
            raw[:start] + raw[end:],
            raw[:start] + luck.choice(BYTES) + raw[start:],
            raw[:start] + luck.randbytes(end - start) + raw[end:],
            raw[:end] + raw[start:],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join(lines[: line + 1] + lines[line:]),
        )
    )
