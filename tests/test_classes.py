import attrs
import pytest

from ggg_tui.common import classes


def looped(define):
    @define(eq=False)
    class Node:
        name: str
        others: list
        secret: int = attrs.field(default=0, repr=False)
        unset: int = attrs.field(init=False)

    node = Node("it's", [])
    node.others.append(node)
    return node


def test_the_shared_repr_writes_what_attrs_would():
    assert repr(looped(classes.define)) == repr(looped(attrs.define))


def test_a_frozen_class_is_frozen_and_keeps_a_repr_of_its_own():
    @classes.frozen
    class Die:
        sides: int

        def __repr__(self):
            return f"d{self.sides}"

    assert repr(Die(10)) == "d10"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        Die(10).sides = 6
