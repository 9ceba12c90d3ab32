"""What the rest of saving needs to know about a format."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.formats.saving.names import NameRule
from engine.formats.syntax.document import Document

if TYPE_CHECKING:
    from engine.formats.saving.revision import Revision


@dataclass(frozen=True)
class Writer:
    """A writer only ever revises a file: the network's own, or else one without nodes."""

    description: str
    empty_file: str
    """With $name where the network's identifier goes."""
    revise: Callable[[Document, Revision], None]
    node_names: NameRule
    state_names: NameRule
    holds_findings: bool = False
    holds_decisions: bool = True
    """And utilities."""
    holds_weights: bool = False
    """Utilities that weigh other utilities."""
    holds_submodels: bool = False
    holds_single_states: bool = True
    needs_positions: bool = True
