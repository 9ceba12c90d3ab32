"""What a reader found in a file, before the policy has checked it or built any table."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Literal

import numpy as np

from engine.formats.policy.states import named_states
from engine.formats.syntax.messages import fault
from engine.model import Annotations, Finding, Floats, InputError, Node, Utility, limits

_COLOUR = re.compile("#[0-9a-f]{6}")
_UNFIT_NUMBERS = (
    "The values or intervals of {} do not fit the states, or are out of order, so they were left "
    "out. No probability depends on them."
)


class Kind(Enum):
    CHANCE = auto()
    DECISION = auto()
    UTILITY = auto()


@dataclass
class NodeDraft:
    name: str
    line: int
    """Where the node is declared; 0 in a format without useful lines."""
    kind: Kind = Kind.CHANCE
    states: Sequence[str] = ()
    parents: Sequence[str] = ()
    """Where its arcs come from, whatever its kind."""
    table: TableReader | None = None
    weights: TableReader | None = None
    """For a utility whose parents include other utilities."""
    experience: Callable[[Family], Floats | None] | None = None
    table_line: int = 0
    title: str = ""
    state_titles: Sequence[str] = ()
    values: tuple[float, ...] | None = None
    thresholds: tuple[float, ...] | None = None
    comment: str = ""
    position: tuple[float, float] | None = None
    finding: Finding | None = None
    is_stub: bool = False
    """It stands for the missing parent of a disconnected link."""
    colour: str = ""
    node_sets: Sequence[str] = ()
    submodel: Sequence[str] = ()
    role: Literal["", "target", "observation"] = ""
    states_of_interest: Sequence[str] = ()
    equation: str = ""
    is_equation_exact: bool = False
    extras: str = ""
    """The string in which Beliefscope saved what the format has no place for."""

    # These come to light as the table is read.
    unfilled_rows: Sequence[int] = ()
    impossible_rows: Sequence[int] = ()
    far_rows: Sequence[int] = ()
    """Rows that were rescaled although they were far from summing to 1."""
    doubtful_rows: Sequence[int] = ()
    is_weighted_sum: bool = True

    def set_labels(self, labels: Sequence[str]) -> None:
        """For formats whose tables go by position, so that labels may be empty or repeated."""
        self.states, self.state_titles = named_states(labels), labels

    def state_title(self, index: int) -> str:
        return (self.state_titles[index] if index < len(self.state_titles) else "") or self.states[
            index
        ]

    def to_node(
        self,
        table: Floats | None = None,
        experience: Floats | None = None,
        informed_by: tuple[str, ...] = (),
    ) -> Node:
        """The checked node. Without a table it stands alone, with equally likely states."""
        try:
            return Node(
                self.name,
                tuple(self.states),
                () if table is None else tuple(self.parents),
                np.ones(len(self.states)) / max(1, len(self.states)) if table is None else table,
                title=self.title,
                state_titles=tuple(self.state_titles),
                values=self.values,
                thresholds=self.thresholds,
                comment=self.comment,
                position=self.position,
                is_decision=self.kind is Kind.DECISION,
                informed_by=informed_by,
                experience=experience,
                unfilled_rows=tuple(self.unfilled_rows),
                impossible_rows=tuple(self.impossible_rows),
                doubtful_rows=tuple(self.doubtful_rows),
                annotations=self._annotations(),
            )
        except InputError as error:
            raise fault(self.line, str(error)) from None

    def to_utility(self, family: Family, table: Floats) -> Utility:
        try:
            return Utility(
                self.name,
                family.parent_names,
                table,
                title=self.title,
                comment=self.comment,
                position=self.position,
                terms=family.terms,
                is_weighted_sum=self.is_weighted_sum,
                unfilled_rows=tuple(self.unfilled_rows),
                impossible_rows=tuple(self.impossible_rows),
                annotations=self._annotations(),
            )
        except InputError as error:
            raise fault(self.line, str(error)) from None

    def _annotations(self) -> Annotations:
        return Annotations(
            name_in_file=self.name,
            states_in_file=tuple(self.states),
            colour=self.colour if self.colour and _COLOUR.fullmatch(self.colour) else "",
            node_sets=tuple(self.node_sets),
            submodel=tuple(self.submodel),
            role=self.role,
            states_of_interest=tuple(s for s in self.states_of_interest if s in self.states),
            equation=self.equation,
            is_equation_exact=self.is_equation_exact,
        )


@dataclass(frozen=True)
class Family:
    """A node with its parents: all that is needed to lay out its table."""

    node: NodeDraft
    parents: Sequence[NodeDraft]
    """Those that have states."""
    terms: tuple[str, ...] = ()
    """Those that are utilities."""

    @property
    def parent_names(self) -> tuple[str, ...]:
        return tuple(parent.name for parent in self.parents)

    @cached_property
    def parent_sizes(self) -> tuple[int, ...]:
        return tuple(len(parent.states) for parent in self.parents)

    @property
    def height(self) -> int:
        return math.prod(self.parent_sizes)

    @property
    def width(self) -> int:
        if self.node.kind is Kind.UTILITY:
            return len(self.terms) or 1
        return len(self.node.states)

    def describe_row(self, row: int) -> str:
        """As in "row for Rain = no, Flow = high"."""
        indices = np.unravel_index(row, self.parent_sizes)
        states = ", ".join(
            f"{parent.name} = {parent.state_title(index)}"
            for parent, index in zip(self.parents, map(int, indices), strict=True)
        )
        return f"row for {states}" if states else "row"

    def fault(self, problem: str, line: int = 0) -> InputError:
        """An error whose message starts "The table of 'X'" and goes on with `problem`."""
        line = line or self.node.table_line or self.node.line
        return fault(line, f"The table of '{self.node.name}' {problem}")


TableReader = Callable[[Family], Floats]
"""Gives the rows in standard order, NaN where missing. Called once their size is known to fit."""


@dataclass
class NetworkDraft:
    suffix: str
    """The usual ending of the file's format."""
    title: str = ""
    comment: str = ""
    rows_may_be_counts: bool = False
    notes: list[str] = field(default_factory=list)
    concerns: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Notes with a gap, each with the names of the nodes that go in it."""
    nodes: dict[str, NodeDraft] = field(default_factory=dict)
    other_names: set[str] = field(default_factory=set)
    """Identifiers that the file has given to what is not a node."""
    unread: Callable[[], list[str]] = list
    """Says in words what the file holds besides the model. Only saving asks."""
    _state_count: int = 0

    def add(self, node: NodeDraft) -> None:
        if node.name in self.nodes:
            raise fault(node.line, f"Two nodes are called '{node.name}'. Rename one.")
        self.nodes[node.name] = node
        self._state_count += len(node.states)
        limits.check_node_count(len(self.nodes))
        limits.check_state_count(self._state_count)
        if node.values or node.thresholds:
            try:
                node.to_node()
            except InputError:  # if the cause is another, the policy will meet it again
                node.values = node.thresholds = None
                self.concerns[_UNFIT_NUMBERS].append(node.name)

    def start_table(self, name: str, parents: Sequence[str], line: int) -> NodeDraft:
        """The node that a table declared apart from it belongs to."""
        if name not in self.nodes:
            raise fault(
                line,
                f"There is a table for '{name}', but no such node. Correct the name, or add the "
                "node.",
            )
        node = self.nodes[name]
        if node.table_line:
            raise fault(line, f"'{name}' already has a table on line {node.table_line}. Keep one.")
        node.parents = parents
        node.table_line = line
        return node
