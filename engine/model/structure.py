"""The graph of a network, and the checks that its nodes fit together."""

import graphlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine.model import limits
from engine.model.errors import InputError
from engine.model.node import Node
from engine.model.utility import Utility


@dataclass(frozen=True, eq=False)
class Structure:
    """The plain graph that inference sees, with nodes numbered in file order.

    It has no utilities and no arcs into open decisions. Networks that differ only in their numbers
    share one, so whatever is compiled from it is kept.
    """

    names: tuple[str, ...]
    numbers: Mapping[str, int]
    sizes: tuple[int, ...]
    parents: tuple[tuple[int, ...], ...]
    children: tuple[tuple[int, ...], ...]
    parents_first: tuple[int, ...]

    def is_same_graph(self, other: Structure) -> bool:
        return (self.names, self.sizes, self.parents) == (other.names, other.sizes, other.parents)


class CycleError(InputError):
    def __init__(self, nodes: Sequence[str]) -> None:
        shown = nodes if len(nodes) <= 12 else [*nodes[:10], "…", nodes[-1]]
        super().__init__(f"The arcs form a cycle: {' → '.join(shown)}. Remove one of them.")
        self.nodes = tuple(nodes)
        self.shown = tuple(shown)


def sources_of(element: Node | Utility) -> tuple[str, ...]:
    """Where the arcs into a chance node, a decision or a utility come from."""
    return element.parents + (element.informed_by if isinstance(element, Node) else element.terms)


def checked_structure(nodes: Sequence[Node], utilities: Sequence[Utility]) -> Structure:
    if not nodes:
        raise InputError("The network has no nodes.")
    elements: list[Node | Utility] = [*nodes, *utilities]
    _check_names_and_sizes(elements)
    numbers = {node.name: number for number, node in enumerate(nodes)}
    sizes = {node.name: len(node.states) for node in nodes}
    for element in elements:
        _check_parents(element, sizes)
    for node in nodes:
        _check_known(node.informed_by, sizes, node.name)
    for utility in utilities:
        _check_known(utility.terms, [other.name for other in utilities], utility.name)
    parents = tuple(tuple(numbers[parent] for parent in node.parents) for node in nodes)
    children: list[list[int]] = [[] for _ in nodes]
    for number, own_parents in enumerate(parents):
        for parent in own_parents:
            children[parent].append(number)
    parents_first = tuple(numbers[name] for name in _sources_first(elements) if name in numbers)
    return Structure(
        tuple(numbers),
        numbers,
        tuple(sizes.values()),
        parents,
        tuple(map(tuple, children)),
        parents_first,
    )


def _check_names_and_sizes(elements: Sequence[Node | Utility]) -> None:
    limits.check_node_count(len(elements))
    seen: set[str] = set()
    entries = 0
    for element in elements:
        if element.name in seen:
            raise InputError(f"Two nodes are called '{element.name}'. Rename one.")
        seen.add(element.name)
        entries += element.table.size
        limits.check_table_entries(entries, element.name)


def _check_known(sources: Iterable[str], known: Collection[str], name: str) -> None:
    for source in sources:
        if source not in known:
            raise InputError(f"'{name}' has the unknown parent '{source}'.")


def _check_parents(element: Node | Utility, sizes: Mapping[str, int]) -> None:
    _check_known(element.parents, sizes, element.name)
    for parent, size in zip(element.parents, element.table.shape, strict=False):
        if sizes[parent] != size:
            raise InputError(
                f"The table of '{element.name}' covers {size} states of '{parent}', which has "
                f"{sizes[parent]}."
            )


def _sources_first(elements: Sequence[Node | Utility]) -> list[str]:
    sorter = graphlib.TopologicalSorter({each.name: sources_of(each) for each in elements})
    try:
        return list(sorter.static_order())
    except graphlib.CycleError as error:
        raise CycleError(error.args[1]) from None
