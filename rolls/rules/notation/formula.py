"""A formula that has been read, its arithmetic and its limits."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass

from ..values import IllegalMove

MAX_LENGTH = 60
MAX_LABEL = 200
MAX_DEPTH = 10
MAX_DICE = 100
MAX_SIDES = 1000
MAX_BONUS = 9999
MAX_RESULT = 999_999_999

_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind, such as 4d6r1kh3."""

    written: str
    count: int
    sides: int
    # How many dice are read as one number: two for a d66.
    digits: int = 1
    fate: bool = False
    explodes: bool = False
    # The faces that are rolled again.
    rerolls: range = range(0)
    rerolls_once: bool = False
    # Which dice are kept or dropped, such as ("kh", 3) or ("dl", 1).
    keeps: tuple[str, int] = ("dl", 0)
    # The values that count, if the pool counts its dice instead of adding them.
    hits: range | None = None

    @property
    def may_add_dice(self) -> bool:
        return self.explodes or bool(self.rerolls)

    @property
    def is_plain(self) -> bool:
        return not (self.may_add_dice or self.fate) and self.digits == 1 and self.hits is None

    @property
    def is_one_d20(self) -> bool:
        return self == Pool(self.written, 1, 20)


@dataclass(frozen=True, slots=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"


Node = int | Pool | Operation


@dataclass(frozen=True, slots=True)
class Formula:
    # The formula in its usual spelling, without its label. Reading this text gives the same formula.
    text: str
    label: str
    times: int
    tree: Node
    # The pools of one repeat and the arithmetic between them, in the order written.
    parts: tuple[str | Pool, ...]

    @property
    def pools(self) -> list[Pool]:
        """The pools of every repeat, in the order rolled."""
        return [part for part in self.parts if isinstance(part, Pool)] * self.times

    @property
    def starting_dice(self) -> int:
        return self.times * sum(part.count * part.digits for part in self.parts if isinstance(part, Pool))

    @property
    def bonus(self) -> int:
        return sum(sign * term for sign, term in addends(self.tree) if isinstance(term, int))

    @property
    def is_plain(self) -> bool:
        """Whether the formula is one sum of kept dice and numbers."""
        return self.times == 1 and all(
            isinstance(term, int) or (isinstance(term, Pool) and term.is_plain)
            for _, term in addends(self.tree)
        )


def addends(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """Yield what is added (1) and what is taken away (-1), in the order written."""
    if isinstance(node, Operation) and node.sign in "+-":
        yield from addends(node.left, sign)
        yield from addends(node.right, sign if node.sign == "+" else -sign)
    else:
        yield sign, node


def evaluate(node: Node, pool_values: Iterator[int]) -> int:
    """Work out the node's value from its pools' values, in the order written. Every division rounds down."""
    if isinstance(node, int):
        return node
    if isinstance(node, Pool):
        return next(pool_values)
    left, right = evaluate(node.left, pool_values), evaluate(node.right, pool_values)
    if node.sign == "/" and right == 0:
        raise IllegalMove("The dice that it divides by came to 0, so there is no result.")
    return int(_OPERATIONS[node.sign](left, right))


def has_dice(node: Node) -> bool:
    if isinstance(node, Operation):
        return has_dice(node.left) or has_dice(node.right)
    return isinstance(node, Pool)


def reach(node: Node) -> int:
    """Return an upper bound on the size of the result and of every step towards the result."""
    if isinstance(node, int):
        return node
    if isinstance(node, Pool):
        top = int(str(node.sides) * node.digits)
        return top * (MAX_DICE if node.explodes else node.count)
    left, right = reach(node.left), reach(node.right)
    if node.sign in "+-":
        return left + right
    return max(left, right, left * right if node.sign == "*" else 0)
