"""The findings: what each speaks for, how likely they are, and whether they agree."""

import math

import pandas as pd

import engine
from dashboard.presentation import charts
from dashboard.presentation.charts.step_chart import StepKind, steps
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.outcomes import explained_state, explanation
from dashboard.presentation.sections import TOP, Section, node_labels, table_of
from dashboard.presentation.sections.beliefs import findings_in_words
from dashboard.presentation.sections.caveats import query_is_closed
from dashboard.presentation.sections.quantity import Quantity, quantity_of
from dashboard.presentation.wording import capitalised, in_bits, number, sentences
from engine.measures.outcomes import Contributions
from engine.model import counted, describe_finding, listed


def findings(analysis: Analysis, top: int = TOP) -> Section:
    """The signed steps from the outcome without findings to the outcome with them."""
    if not analysis.audit.findings:
        return Section("Findings", "No findings are entered.")
    if analysis.query.is_decision:
        return Section("Findings", sentences(_plausibility(analysis), query_is_closed(analysis)))
    explained, quantity = explanation(analysis), quantity_of(analysis, explained_state(analysis))
    in_order = {name: analysis.audit.findings[name] for name in explained.steps.index}
    labels = findings_in_words(analysis.audit.network, in_order)
    note = sentences(
        "The findings are added one by one, starting with the strongest, so each step is what it "
        "adds to those above it. The table also has each finding alone, and the result without it.",
        "The interventions stay throughout." if analysis.audit.interventions else "",
        "A likelihood counts with its largest weight as 1.",
    )
    return Section(
        "Findings",
        sentences(_for_and_against(explained, quantity, labels), _plausibility(analysis)),
        (_figure(explained, quantity, labels, top),),
        _table(analysis, explained, quantity),
        note,
        100,
    )


def _for_and_against(explained: Contributions, quantity: Quantity, labels: list[str]) -> str:
    start, end = quantity.words(explained.without_findings), quantity.words(explained.with_findings)
    effects = explained.steps["change"].set_axis(labels)
    effects = effects.sort_values(key=abs, ascending=False, kind="stable")
    parts = [f"{capitalised(quantity.subject)} is {start} without findings, and {end} with them."]
    for side, own in (("For", effects[effects > 0]), ("Against", effects[effects < 0])):
        if len(own):
            each = (f"“{label}” ({quantity.signed(change)})" for label, change in own.items())
            parts.append(f"{side}: {listed(each, 3)}.")
    return sentences(*parts)


def _figure(
    explained: Contributions, quantity: Quantity, labels: list[str], top: int
) -> charts.Figure:
    def level(value: float) -> dict[str, object]:
        text = quantity.words(value)
        return {"before": value, "after": value, "kind": StepKind.LEVEL, "text": text}

    def step(before: float, after: float, change: float) -> dict[str, object]:
        kind = StepKind.UP if change > 0 else StepKind.DOWN
        after = after if change else before
        return {"before": before, "after": after, "kind": kind, "text": quantity.signed(change)}

    shown, rest = explained.steps.iloc[:top], explained.steps.iloc[top:]
    labels = labels[:top]
    moves = list(map(step, shown["before"], shown["after"], shown["change"], strict=True))
    if len(rest):
        labels.append(counted(len(rest), "other finding"))
        moves.append(step(rest["before"].iloc[0], explained.with_findings, rest["change"].sum()))
    return steps(
        f"What each finding does to {quantity.subject}",
        quantity.axis,
        ["Without findings", *labels, "With the findings"],
        pd.DataFrame([level(explained.without_findings), *moves, level(explained.with_findings)]),
    )


def _table(analysis: Analysis, explained: Contributions, quantity: Quantity) -> pd.DataFrame:
    network, report, rows = analysis.audit.network, analysis.findings_report(), explained.steps
    entered, impact = analysis.audit.findings, report.impact.loc[rows.index]
    withdrawn = report.beliefs_without.loc[rows.index]
    if state := explained_state(analysis):
        without = withdrawn[state].tolist()
    else:
        without = [engine.real_moments(analysis.query, row)[0] for row in withdrawn.to_numpy()]
    scale, unit = quantity.scale, quantity.unit
    return table_of(
        {
            "Node": node_labels(network, rows.index),
            "Finding": [
                describe_finding(network.nodes[name], entered[name]) for name in rows.index
            ],
            f"Step ({unit})": scale * rows["change"],
            f"Result so far ({unit})": scale * rows["after"],
            f"Step if it were alone ({unit})": scale * rows["change_alone"],
            f"Result with all but it ({unit})": [scale * value for value in without],
            "Probability alone": impact["probability_alone"],
            "Probability given the others": impact["probability_given_others"],
        }
    )


def _plausibility(analysis: Analysis) -> str:
    """A choice that was made is neither likely nor unlikely, so it is not counted."""
    nodes, report = analysis.audit.network.nodes, analysis.findings_report()
    observed = [name for name in analysis.audit.findings if not nodes[name].is_decision]
    if not observed:
        return ""
    given = ", given the choices made" if len(observed) < len(analysis.audit.findings) else ""
    return sentences(
        f"{'These findings have' if observed[1:] else 'The finding has'} a probability of "
        f"{_tiny(report.log10_probability)}{given}.",
        _conflict_sentence(report.conflict) if observed[1:] else "",
    )


def _tiny(log10: float) -> str:
    """A probability that may be too small for a float."""
    if log10 > -300:
        return number(10**log10)
    return f"{10 ** (log10 % 1):.3g}e{math.floor(log10)}"


def _conflict_sentence(bits: float) -> str:
    if bits > 0:
        return (
            f"They conflict by {in_bits(bits)}: they are less likely together than apart, so "
            "this is a rare case, or a finding or the model is wrong."
        )
    return f"They do not conflict ({in_bits(bits)}; above 0 would be a conflict)."
