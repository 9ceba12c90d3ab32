"""Which chapters an audit's report holds, in order."""

import math
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace

from dashboard.exports.figures import network_to_svg, start_drawing
from dashboard.exports.report import changes as changes_report
from dashboard.exports.report.document import Chapter, Document, Drawing
from dashboard.exports.report.first_page import first_page, list_of_omissions
from dashboard.exports.report.methods import methods_paragraph
from dashboard.exports.report.scope import Scope
from dashboard.presentation.results import changes, outcomes, redraws
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.patience import OutOfTimeError
from dashboard.presentation.results.ranking import state_or_mean
from dashboard.presentation.results.scenarios import compared_sides
from dashboard.presentation.sections import (
    Section,
    acting,
    arcs,
    beliefs,
    cases,
    decisions,
    extremes,
    observing,
    parameters,
    ranges,
    ranking,
    scenarios,
    side_by_side,
    table_of,
    trust,
)
from dashboard.presentation.sections.changes.edit_log import edit_log
from dashboard.presentation.sections.left_out import LeftOut, unless_refused
from dashboard.presentation.wording import sentences
from engine.audit import Audit
from engine.model import counted


@dataclass(frozen=True)
class ChapterPlan:
    heading: str
    sections: Callable[[Analysis, Scope], list[Section]] = lambda _analysis, _scope: []
    applies: Callable[[Audit], object] = lambda _audit: True
    drawing: Callable[[Analysis], Drawing] | None = None

    def written(self, analysis: Analysis, scope: Scope) -> Chapter:
        sections = unless_refused(self.heading, lambda: self.sections(analysis, scope))
        if self.drawing is None or scope.is_workbook:
            return Chapter(self.heading, sections)
        return Chapter(self.heading, sections, self.drawing(analysis))


def chapters_for(audit: Audit) -> dict[str, ChapterPlan]:
    """Those that the sender can choose among, by the key that the audit stores."""
    return {key: plan for key, plan in _CHAPTERS.items() if plan.applies(audit)}


def audit_report(analysis: Analysis, scope: Scope) -> Document:
    audit, sharing = analysis.audit, analysis.audit.sharing
    plans = {
        key: plan
        for key, plan in chapters_for(audit).items()
        if key not in sharing.omitted_chapters
    }
    with ExitStack() as meanwhile:
        if _CROSS_CHECK in plans and not analysis.refusal():  # pgmpy has a process of its own
            meanwhile.enter_context(analysis.cross_check().claimed(scope.patience.is_wanted))
        chapters = {}
        for key in sorted(plans, key=lambda key: key == _CROSS_CHECK):
            chapters[key] = plans[key].written(analysis, scope)
            _start_charts(chapters[key].sections, scope)
    summary = first_page(analysis, scope)
    return Document(
        "Bayesian network audit",
        sharing.report_title or audit.network.title or audit.source.file_name,
        [*summary, *list_of_omissions(chapters.values())],
        [chapters[key] for key in plans],
        sharing.author,
        sharing.commentary,
    )


def _start_charts(sections: Iterable[Section], scope: Scope) -> None:
    """They are drawn on other cores while the next chapter is written."""
    if not scope.is_workbook:
        for figure in (each for section in sections for each in section.figures):
            start_drawing(figure)


def chapters_with_figures(analysis: Analysis, scope: Scope) -> list[Chapter]:
    plans = chapters_for(analysis.audit).items()
    return [plan.written(analysis, scope) for key, plan in plans if key != _CROSS_CHECK]


def _network(analysis: Analysis) -> Drawing:
    caption = sentences("Bars show beliefs in percent.", analysis.audit.network.comment)
    return Drawing(network_to_svg(analysis), caption)


def _decisions(analysis: Analysis, scope: Scope) -> list[Section]:
    return decisions.report_sections(analysis, scope.patience)


def _beliefs(analysis: Analysis, scope: Scope) -> list[Section]:
    def intervals() -> Section:
        return trust.intervals(analysis, redraws.intervals_with_stability(analysis, scope.patience))

    sections = [beliefs.query_beliefs(analysis), *unless_refused("Intervals", intervals)]
    if analysis.audit.findings:
        sections += unless_refused("Findings", lambda: trust.findings(analysis))
    return [*sections, beliefs.all_beliefs(analysis)] if scope.is_workbook else sections


def _scenarios(analysis: Analysis, scope: Scope) -> list[Section]:
    def certainty() -> Section:
        job = redraws.scenario_redraws(sides, side_by_side.state_followed(sides))
        return scenarios.certainty(sides, scope.patience.answer_of(job))

    sections, sides = scenarios.scenarios(analysis), compared_sides(analysis)
    if len(sides) > 1:
        sections += unless_refused("How sure the order is", certainty)
    return sections


