"""The sections on cases as a report, a workbook or a comparison of versions needs them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from dashboard.presentation.results import cases as results
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.patience import ENDLESS, Patience
from dashboard.presentation.sections import Section
from dashboard.presentation.sections.cases import detection, disagreement, rows, scores, values
from dashboard.presentation.sections.cases.wording import cases_in_words
from dashboard.presentation.sections.left_out import LeftOut, unless_refused
from dashboard.presentation.wording import sentences
from engine import InputError
from engine.audit import Audit
from engine.model import counted

_TITLE = "The cases"
LEFT_OUT = "The sender had a table of cases, and left it out of this audit."


def contents_in_words(audit: Audit) -> str:
    table = results.case_table(audit)
    total = table.cases.counts.sum()
    in_rows = "" if total == len(table) else f" in {counted(len(table), 'row')}"
    nodes = f"columns for {len(table.columns):,} of the {len(audit.network.nodes):,} nodes"
    if len(table.columns) == len(audit.network.nodes):
        nodes = "a column for every node"
    return f"{cases_in_words(total)}{in_rows}, with {nodes}."


def report_sections(
    analysis: Analysis, with_rows: bool, patience: Patience = ENDLESS
) -> list[Section]:
    """All about the audit's cases; none if it has none. It never raises an InputError.

    Parameters
    ----------
    with_rows : whether single cases may be shown. Without, no section holds a cell or a name.
    patience : how long each long job is waited for.
    """
    audit = analysis.audit
    if audit.case_file is None:
        return [Section(_TITLE, LEFT_OUT)] if audit.are_cases_left_out else []
    try:
        contents = f"The table has {contents_in_words(audit)}"
    except InputError as error:
        reason = str(error) if with_rows else "Match the table on the Cases screen first."
        return [LeftOut(_TITLE, f"The cases cannot be read yet, so they are left out. {reason}")]
    privacy = "" if with_rows else "Single cases are left out, since they may be personal."
    notes = sentences(*results.case_table(audit).notes)
    parts: dict[str, Callable[[], list[Section]]] = {
        "Test against cases": partial(_test, analysis, with_rows, patience),
        "Where the cases disagree": partial(_disagreement, analysis, patience),
    }
    if results.has_outcomes(audit):
        parts[disagreement.RANKING] = lambda: [disagreement.ranking(analysis)]
    if with_rows:
        parts["Predictions"] = partial(_single_cases, analysis, patience)
    sections = [Section(_TITLE, sentences(contents, privacy), note=notes)]
    for title, make in parts.items():
        sections += unless_refused(title, make)
    return sections


def plain_verdict(analysis: Analysis, patience: Patience = ENDLESS) -> str:
    """The score in round numbers, and where the cases disagree, as far as each can be told."""
    parts = []
    with suppress(InputError):  # the chapter on the cases says why
        result = patience.answer_of(results.fair_validation_job(analysis))
        parts.append(scores.plain_verdict_of(analysis, result))
    with suppress(InputError):
        found = patience.answer_of(results.disagreement_job(analysis))
        if found.rows or found.missing_arcs or found.unsupported_arcs:
            parts.append(disagreement.summary(analysis, found).sentence)
    return sentences(*parts)


def scores_of(analysis: Analysis, patience: Patience = ENDLESS) -> dict[str, float]:
    """By their names on screen; cross-validated if the model has learnt from the cases."""
    try:
        _ = results.case_table(analysis.audit).cases
    except InputError:  # its message quotes cells, which a report may not
        if analysis.audit.case_file is None:
            raise
        raise InputError(
            "The cases do not fit both versions. Match them on the Cases screen."
        ) from None
    result = patience.answer_of(results.fair_validation_job(analysis))
    if not result.scored_cases:
        raise InputError("No case can be scored.")
    return {measure.name: result.scores[name] for name, measure in scores.SCORES.items()}


def _test(analysis: Analysis, with_rows: bool, patience: Patience) -> list[Section]:
    result = patience.answer_of(results.fair_validation_job(analysis))
    flattering = None
    if results.applied_recipe(analysis.audit) is not None:
        flattering = patience.answer_of(results.validation_job(analysis))
    sections = [scores.verdict(analysis, result, flattering)]
    if not result.scored_cases:
        return sections
    state = results.tested_state(analysis, result)
    sections += [
        scores.confusion(result),
        scores.scores(result, flattering),
        detection.by_state(result),
        detection.discrimination(analysis, result, state),
        detection.threshold(analysis, result, state),
        detection.surprises(result),
    ]
    if analysis.query.has_values:
        sections.append(values.predicted_against_actual(analysis, result, with_rows=with_rows))
    return sections


def _disagreement(analysis: Analysis, patience: Patience) -> list[Section]:
    found = patience.answer_of(results.disagreement_job(analysis))
    details = (
        disagreement.contradicted_rows,
        disagreement.missing_arcs,
        disagreement.unsupported_arcs,
    )
    presenters = (disagreement.summary, *(details if found.rows_tested else ()))
    return [present(analysis, found) for present in presenters]


def _single_cases(analysis: Analysis, patience: Patience) -> list[Section]:
    patience.answer_of(results.prediction_job(analysis))
    sections = [rows.every_prediction(analysis)]
    if results.has_outcomes(analysis.audit):
        result = patience.answer_of(results.validation_job(analysis))
        sections.insert(0, rows.worst_cases(analysis, result))
    return sections
