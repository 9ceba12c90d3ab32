"""Only those contractions of a tree that some messages need, one after another.

Each vertex has two messages over its scope. The upward one is the product of the factors below it.
The downward one is the product of all the others, which is the gradient of the total. Either is the
contraction of two other messages, so one kind of operation serves both directions.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.inference.arrays import Ints
from engine.inference.factor import Axes
from engine.inference.planning.tree import Tree


def upward(vertex: int) -> int:
    """The number of a vertex's upward message."""
    return 2 * vertex


def downward(vertex: int) -> int:
    """The number of a vertex's downward message."""
    return 2 * vertex + 1


def vertex_of[Numbers: (int, Ints)](message: Numbers) -> Numbers:
    return message // 2


class Product(NamedTuple):
    """One contraction of two messages."""

    result: int
    left: int
    right: int
    spent: list[int]
    """Messages that nothing later needs."""


class Schedule:
    """Depth first, so that a message is mostly used while it is still in the processor's cache."""

    def __init__(self, tree: Tree, leaves: Sequence[Axes], wanted: Sequence[int]) -> None:
        self.axes = [*leaves, *map(tuple, tree.scopes[len(leaves) :])]
        """By vertex."""
        self.wanted = frozenset(wanted)
        self.products = _depth_first(_operands(tree), wanted)
        self.peak_entries = mark_last_uses(self.products, tree.entries)
        """The most numbers that one run holds at a time."""

    def carried_out[Message](
        self, given: Callable[[int], Message], product: Callable[[int, Message, Message], Message]
    ) -> Iterator[tuple[int, Message]]:
        """Each wanted message after its number, in the order of the products.

        `given` supplies a message that no product makes. `product` is told the result's number.
        """
        held: dict[int, Message] = {}
        for result, left, right, spent in self.products:
            for operand in (left, right):
                if operand not in held:
                    held[operand] = given(operand)
            held[result] = product(result, held[left], held[right])
            if result in self.wanted:
                yield result, held[result]
            for message in spent:
                del held[message]


def _operands(tree: Tree) -> dict[int, tuple[int, int]]:
    """The two messages from which each is made. Leaves' upward ones and the root's have none."""
    operands = {}
    for vertex, (left, right) in tree.children.items():
        operands[upward(vertex)] = upward(left), upward(right)
        operands[downward(left)] = downward(vertex), upward(right)
        operands[downward(right)] = downward(vertex), upward(left)
    return operands


def _depth_first(operands: dict[int, tuple[int, int]], wanted: Sequence[int]) -> list[Product]:
    products: dict[int, Product] = {}
    waiting = list(reversed(wanted))
    while waiting:
        message = waiting[-1]
        unmade = [each for each in operands[message] if each in operands and each not in products]
        if unmade:
            waiting += unmade
        else:
            products.setdefault(waiting.pop(), Product(message, *operands[message], spent=[]))
    return list(products.values())


def mark_last_uses(steps: Sequence[Product | int], entries: Sequence[int]) -> int:
    """Fill in what each product spends, walking backwards, and return the peak met on the way.

    A step that is a number stands for other work, which needs so many entries for a moment.
    """
    held: set[int] = set()
    held_entries = peak = 0
    for product in reversed(steps):
        if isinstance(product, int):
            peak = max(peak, held_entries + product)
            continue
        working_entries = 0
        for message in (product.result, product.left, product.right):
            working_entries += entries[vertex_of(message)]
            if message not in held:
                held.add(message)
                held_entries += entries[vertex_of(message)]
                product.spent.append(message)
        # The operands may be copied to reorder them, and again to leave logarithms.
        peak = max(peak, held_entries + 2 * working_entries)
        held_entries -= entries[vertex_of(product.result)]
    return peak
