"""A grid of text cells that takes typing and pasted blocks.

Streamlit's own editor cannot colour an editable cell, and loses the cursor when its data changes.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from dashboard.ui.components.component import Component
from dashboard.ui.components.grid_paste import Outline, Typed, cells_pasted
from dashboard.ui.components.widgets import page_of
from dashboard.ui.session import Session
from dashboard.ui.tab_state import kept_for

_MOST_LINES, _MOST_CELLS = 50, 1500

_GRID = Component.beside(
    __file__, '<div class="grid" data-sends-on-leaving><table><thead><tbody></table></div>'
)


class Cell(NamedTuple):
    text: str
    mark: str = ""
    """One of bad, pending and edited; see grid.css."""
    hint: str = ""
    is_starred: bool = False
    placeholder: str = ""


class Line(NamedTuple):
    cells: Sequence[Cell]
    warning: str = ""
    """A few words on why the line is not applied. It shows on the line's last cell."""


@dataclass(frozen=True)
class Grid:
    key: str
    subject: object
    """What is being edited. Typing meant for another subject is never applied to this one."""
    outline: Outline
    line_at: Callable[[int], Line]


def show_grid(grid: Grid, session: Session, on_typed: Callable[[Typed], None]) -> None:
    outline = grid.outline

    def take_typing(line: int, column: int, text: str) -> None:
        with session.action():
            on_typed({(line, column): text.strip()})

    def take_block(line: int, column: int, text: str) -> None:
        with session.action():
            on_typed(cells_pasted(outline, line, column, text))

    place = st.container()
    size = max(min(_MOST_LINES, _MOST_CELLS // len(outline.cell_headings)), 1)
    own_pager = kept_for(grid.subject, f"{grid.key}_pager", secrets.token_hex)
    page = page_of(outline.line_count, size, own_pager)
    data = {
        "labelHeadings": list(outline.label_headings),
        "cellHeadings": list(outline.cell_headings),
        "first": page.start,
        "lines": [(outline.labels_at(line), *grid.line_at(line)) for line in page],
    }
    with place:
        _GRID.show(grid.key, grid.subject, data, {"typed": take_typing, "pasted": take_block})
