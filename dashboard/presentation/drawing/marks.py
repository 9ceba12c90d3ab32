"""Marks for how one version of a network differs from another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from dashboard.presentation.drawing.shapes import Arc
from engine.model import Node, Utility

Mark = Literal["added", "removed", "changed"]
MARK_COLOURS: dict[Mark, str] = {"added": "primary", "removed": "muted", "changed": "accent"}


@dataclass(frozen=True)
class Marks:
    """To be laid over the newer version, and given by its identifiers."""

    nodes: Mapping[str, Mark] = field(default_factory=dict)
    arcs: Mapping[Arc, Mark] = field(default_factory=dict)
    """An arc that the network no longer has is drawn too. Mark a reversed one as changed."""
    removed_elements: Sequence[Node | Utility] = ()
    """The older version's nodes and utilities that are gone. They are drawn as empty outlines."""

    @property
    def names(self) -> list[str]:
        """Every node that is marked, or is at an end of a marked arc."""
        ends = (end for arc in self.arcs for end in arc)
        removed = (element.name for element in self.removed_elements)
        return list(dict.fromkeys([*self.nodes, *ends, *removed]))

    def of_node(self, name: str) -> Mark | None:
        is_removed = any(element.name == name for element in self.removed_elements)
        return self.nodes.get(name, "removed" if is_removed else None)


NO_MARKS = Marks()