def _observing(analysis: Analysis, scope: Scope) -> list[Section]:
    def pairs() -> Section:
        return observing.pairs(analysis, scope.patience.answer_of(analysis.pairs()))

    def plan() -> Section | list[Section]:
        job = analysis.plan()
        try:
            return observing.plan(analysis, scope.patience.answer_of(job))
        except OutOfTimeError as error:
            if (first_steps := job.so_far) is None:
                raise
            rest = LeftOut.because("The plan's later steps", error)
            return [observing.plan(analysis, first_steps), rest]  # no step changes an earlier one

    if scope.is_workbook:
        sentence = "How far a finding at each node could move each state of the query."
        reach = [Section("Ranges of all beliefs", sentence, table=ranges.by_state_table(analysis))]
        reach += [] if analysis.sensitivity().real_undefined else [ranges.ranges(analysis)]
    else:
        reach = [ranges.ranges(analysis, state_or_mean(analysis))]
    return [
        ranking.ranking(analysis),
        *reach,
        *unless_refused("Pairs", pairs),
        *unless_refused("Observation plan", plan),
    ]


def _acting(analysis: Analysis, scope: Scope) -> list[Section]:
    def interventions() -> Section:
        ranked = scope.patience.answer_of(outcomes.intervention_ranking(analysis))
        return acting.interventions(analysis, ranked)

    def best_and_worst() -> Section:
        return extremes.best_and_worst(
            analysis, scope.patience.answer_of(outcomes.best_and_worst(analysis))
        )

    return [
        *unless_refused("Set or observe", interventions),
        *unless_refused("Best and worst case", best_and_worst),
    ]


def _arcs(analysis: Analysis, scope: Scope) -> list[Section]:
    compared = arcs.arc_comparison(analysis)
    return [compared, arcs.node_forces(analysis)] if scope.is_workbook else [compared]


def _numbers(analysis: Analysis, _scope: Scope) -> list[Section]:
    return parameters.report_sections(analysis)


def _cases(analysis: Analysis, scope: Scope) -> list[Section]:
    return cases.report_sections(analysis, scope.with_case_rows, scope.patience)


def _edits(analysis: Analysis, scope: Scope) -> list[Section]:
    return [edit_log(analysis), *changes_report.sections_of(changes.of_edits(analysis), scope)]


def _other_version(analysis: Analysis, scope: Scope) -> list[Section]:
    return changes_report.sections_of(changes.of_other_file(analysis), scope)


def _trust(analysis: Analysis, scope: Scope) -> list[Section]:
    def stability() -> Section:
        return trust.stability(analysis, scope.patience.answer_of(redraws.stability(analysis)))

    sections = [trust.model_checks(analysis)]
    if analysis.audit.settings.expectations:
        sections.append(trust.expectations(analysis))
    return [*sections, *unless_refused("Rank stability", stability), trust.size(analysis)]


def _cross_check(analysis: Analysis, scope: Scope) -> list[Section]:
    patience = replace(scope.patience, seconds=math.inf)  # the check has its own time limit
    return [trust.cross_check(analysis, patience.answer_of(analysis.cross_check()))]


def _methods(analysis: Analysis, _scope: Scope) -> list[Section]:
    notes = analysis.audit.original.notes
    taken = f"Reading the file took {counted(len(notes), 'assumption')}."
    return [
        Section("Methods", methods_paragraph(analysis)),
        Section(
            "Assumptions made in reading the file",
            taken if notes else "None: the file was read as it stands.",
            table=table_of({"Assumption": notes}),
            printed_rows=len(notes),
        ),
    ]


_CROSS_CHECK = "cross_check"
_CHAPTERS = {
    "network": ChapterPlan("The network", drawing=_network),
    "decisions": ChapterPlan("Decisions", _decisions, lambda audit: audit.network.utilities),
    "beliefs": ChapterPlan("What the model believes", _beliefs),
    "scenarios": ChapterPlan("Scenarios", _scenarios, lambda a: a.scenarios),
    "observing": ChapterPlan("What to observe", _observing),
    "acting": ChapterPlan("What if we act?", _acting),
    "arcs": ChapterPlan("Which arcs carry the model", _arcs),
    "numbers": ChapterPlan("Which numbers matter", _numbers),
    "cases": ChapterPlan(
        "Test against cases", _cases, lambda a: a.case_file or a.are_cases_left_out
    ),
    "edits": ChapterPlan("Edits and their effect", _edits, lambda audit: audit.edits),
    "other_version": ChapterPlan("The other version", _other_version, lambda a: a.other_version),
    "trust": ChapterPlan("Whether to trust it", _trust),
    _CROSS_CHECK: ChapterPlan("Check with pgmpy", _cross_check),
    "methods": ChapterPlan("Methods", _methods),
}
