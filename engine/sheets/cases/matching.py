"""What the user has said that a table's headings and labels mean."""

from enum import StrEnum

import msgspec
from msgspec.structs import replace

from engine.model import Correspondence, quoted

NO_FINDING = ""


class Role(StrEnum):
    NODE = "node"
    COUNT = "count"
    """How many cases the row stands for."""
    LABEL = "label"
    """What the case is called."""
    UNUSED = "unused"


class ColumnMatch(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    role: Role
    node: str = ""
    states: dict[str, str] = {}
    """The state, or NO_FINDING, by the text of a cell."""


class Matching(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Whatever it leaves unsaid is read from the names, or else raised as a doubt.

    >>> rain = ColumnMatch(Role.NODE, "Rain", {"Y": "yes", "n/k": NO_FINDING})
    >>> renamed = Correspondence(nodes={"Rain": "Shower"})
    >>> Matching(columns={"Wet day": rain}).following(renamed)[0].columns["Wet day"].node
    'Shower'
    """

    sheet: str = ""
    columns: dict[str, ColumnMatch] = {}
    """By heading."""
    decimal_mark: str = ""
    skips_misaligned: bool = False
    """Whether rows that do not line up with the headings may be left out."""

    def with_columns(self, columns: dict[str, ColumnMatch]) -> Matching:
        return replace(self, columns=self.columns | columns)

    def following(self, change: Correspondence) -> tuple[Matching, list[str]]:
        """The matching after a change of structure, and in words whatever could not follow it."""
        columns, lost = {}, []
        for heading, match in self.columns.items():
            if match.role != Role.NODE:
                continue
            node = change.node(match.node)
            if node is None:
                columns[heading] = ColumnMatch(Role.UNUSED)
                lost.append(f"the column {quoted(heading)} of the cases")
                continue
            states = {
                text: followed
                for text, state in match.states.items()
                if (followed := change.state(match.node, state)) is not None
            }
            columns[heading] = ColumnMatch(Role.NODE, node, states)
            if len(states) < len(match.states):
                lost.append(f"the meaning of some cells in the column {quoted(heading)}")
        return self.with_columns(columns), lost
