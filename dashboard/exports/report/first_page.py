"""The report's first page, for a manager: plain words and round numbers, and no bits."""

from collections.abc import Iterable

from dashboard.exports.report.document import Chapter
from dashboard.exports.report.headline import headlines, round_chance
from dashboard.exports.report.scope import Scope
from dashboard.presentation import charts
from dashboard.presentation.results import changes, redraws
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.ranking import measure_of, telling_scores
from dashboard.presentation.results.scenarios import in_scenario
from dashboard.presentation.sections import (
    Section,
    cases,
    decisions,
    query_subject,
    state_label,
    table_of,
    trust,
)
from dashboard.presentation.sections.beliefs import situation_in_words
from dashboard.presentation.sections.caveats import nothing_helps, query_is_closed
from dashboard.presentation.sections.changes.consequences import effect_sentence
from dashboard.presentation.sections.changes.differences import count_sentence
from dashboard.presentation.sections.changes.edit_log import edits_in_words
from dashboard.presentation.sections.left_out import LeftOut, unless_refused
from dashboard.presentation.wording import sentences
from engine.measures.outcomes import BeliefIntervals
from engine.model import InputError, counted, listed

_MOST_STATES, _MOST_SCENARIOS, _MOST_NODES, _MOST_FINDINGS, _MOST_EDITS = 5, 6, 3, 6, 3
_ADVICE, _CHANGED = "What to do", "What has changed"
_UNTESTED = "This report does not test the model against real cases."


def first_page(analysis: Analysis, scope: Scope) -> list[Section]:
    sections: list[Section] = []
    if analysis.audit.network.utilities:
        sections += unless_refused(
            _ADVICE, lambda: Section(_ADVICE, decisions.plain_advice(analysis))
        )
    sections += [_question(analysis), _answer(analysis)]
    sections += unless_refused(_CHANGED, lambda: _what_changed(analysis))
    if analysis.audit.scenarios:
        sections.append(_scenarios(analysis))
    sections += unless_refused("What matters most", lambda: _what_matters(analysis))
    return [*sections, _trust(analysis, scope)]


def list_of_omissions(chapters: Iterable[Chapter]) -> list[Section]:
    """Nothing, if the report is complete."""
    sections = (section for chapter in chapters for section in chapter.sections)
    titles = [f"“{section.title}”" for section in sections if isinstance(section, LeftOut)]
    sentence = f"This report lacks {listed(titles, len(titles))}. The chapters say why."
    return [LeftOut("What is left out", sentence)] if titles else []


def _question(analysis: Analysis) -> Section:
    audit = analysis.audit
    if analysis.pinned_state:
        question = f"How likely is {query_subject(analysis, analysis.pinned_state)}?"
    else:
        question = f"What does the model expect of {analysis.query_label}?"
    known = situation_in_words(audit.network, audit.as_scenario())
    if len(known) > _MOST_FINDINGS:
        known[_MOST_FINDINGS:] = [f"and {len(known) - _MOST_FINDINGS:,} more"]
    given = f"This is given: {'; '.join(known)}." if known else "Nothing else is known."
    return Section("The question", sentences(question, given))


def _answer(analysis: Analysis) -> Section:
    query, network = analysis.query, analysis.audit.network
    if query.is_decision:
        return Section("The answer", f"{analysis.query_label} is a decision: it is chosen.")
    answers = (
        f"The {each.name(analysis)} is {each.now_and_before(analysis)}."
        for each in headlines(analysis)
    )
    belief = analysis.beliefs()[query.name]
    shown = belief[belief.index.isin([*belief.nlargest(_MOST_STATES).index, analysis.state()])]
    labels = [state_label(network, query.name, each) for each in shown.index]
    title = f"Chances for {analysis.query_label}"
    figure = charts.bars(title, charts.BELIEF_AXIS, labels, shown, map(round_chance, shown))
    return Section("The answer", sentences(*answers, _open_choices(analysis)), (figure,))


def _open_choices(analysis: Analysis) -> str:
    audit = analysis.audit
    if not (labels := [audit.network.labels[name] for name in audit.open_decisions()]):
        return ""
    if audit.network.utilities and audit.settings.follows_policy:
        return f"That assumes the best choice at {listed(labels)}."
    return f"That takes every option at {listed(labels)} as equally likely, not the best one."


def _what_changed(analysis: Analysis) -> list[Section]:
    audit, parts = analysis.audit, []
    if audit.edits:
        edits = analysis.cache.result(edits_in_words, audit)
        named = listed((f"“{words}”" for _, words, _ in edits), _MOST_EDITS)
        made = f"This review made {counted(len(edits), 'edit')} to the model: {named}."
        parts += [made, effect_sentence(changes.of_edits(analysis))]
    if audit.other_version is not None:
        compared = changes.of_other_file(analysis)
        parts.append(
            f"This report is about {audit.source.file_name}, and compares it with another version, "
            f"{audit.other_version.source.file_name}. {count_sentence(compared)}"
        )
        parts += [effect_sentence(compared)] if compared.versions.comparison.differences else []
    return [Section(_CHANGED, sentences(*parts))] if parts else []


