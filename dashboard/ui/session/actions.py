"""What a user can do to the open audit. Every screen acts through this."""

from collections.abc import Callable, Mapping
from functools import partial

from dashboard.ui.session.workspace import Workspace
from engine.audit import (
    Audit,
    Edit,
    LossError,
    TypedRow,
    with_rows_completed,
    with_typing,
)
from engine.model import Finding, describe_finding


class Session(Workspace):
    """One browser tab's work: a workspace, with the changes that several screens make."""

    def enter(self, name: str, finding: Finding) -> bool:
        with self.action():
            node = self.audit.network.node(name)
            label = f"Enter {node.title}: {describe_finding(node, finding)}"
            return self.change(label, lambda audit: audit.with_finding(name, finding))
        return False

    def intervene(self, name: str, state: str) -> bool:
        """Set a node to a state, as opposed to seeing it there."""
        with self.action():
            node = self.audit.network.node(name)
            label = f"Set {node.title} to {describe_finding(node, state)}"
            return self.change(label, lambda audit: audit.with_intervention(name, state))
        return False

    def withdraw(self, name: str) -> None:
        """Leave a node neither observed nor set."""
        if name in self.audit.findings or name in self.audit.interventions:
            label = f"Remove the finding at {self.audit.network.labels[name]}"
            self.change(label, lambda audit: audit.without_finding(name))

    def toggle(self, name: str, state: str) -> None:
        if state in (self.audit.findings.get(name), self.audit.interventions.get(name)):
            self.withdraw(name)
        else:
            self.enter(name, state)

    def ask_about(self, name: str) -> None:
        """A node that was the query before gets back its state of interest."""

        def ask(audit: Audit) -> Audit:
            asked = audit.with_query(name)
            earlier = (step.audit for step in self.history.steps[self.history.position :: -1])
            state = next((each.settings.state for each in earlier if each.query == name), None)
            is_still_there = state in audit.network.node(name).states
            return asked.with_settings(state=state) if is_still_there else asked

        if name != self.audit.query:
            self.change("Change the query node", ask)

    def edit(
        self, *edits: Edit, label: str = "", then: Callable[[Audit], Audit] = lambda audit: audit
    ) -> bool:
        """Make the edits, and `then` another change, as one step. Any loss is confirmed first."""
        if not edits:
            return True
        with self.action():
            more = f", and {len(edits) - 1:,} more" if len(edits) > 1 else ""
            return self._change_or_ask(
                label or edits[0].describe(self.audit.network) + more,
                lambda audit, accept: then(audit.with_edits(*edits, accept_losses=accept)),
            )
        return False

    def revert(self, edit: Edit, label: str = "Revert an edit") -> bool:
        """Take one edit out of the log. Any loss is confirmed first."""
        return self._change_or_ask(
            label, lambda audit, accept: audit.without_edit(edit, accept_losses=accept)
        )

    def _change_or_ask(self, label: str, make: Callable[[Audit, bool], Audit]) -> bool:
        """`make` is told whether the user accepts the losses."""
        with self.action():
            try:
                changed = make(self.audit, False)
            except LossError as error:
                go_ahead = partial(self.change, label, lambda audit: make(audit, True))
                self.confirm(f"{label}? This would be lost:", error.losses, "Go ahead", go_ahead)
                return False
            return self.change(label, lambda _: changed)
        return False

    def type_in_table(self, name: str, typed: Mapping[tuple[int, int], str]) -> None:
        """Rows that sum to 1 take effect. If they cannot, the typing is still kept."""
        with self.action():
            label = f"Type in the table of {self.audit.network.element_labels[name]}"
            typed_in = with_typing(self.audit, name, typed)
            if typed_in.unfinished == self.audit.unfinished:
                return
            completed = with_rows_completed(typed_in, name, TypedRow.as_typed)
            if not self.change(label, lambda _: completed):
                self._go(self.history.do(label, typed_in))
