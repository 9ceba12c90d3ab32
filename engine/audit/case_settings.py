"""The user's table of cases, and the choices that decide the numbers drawn from it."""

import hashlib
import math
from dataclasses import dataclass
from functools import cached_property

import msgspec
from msgspec.structs import replace

from engine.model import Correspondence, InputError, Network
from engine.sheets.cases import Matching

MOST_FOLDS = 20
MOST_SIMULATED = 1_000_000


@dataclass(frozen=True, eq=False)
class CaseFile:
    """The table as it was uploaded. Its rows may be patients, so sharing leaves it out."""

    name: str
    data: bytes

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


class LearntFrom(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How an edit's numbers were learnt. Scores on those very cases would flatter the model."""

    cases_sha256: str
    prior_weight: float | None


class CaseSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    matching: Matching = Matching()
    unconfirmed: dict[str, tuple[int, ...]] = {}
    """Answers on the way to another matching: by question, the positions of the options chosen."""
    ignored: tuple[str, ...] = ()
    """Nodes whose columns would not be known in practice."""
    threshold: float = 0.5
    """The belief from which a case counts as having the state of interest."""
    learnt_nodes: tuple[str, ...] = ()
    """The nodes whose tables are to be learnt; none for all."""
    prior_weight: float | None = None
    """How many cases a row of the present tables is worth; None for the file's experience."""
    folds: int = 5
    simulated_cases: int = 1_000
    simulated_gaps: float = 0.0
    """The share of simulated cells that are left empty."""
    is_case_entered: bool = False
    """Whether the findings began as the cells of one case, and so may be a patient's."""

    def check(self, network: Network) -> None:
        """Raises an InputError unless the settings fit."""
        for name in (*self.ignored, *self.learnt_nodes):
            network.node(name)
        if self.matching.decimal_mark not in ("", ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")
        if not 0 < self.threshold < 1:
            raise InputError("The threshold must lie between 0 and 1.")
        if self.prior_weight is not None and not 0 <= self.prior_weight < math.inf:
            raise InputError("The present tables must be worth a number of cases, 0 or more.")
        if not 2 <= self.folds <= MOST_FOLDS:
            raise InputError(f"Cross-validation takes from 2 to {MOST_FOLDS} folds.")
        if not 1 <= self.simulated_cases <= MOST_SIMULATED or not 0 <= self.simulated_gaps <= 1:
            raise InputError(f"Simulate 1 to {MOST_SIMULATED:,} cases, with 0 to 100% of gaps.")

    def following(self, change: Correspondence) -> tuple[CaseSettings, list[str]]:
        """The settings after a change of structure, and in words whatever could not follow it."""
        matching, lost = self.matching.following(change)
        ignored = tuple(filter(None, map(change.node, self.ignored)))
        learnt = tuple(filter(None, map(change.node, self.learnt_nodes)))
        return replace(self, matching=matching, ignored=ignored, learnt_nodes=learnt), lost

    def without_rows(self) -> CaseSettings:
        """What is left of the settings when the rows are not shared: nothing taken from a cell."""
        return replace(self, matching=Matching(), unconfirmed={})
