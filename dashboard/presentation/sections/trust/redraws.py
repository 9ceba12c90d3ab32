"""What holds up when the tables are uncertain: the ranking, its scores and the beliefs."""

from dataclasses import replace

import pandas as pd

from dashboard.presentation import charts
from dashboard.presentation.measures import SENSITIVITY
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.ranking import leaders
from dashboard.presentation.sections import TOP, Section, node_labels, query_subject, table_of
from dashboard.presentation.sections.beliefs import certainty_note
from dashboard.presentation.sections.caveats import limit_note, nothing_helps, query_is_closed
from dashboard.presentation.wording import chance, number, sentences
from engine.measures.outcomes import BeliefIntervals
from engine.measures.trust import Stability
from engine.model import counted

_MOST_STATES_CHARTED = 25


def stability(analysis: Analysis, redrawn: Stability, top: int = TOP) -> Section:
    """Each node's range of ranks, and the interval of its score."""
    title, measure = "Rank stability", SENSITIVITY[redrawn.measure]
    if reason := nothing_helps(analysis):
        return Section(title, reason)
    if not leaders(analysis, redrawn.measure, analysis.state()):
        return Section(title, f"By {measure.name_in_text} every node scores 0, so none is first.")
    ranks = redrawn.ranks[redrawn.ranks.index.isin(analysis.open_nodes())]
    scores = redrawn.scores.loc[ranks.index].rename(columns={"score": "value"})
    labels, shown = node_labels(analysis.network, ranks.index), ranks.iloc[:top]
    ends = pd.DataFrame(
        {"low": shown["best_rank"], "now": shown["rank"], "high": shown["worst_rank"]}, dtype=float
    )
    subject = query_subject(analysis, analysis.state() if measure.for_one_state else "")
    figures = (
        charts.ranges(
            f"Range of ranks by {measure.name_in_text} when the tables are uncertain",
            charts.Axis("Rank (1 is the most informative)", "whole"),
            labels[:top],
            ends.assign(
                low_text=[f"best {rank}" for rank in shown["best_rank"]],
                high_text=[f"worst {rank}" for rank in shown["worst_rank"]],
            ),
        ),
        charts.intervals(
            f"Sensitivity of {subject}, with 95% intervals",
            measure.heading,
            labels[:top],
            scores.iloc[:top],
            number,
        ),
    )
    firsts = ranks["share_first"].to_numpy()
    rival = 1 + int(firsts[1:].argmax()) if firsts[1:].any() else None
    sentence = sentences(
        f"{_premise(analysis, redrawn)}, {labels[0]} would stay first by {measure.name_in_text} in "
        f"{chance(firsts[0])} of {redrawn.draw_count:,} random redraws of the tables.",
        "" if rival is None else f"{labels[rival]} comes first in {chance(firsts[rival])}.",
    )
    table = table_of(
        {
            "Node": labels,
            measure.heading: scores["value"],
            "95% interval, from": scores["low"],
            "95% interval, to": scores["high"],
            "Rank now": ranks["rank"],
            "Best rank": ranks["best_rank"],
            "5th percentile": ranks["low_rank"],
            "Median rank": ranks["median_rank"],
            "95th percentile": ranks["high_rank"],
            "Worst rank": ranks["worst_rank"],
            "First (% of draws)": 100 * firsts,
        }
    )
    note = sentences(
        "The upright mark is today's rank. Its bar reaches left to the best rank in any redraw, "
        "and right to the worst.",
        _method(analysis),
    )
    section = Section(title, sentence, _with_premise(analysis, redrawn, figures), table, note)
    return section.with_caveat(limit_note(analysis))


def intervals(analysis: Analysis, redrawn: BeliefIntervals) -> Section:
    """The central 95% of each of the query's beliefs."""
    title, query, state = "Belief intervals", analysis.query, analysis.state()
    if reason := query_is_closed(analysis):
        return Section(title, reason)
    beliefs = redrawn.beliefs.rename(columns={"belief": "value"})
    now, low, high = (chance(beliefs[end][state]) for end in ("value", "low", "high"))
    sentence = (
        f"The belief in {query_subject(analysis, state)} is {now}. {_premise(analysis, redrawn)}, "
        f"its 95% interval runs from {low} to {high}."
    )
    if mean := redrawn.mean:
        sentence += (
            f" The expected value is {number(mean.value)} ({number(mean.low)} to "
            f"{number(mean.high)})."
        )
    is_shown = beliefs.index.isin([*beliefs["value"].nlargest(_MOST_STATES_CHARTED).index, state])
    figure = charts.intervals(
        f"Beliefs in {analysis.query_label}, with 95% intervals",
        charts.BELIEF_AXIS,
        list(pd.Index(query.state_labels)[is_shown]),
        beliefs[is_shown],
        chance,
    )
    table = table_of(
        {
            "State": query.state_labels,
            "Belief (%)": 100 * beliefs["value"],
            "95% interval, from (%)": 100 * beliefs["low"],
            "95% interval, to (%)": 100 * beliefs["high"],
        }
    )
    figures = _with_premise(analysis, redrawn, (figure,))
    return Section(
        title,
        sentences(sentence, certainty_note(analysis)),
        figures,
        table,
        _method(analysis),
        printed_rows=0,
    )


def _premise(analysis: Analysis, redrawn: BeliefIntervals) -> str:
    """What the rows were taken to be worth, as the start of a sentence."""
    cases = counted(analysis.audit.settings.sample_size, "case")
    experienced, others = (
        redrawn.experienced_row_count,
        redrawn.row_count - redrawn.experienced_row_count,
    )
    if not experienced:
        return f"If each table row rests on {cases}"
    if not others:
        return "By the experience recorded for each table row"
    return (
        f"By the experience recorded for {counted(experienced, 'table row')}, and with {cases} "
        f"behind each of the other {others:,}"
    )


def _with_premise(
    analysis: Analysis, redrawn: BeliefIntervals, figures: tuple[charts.Figure, ...]
) -> tuple[charts.Figure, ...]:
    caveat = f"{_premise(analysis, redrawn)}; {counted(redrawn.draw_count, 'redraw')}."
    return tuple(replace(figure, caveat=caveat) for figure in figures)


def _method(analysis: Analysis) -> str:
    return (
        "Every row is redrawn from a Dirichlet distribution centred on it; zeros stay zero. The "
        f"draws start from the seed {analysis.audit.settings.seed}, so they repeat. They show what "
        "follows from doubt about the numbers, and take the arcs as given."
    )