def _scenarios(analysis: Analysis) -> Section:
    audit = analysis.audit
    sides = {name: in_scenario(analysis, name) for name in list(audit.scenarios)[:_MOST_SCENARIOS]}
    columns = {
        "Scenario": list(sides),
        "What is known": [
            listed(situation_in_words(audit.network, audit.scenarios[name]), 3) or "nothing"
            for name in sides
        ],
    }
    for each in headlines(analysis):
        columns[f"The {each.name(analysis)}"] = [
            "cannot be answered" if side.refusal() else each.in_words(each.value(side))
            for side in sides.values()
        ]
    sentence = "The answer in each of the situations considered."
    if len(sides) < len(audit.scenarios):
        sentence = f"The answer in the first {len(sides)} of {len(audit.scenarios):,} situations."
    return Section("The scenarios", sentence, table=table_of(columns))


def _what_matters(analysis: Analysis) -> Section:
    if reason := nothing_helps(analysis):
        return Section("What matters most", reason)
    headline, labels = headlines(analysis)[0], analysis.audit.network.labels
    names = telling_scores(analysis, measure_of(analysis), analysis.state()).index[:_MOST_NODES]
    if names.empty:
        return Section("What matters most", "No one finding stands out by the measure chosen.")
    if headline.state:
        ends = analysis.ranking_for(headline.state).loc[names, ["min_belief", "max_belief"]]
    else:
        ends = analysis.ranking().loc[names, ["min_real", "max_real"]]
    low, high = (list(map(headline.in_words, column)) for _, column in ends.items())
    leader, figure = (
        f"Finding out about {labels[names[0]]} would tell most",
        headline.name(analysis),
    )
    if low == high:
        return Section("What matters most", f"{leader}, but would hardly move the {figure}.")
    sentence = f"{leader}. Depending on what is found, the {figure} could move as far as this."
    table = table_of({"If we knew": map(labels.get, names), "As low as": low, "As high as": high})
    return Section("What matters most", sentence, table=table)


def _trust(analysis: Analysis, scope: Scope) -> Section:
    audit = analysis.audit
    faults, notes = trust.warnings(analysis), audit.original.notes
    checks = "Automatic checks found no slip in the model's arcs or tables."
    if faults:
        checks = sentences(
            f"Automatic checks found {counted(len(faults), 'thing')} in the model to look at.",
            "The first:" if faults[1:] else "",
            faults[0],
        )
    return Section(
        "How far to trust it",
        sentences(
            cases.plain_verdict(analysis, scope.patience) if audit.case_file else _UNTESTED,
            _uncertainty(analysis, scope),
            _firmness_of_leader(analysis, scope),
            checks,
            f"Reading its file took {counted(len(notes), 'assumption')}." if notes else "",
        ),
    )


def _uncertainty(analysis: Analysis, scope: Scope) -> str:
    if query_is_closed(analysis):
        return ""
    try:
        redrawn = redraws.intervals_with_stability(analysis, scope.patience)
    except InputError:
        return ""  # its chapter says why
    headline = headlines(analysis)[0]
    if redrawn.mean is not None and not headline.state:
        ends = [redrawn.mean.low, redrawn.mean.high]
    else:
        ends = [redrawn.beliefs[end][headline.state] for end in ("low", "high")]
    low, high = map(headline.in_words, ends)
    reach = f"stays at {low}" if low == high else f"probably lies between {low} and {high}"
    return (
        f"The model's numbers are estimates. If each rests on {_cases_behind(analysis, redrawn)}, "
        f"the {headline.name(analysis)} {reach}."
    )


def _firmness_of_leader(analysis: Analysis, scope: Scope) -> str:
    if query_is_closed(analysis):
        return ""
    try:
        ranks = scope.patience.answer_of(redraws.stability(analysis)).ranks
    except InputError:
        return ""  # its chapter says why
    if nothing_helps(analysis) or len(ranks) < 2:
        return ""
    leader, share = analysis.audit.network.labels[ranks.index[0]], ranks["share_first"].iloc[0]
    return f"{leader} still matters most in {round_chance(share)} of such trials."


def _cases_behind(analysis: Analysis, redrawn: BeliefIntervals) -> str:
    usual = counted(analysis.audit.settings.sample_size, "case")
    if not redrawn.experienced_row_count:
        return usual
    is_partial = redrawn.experienced_row_count < redrawn.row_count
    return "as many cases as the model records" + (f", or else {usual}" if is_partial else "")
