"""Reads .uai files."""

import re
from functools import partial

from engine.formats.policy import tables
from engine.formats.policy.draft import Family, NetworkDraft, NodeDraft
from engine.formats.policy.rows import sum_to_one
from engine.formats.syntax.tokens import PLAIN_STRING, Syntax, numbers
from engine.model import Floats, InputError, limits

_SYNTAX = Syntax(PLAIN_STRING, r"#[^\n]*")
_PYAGRUM_SCOPE = re.compile(r"(?<=\d)   # ")
_MOST_NUMBERS = limits.MAX_TABLE_ENTRIES + limits.MAX_NODES * (limits.MAX_PARENTS + 4)


def read(text: str) -> NetworkDraft:
    stream, draft = _Stream(text), NetworkDraft(".uai")
    count = stream.count("the number of nodes")
    limits.check_node_count(count)
    for name in map(str, range(count)):
        size = stream.count(f"the number of states of '{name}'")
        limits.check_state_count(size)
        draft.add(NodeDraft(name, line=0, states=list(map(str, range(size)))))
    factor_count = stream.count("the number of tables")
    limits.check_node_count(factor_count)
    for node in [_read_scope(stream, draft) for _ in range(factor_count)]:
        if node.table is not None:
            raise InputError(f"'{node.name}' is the last node of two tables. Keep one.")
        what = f"the table of '{node.name}'"
        size = stream.count(f"the size of {what}")
        limits.check_table_entries(size, node.name)
        node.table = partial(_rows, stream.take(size, what))
    if stream.has_more:
        draft.notes.append("Numbers after the last table are not part of the network: not read.")
    has_order = any(len(node.parents) > 1 for node in draft.nodes.values())
    if has_order and sum(1 for _ in _PYAGRUM_SCOPE.finditer(text)) == factor_count:
        raise InputError(
            "This file is laid out exactly as pyAgrum writes it, and pyAgrum puts the rows of .uai "
            "tables in the wrong order. Save the network from pyAgrum as .bif. If the file came "
            "from elsewhere, delete its # comments."
        )
    return draft


def _rows(flat: Floats, family: Family) -> Floats:
    rows = tables.as_rows(flat, family)
    # Rescaling would hide this fault and give wrong numbers.
    if not sum_to_one(rows) and sum_to_one(flat.reshape(family.width, family.height).T):
        raise family.fault(
            "has its rows and columns exchanged, as pgmpy writes them. Save the network as .bif."
        )
    return rows


def _read_scope(stream: _Stream, draft: NetworkDraft) -> NodeDraft:
    size = stream.count("the number of nodes in a table")
    if not 0 < size <= limits.MAX_PARENTS + 1:
        raise InputError(f"A table covers {size} nodes. Give it 1 to {limits.MAX_PARENTS + 1}.")
    *parents, child = (str(stream.count("a node of a table")) for _ in range(size))
    return draft.start_table(child, parents, line=0)


class _Stream:
    def __init__(self, text: str) -> None:
        text = re.sub("(?i)BAYES", "", _SYNTAX.without_comments(text), count=1)
        self._numbers = numbers(text, _MOST_NUMBERS)

    @property
    def has_more(self) -> bool:
        return len(self._numbers) > 0

    def take(self, count: int, what: str) -> Floats:
        if count > len(self._numbers):
            raise InputError(f"The file is cut off in {what}. Save or copy it again.")
        taken, self._numbers = self._numbers[:count], self._numbers[count:]
        return taken

    def count(self, what: str) -> int:
        number = float(self.take(1, what)[0])
        if number < 0 or not number.is_integer():
            raise InputError(
                f"The file has {number:g} where {what} should be. A number before it is missing "
                "or extra: correct that."
            )
        return int(number)
