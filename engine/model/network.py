"""A whole model: its chance nodes, decisions and utilities, and whatever else its file held."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import FrozenInstanceError, dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, NoReturn

import numpy as np

from engine.model.errors import InputError, nearest_names
from engine.model.findings import Findings, weights_of
from engine.model.names import NameFinder, distinct_labels
from engine.model.node import Node
from engine.model.structure import Structure, checked_structure, sources_of
from engine.model.utility import Utility


@dataclass(frozen=True)
class SourceFile:
    """The file that a network was read from, kept so that saving loses nothing of it."""

    suffix: str
    """The usual ending of its format, as in ".dne"."""
    data: bytes
    title: str = ""
    """The title that the network got on opening, which may be just the file's name."""


class Network:
    """Frozen, and checked once. `revised` and the `with_` methods make a new one.

    Parameters
    ----------
    nodes : the chance nodes and decisions.
    utilities : what the outcomes are worth.
    title, comment : the author's words.
    findings : those saved in the file.
    notes : the assumptions made in reading the file.
    source_file : that file.

    Examples
    --------
    >>> rain = Node("Rain", ("yes", "no"), (), np.array([0.2, 0.8]))
    >>> wet = Node("Wet", ("yes", "no"), ("Rain",), np.array([[0.9, 0.1], [0.1, 0.9]]))
    >>> Network([rain, wet]).arcs
    (('Rain', 'Wet'),)
    """

    structure: Structure
    nodes: Mapping[str, Node]
    utilities: Mapping[str, Utility]
    title: str
    comment: str
    notes: tuple[str, ...]
    findings: Findings
    source_file: SourceFile | None

    def __init__(
        self,
        nodes: Iterable[Node],
        *,
        utilities: Iterable[Utility] = (),
        title: str = "",
        comment: str = "",
        findings: Findings | None = None,
        notes: Iterable[str] = (),
        source_file: SourceFile | None = None,
    ) -> None:
        nodes, utilities = list(nodes), list(utilities)
        vars(self).update(
            structure=checked_structure(nodes, utilities),
            nodes=MappingProxyType({node.name: node for node in nodes}),
            utilities=MappingProxyType({utility.name: utility for utility in utilities}),
            title=title,
            comment=comment,
            notes=tuple(notes),
            source_file=source_file,
        )
        vars(self).update(findings=self.checked_findings(findings or {}))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError(f"A network never changes. Use network.revised({name}=…).")

    def __repr__(self) -> str:
        return f"<Network '{self.title}' of {len(self.nodes)} nodes>"

    def node(self, name: str) -> Node:
        """The node with this identifier, or an InputError that offers the nearest ones."""
        try:
            return self.nodes[name]
        except KeyError:
            hint = nearest_names(str(name), self.nodes)
            raise InputError(f"There is no node called '{name}'. {hint}") from None

    def element(self, name: str) -> Node | Utility:
        """The node or utility with this identifier."""
        return self.utilities[name] if name in self.utilities else self.node(name)

    @property
    def elements(self) -> list[Node | Utility]:
        """The nodes, then the utilities."""
        return [*self.nodes.values(), *self.utilities.values()]

    @property
    def arcs(self) -> tuple[tuple[str, str], ...]:
        """Every arc as (parent, child), those into decisions and utilities included."""
        return tuple((source, each.name) for each in self.elements for source in sources_of(each))

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """What screens call each node: its title, made distinct."""
        return {name: self.element_labels[name] for name in self.nodes}

    @cached_property
    def element_labels(self) -> Mapping[str, str]:
        """The labels of the nodes and of the utilities."""
        names = [*self.nodes, *self.utilities]
        titles = [element.title for element in self.elements]
        return dict(zip(names, distinct_labels(names, titles), strict=True))

    @cached_property
    def node_finder(self) -> NameFinder:
        titles = [node.title for node in self.nodes.values()]
        return NameFinder(self.structure.names, titles, "node")

    def row_labels(self, name: str, row: int) -> list[str]:
        """The state of each parent in one row of a node's or utility's table."""
        parents = [self.nodes[parent] for parent in self.element(name).parents]
        indices = np.unravel_index(row, [len(parent.states) for parent in parents])
        return [parent.state_labels[i] for parent, i in zip(parents, indices, strict=True)]

    def describe_row(self, name: str, row: int) -> str:
        """One table row in words, as in "Rain = no, Flow = high"."""
        states = zip(self.element(name).parents, self.row_labels(name, row), strict=True)
        return ", ".join(f"{self.labels[parent]} = {state}" for parent, state in states)

    def has_same_rows(self, name: str, other: Network) -> bool:
        """Whether each row and column of one table means the same in the other network."""
        is_in_both = name in self.element_labels and name in other.element_labels
        return is_in_both and self._headings(name) == other._headings(name)

    def _headings(self, name: str) -> list[object]:
        element = self.element(name)
        columns = element.states if isinstance(element, Node) else element.terms
        return [*((parent, self.nodes[parent].states) for parent in element.parents), columns]

    def checked_findings(self, findings: Findings) -> Findings:
        """A frozen copy, once each finding is known to fit its node."""
        for name, finding in findings.items():
            weights_of(self.node(name), finding)
        return MappingProxyType(dict(findings))

    def with_findings(self, findings: Findings) -> Network:
        """The same network with other saved findings."""
        return self._copy(findings=self.checked_findings(findings))

    def with_nodes(self, changed: Iterable[Node | Utility]) -> Network:
        """The same graph with other numbers at some nodes or utilities."""
        nodes, utilities = dict(self.nodes), dict(self.utilities)
        for element in changed:
            if _outline(element) != _outline(self.element(element.name)):
                raise InputError(
                    f"An edit cannot change the states or parents of '{element.name}'."
                )
            if isinstance(element, Node):
                nodes[element.name] = element
            else:
                utilities[element.name] = element
        return self._copy(nodes=MappingProxyType(nodes), utilities=MappingProxyType(utilities))

    def revised(self, **parts: Any) -> Network:
        """A network with any of the constructor's arguments replaced, and checked afresh."""
        present: dict[str, Any] = {
            "nodes": self.nodes.values(),
            "utilities": self.utilities.values(),
            "title": self.title,
            "comment": self.comment,
            "findings": self.findings,
            "notes": self.notes,
            "source_file": self.source_file,
        }
        network = Network(**present | parts)
        if network.structure.is_same_graph(self.structure):
            return network._copy(structure=self.structure)
        return network

    def _copy(self, **checked_parts: object) -> Network:
        changed = copy.copy(self)
        vars(changed).update(checked_parts)
        return changed


def _outline(element: Node | Utility) -> tuple[object, ...]:
    """All that the graph, the labels and the saved findings depend on."""
    states = element.states if isinstance(element, Node) else None
    return element.title, states, sources_of(element), element.table.shape
