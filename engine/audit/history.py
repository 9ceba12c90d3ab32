"""Undo and redo: the audits that a user has been through, and where they stand among them."""

from dataclasses import dataclass, replace
from functools import cached_property

from engine.audit.audit import Audit
from engine.model import Network

MAX_STEPS = 200
MAX_BYTES = 500_000_000
_BYTES_PER_NODE = 2000


@dataclass(frozen=True)
class Step:
    label: str
    """The action that led to the audit, as in "Enter X-ray = abnormal"."""
    audit: Audit

    @cached_property
    def footprint(self) -> dict[int, int]:
        """Bytes held, by the identity of what holds them, so that steps can share them."""
        audit, cases, other = self.audit, self.audit.case_file, self.audit.other_version
        networks = [audit.original, other.network] if other else [audit.original]
        edited = {name for edit in audit.edits for name in edit.subjects}
        tables = (each.table for each in audit.original.elements if each.name in edited)
        return {
            **{id(network): _bytes_of(network) for network in networks},
            id(audit.edits): sum(t.nbytes for t in tables) + sum(e.size for e in audit.edits),
            id(cases): len(cases.data) if cases else 0,
        }


@dataclass(frozen=True)
class History:
    steps: tuple[Step, ...]
    position: int

    @classmethod
    def start(cls, audit: Audit, label: str) -> History:
        return cls((Step(label, audit),), 0)

    @property
    def present(self) -> Step:
        return self.steps[self.position]

    @property
    def undo_label(self) -> str | None:
        return self.present.label if self.position > 0 else None

    @property
    def redo_label(self) -> str | None:
        return self.steps[self.position + 1].label if self.position + 1 < len(self.steps) else None

    def do(self, label: str, audit: Audit) -> History:
        steps = _newest_that_fit((*self.steps[: self.position + 1], Step(label, audit)))
        return History(steps, len(steps) - 1)

    def undo(self) -> History:
        return replace(self, position=max(self.position - 1, 0))

    def redo(self) -> History:
        return replace(self, position=min(self.position + 1, len(self.steps) - 1))


def _newest_that_fit(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """However large the networks, the last action can be undone."""
    counted: set[int] = set()
    total = 0
    for newer, step in enumerate(reversed(steps)):
        for holder, size in step.footprint.items():
            if holder not in counted:
                counted.add(holder)
                total += size
        if newer > MAX_STEPS or (total > MAX_BYTES and newer >= 2):
            return steps[-newer:]
    return steps


def _bytes_of(network: Network) -> int:
    file_bytes = len(network.source_file.data) if network.source_file else 0
    return file_bytes + sum(each.table.nbytes + _BYTES_PER_NODE for each in network.elements)
