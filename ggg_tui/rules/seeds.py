"""The hash that turns a seed into dice and other numbers.

It is apart from `dice`, which every command loads, because `hashlib` is slow to import.
"""

from hashlib import blake2b

from ggg_tui.rules.orders import Faces
from ggg_tui.rules.requests import Dice


def hashed_number(seed: int, stream: str, index: int) -> int:
    """A 64-bit number that depends only on the arguments, on any Python."""
    return int.from_bytes(blake2b(f"{seed}/{stream}/{index}".encode(), digest_size=8).digest())


def seeded_faces(seed: int, already_rolled: int, request: Dice) -> Faces:
    """The faces of a battle's next dice. Reloading cannot change them."""
    indices = range(already_rolled, already_rolled + request.count)
    return tuple(hashed_number(seed, "dice", index) % request.sides + 1 for index in indices)
