"""The questions of the matching step."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Literal

import streamlit as st
from msgspec.structs import replace

from dashboard.presentation.results.cases import case_table
from dashboard.ui.components import bound
from dashboard.ui.components.widgets import row, say, state_options
from engine import Node
from engine.audit import Audit
from engine.model import counted, listed, quoted
from engine.sheets import parse_number
from engine.sheets.cases import (
    NO_FINDING,
    CaseTable,
    Coding,
    ColumnMatch,
    LabelChoice,
    Matching,
    Role,
    coded_state,
)

Positions = tuple[int, ...]

_MOST_UNUSED_OFFERED = 12
_OTHER_ROLES = {
    Role.UNUSED: "(Not used)",
    Role.LABEL: "(The name of each case)",
    Role.COUNT: "(How many cases the row stands for)",
}


class Questions:
    """The controls of the step. Each shows a question, and adds its answer to `matching`."""

    def __init__(self, audit: Audit) -> None:
        """The answers are kept in the audit's `unconfirmed`, which decides no number."""
        self._audit = audit
        self.matching = audit.case_settings.matching
        self._opened = case_table(audit)
        self._picked: Sequence[str] = ()
        self._coding: Coding | None = None
        self._open: list[tuple[str, LabelChoice]] = []

    @property
    def table(self) -> CaseTable:
        return case_table(self._audit, self.matching)

    def choose_sheet(self) -> None:
        names = self._opened.text.sheet_names
        if len(names) > 1:
            present = self._opened.settled_matching().sheet
            options = {name: name for name in names}
            sheet = self._select("Sheet", options, present, "sheet", label_visibility="visible")
            if sheet != present:
                self.matching = Matching(sheet=sheet or "")
                self._opened = self.table

    def headings_to_show(self) -> list[str]:
        """Those in doubt, those unused while a node lacks a column, and any that the user adds."""
        table = self._opened
        shown = {*table.roles.doubts, *(h for h, column in table.columns.items() if column.unread)}
        if len(table.columns) < len(table.network.nodes):
            shown.update(table.unused_headings[:_MOST_UNUSED_OFFERED])
        others = [heading for heading in table.roles.cells if heading not in shown]
        if others:
            picked = bound.multiselect(
                "Check or change other columns",
                dict(enumerate(others)),
                self._answer("others", others),
                placeholder="None",
                width=560,
            )
            self._picked = [others[place] for place in picked]
        return [heading for heading in table.roles.cells if heading in shown] + [*self._picked]

    def choose_role(self, heading: str) -> None:
        roles, labels = self._opened.roles, self._audit.network.labels
        doubt = roles.doubts.get(heading)
        present = doubt.proposal if doubt else roles.matches[heading]
        options = {(role.value, ""): text for role, text in _OTHER_ROLES.items()}
        options |= {(Role.NODE.value, name): label for name, label in labels.items()}
        examples = listed([quoted(text) for text in roles.cells[heading].texts[:4] if text][:3])
        with row(align="center", wrap=False):
            with st.container(gap=None):
                say(f"Column {quoted(heading)}", "heading")
                say(f"Holds, for example, {examples}." if examples else "Holds nothing.", "note")
                if doubt and doubt.proposal.role == Role.UNUSED:
                    say(doubt.message, "note")
            label = f"Meaning of {self._column_name(heading)}"
            chosen = self._select(label, options, (present.role.value, present.node), heading)
        role, node = chosen or (Role.UNUSED.value, "")
        states = present.states if node == present.node else {}
        self.matching = self.matching.with_columns({heading: ColumnMatch(Role(role), node, states)})

    def choose_decimal_mark(self) -> None:
        unanswered = case_table(self._audit, replace(self.matching, decimal_mark=""))
        for heading, decimal in unanswered.decimal_marks.items():
            if decimal.is_in_doubt:
                readings = {mark: f"{parse_number(decimal.example, mark):.12g}" for mark in ".,"}
                options = {mark: _in_words(number) for mark, number in readings.items()}
                with row(align="center", wrap=False, border=True):
                    say(f"What is {quoted(decimal.example)} in the column {quoted(heading)}?")
                    answer = self.matching.decimal_mark or None
                    mark = self._select("Decimal mark", options, answer, "decimal mark")
                self.matching = replace(self.matching, decimal_mark=mark or "")
                return

    def allow_misaligned_rows(self) -> None:
        if faults := self._opened.text.misaligned:
            with st.container(border=True):
                say(f"{faults[0]} Correct the file and add it again, or leave such rows out.")
                label = f"Leave out the {counted(len(faults), 'row')} not in line with the headings"
                skips = self._switch(label, "rows", first=self.matching.skips_misaligned)
            self.matching = replace(self.matching, skips_misaligned=skips)

    def choose_coding(self) -> None:
        table = self.table
        codes = [
            (column.node, choice.description)
            for heading, column in table.columns.items()
            for choice in table.choices(heading)
            if choice.is_code and not choice.is_read
        ]
        options = {
            coding: coding.value
            for coding in Coding
            if any(coded_state(node, text, coding) for node, text in codes)
        }
        if options:
            with row(align="center", wrap=False, border=True):
                say("Some cells are codes, such as 0 and 1. To fill them all in, choose a rule.")
                self._coding = self._select("Meaning of codes", options, None, "coding")

    def choose_states(self, table: CaseTable, heading: str) -> None:
        if heading not in table.columns:
            return
        column, choices = table.columns[heading], table.choices(heading)
        options = {**state_options(column.node), NO_FINDING: "(Missing)"}
        # If one code is wrong, those that happen to name a state may be too.
        has_codes = any(choice.is_code and not choice.is_read for choice in choices)
        for choice in choices:
            if choice.is_read and heading not in self._picked and not has_codes:
                continue
            proposal = self._proposal(column.node, choice) if has_codes else choice.state
            label = f"Meaning of cell {choice.first_case + 1} in {self._column_name(heading)}"
            with row(align="center", wrap=False):
                say(_choice_in_words(table, choice))
                subject = heading, column.node.name, choice.description, proposal
                state = self._select(label, options, proposal, subject)
            if state is None:
                self._open.append((heading, choice))
            elif not choice.is_read or state != choice.state:
                self._give(heading, choice, state)

    def offer_to_drop_the_rest(self) -> None:
        cells = counted(sum(choice.cell_count for _, choice in self._open), "cell")
        label = f"Count what is not chosen as missing ({cells})"
        if len(self._open) > 1 and self._switch(label, "rest"):
            for heading, choice in self._open:
                self._give(heading, choice, NO_FINDING)

    def _column_name(self, heading: str) -> str:
        """For a control's label, which is read as Markdown and so cannot hold the heading."""
        return f"column {list(self._opened.roles.cells).index(heading) + 1}"

    def _proposal(self, node: Node, choice: LabelChoice) -> str | None:
        if self._coding is None or not choice.is_code:
            return choice.state
        return coded_state(node, choice.description, self._coding) or choice.state

    def _give(self, heading: str, choice: LabelChoice, state: str) -> None:
        match = self.matching.columns[heading]
        states = match.states | dict.fromkeys(choice.texts, state)
        self.matching = self.matching.with_columns({heading: replace(match, states=states)})

    def _select[Option](
        self,
        label: str,
        options: Mapping[Option, str],
        first: Option | None,
        subject: object,
        label_visibility: Literal["visible", "collapsed"] = "collapsed",
    ) -> Option | None:
        """Until it is answered it shows `first`, or for None a prompt."""
        field = self._answer(subject, list(options.values()))
        shown: dict[Positions, str] = {(): "Choose…"} if first is None else {}
        shown |= {(place,): text for place, text in enumerate(options.values())}
        default = () if first is None else (list(options).index(first),)
        chosen = bound.select(
            label, shown, field, default, label_visibility=label_visibility, width=340
        )
        return list(options)[chosen[0]] if chosen else None

    def _switch(self, label: str, subject: str, *, first: bool = False) -> bool:
        answer = self._answer(subject)
        field = bound.Field[bool](
            answer.key,
            answer.step,
            lambda audit: answer.read(audit) == (1,) if answer.read(audit) else first,
            lambda audit, is_on: answer.write(audit, (int(is_on),)),
        )
        return bound.toggle(label, field)

    def _answer(self, *subject: object) -> bound.Field[Positions]:
        """Kept by what the question stands for, on this sheet."""
        parts = self.matching.sheet, subject
        key = f"match_{hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]}"

        def write(audit: Audit, chosen: Positions) -> Audit:
            return audit.with_case_settings(
                unconfirmed=audit.case_settings.unconfirmed | {key: chosen}
            )

        return bound.Field(
            key,
            "Answer a question about the cases",
            lambda audit: audit.case_settings.unconfirmed.get(key, ()),
            write,
        )


def _in_words(number: str) -> str:
    return f"{number} (a decimal number)" if "." in number else f"{number} (a whole number)"


def _choice_in_words(table: CaseTable, choice: LabelChoice) -> str:
    what = quoted(choice.description) if len(choice.texts) == 1 else choice.description
    row_name = table.text.row_name(choice.first_case)
    where = f"row {row_name}"
    if choice.cell_count > 1:
        where = f"{choice.cell_count:,} cells, from row {row_name}"
    outside = f" is outside the node's range, {choice.outside}" if choice.outside else ""
    return f"{what} ({where}){outside}"
