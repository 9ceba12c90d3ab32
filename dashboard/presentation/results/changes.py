"""Two versions of the model side by side: before and after the edits, or with another file."""

from contextlib import suppress
from dataclasses import dataclass

from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.arc_removal import largest_move_given
from dashboard.presentation.results.jobs import Job
from engine import InputError, TooLargeError
from engine.audit import Effect, Versions, effects, with_edits_undone, with_other_version

_MOST_NODES_TRIED = 4


@dataclass(frozen=True)
class Changes:
    versions: Versions
    old: Analysis
    new: Analysis
    names: tuple[str, str]
    """What charts and tables call the old and the new version."""
    subject: str
    """What sentences call all the differences together, as in "The edits"."""
    tested: tuple[Analysis, Analysis]
    """The two as they are put to the cases: with their edits, which say what they learnt."""
    direction: str = ""
    """Which way the differences are told, where a reader could be in doubt."""

    @property
    def sides(self) -> dict[str, Analysis]:
        return dict(zip(self.names, (self.old, self.new), strict=True))

    def effects(self) -> Job[list[Effect]]:
        return self.old.cache.job(effects, self.versions)

    def moves_once_known(self) -> dict[str, float]:
        """For the first few nodes that differ: how far the query can differ once one is known."""
        differences = self.versions.comparison.differences
        touched = dict.fromkeys(name for each in differences for name in (each.node, each.parent))
        names = [name for name in touched if name and self._can_both_find(name)]
        if self.old.query.states == self.new.query.states:
            with suppress(TooLargeError):
                return {
                    name: largest_move_given(self.old, self.new, name)
                    for name in names[:_MOST_NODES_TRIED]
                }
        return {}

    def _can_both_find(self, name: str) -> bool:
        audit = self.old.audit
        if name in (audit.query, *audit.findings, *audit.interventions):
            return False
        old, new = (side.audit.network.nodes.get(name) for side in (self.old, self.new))
        return old is not None and new is not None and old.states == new.states

    def obstacle(self) -> str:
        """Why the two cannot be asked the same question, or "" if they can."""
        if not self.versions.share_the_query:
            return "One of the two versions lacks the query node. Choose another to see the effect."
        for name, side in self.sides.items():
            try:
                side.query_beliefs()
            except InputError as error:
                return f"{name}: {error}"
        return ""


def of_edits(analysis: Analysis) -> Changes:
    versions = analysis.cache.result(with_edits_undone, analysis.audit)
    old, new = analysis.of(versions.old), analysis.of(versions.new)
    return Changes(
        versions, old, new, ("Before the edits", "After the edits"), "The edits", (old, analysis)
    )


def of_other_file(analysis: Analysis) -> Changes:
    versions = analysis.cache.result(with_other_version, analysis.audit)
    old, new = analysis.of(versions.old), analysis.of(versions.new)
    names = versions.old.source.file_name, versions.new.source.file_name
    direction = "going from {} to {}".format(*names)
    if names[0] == names[1]:
        names = "This version", "The other version"
        direction = "going from this version to the other"
    return Changes(versions, old, new, names, "The differences", (old, new), direction)
