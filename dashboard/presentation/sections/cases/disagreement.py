"""Rows that the cases contradict, arcs that they lack or ask for, and their own ranking."""

import numpy as np

from dashboard.presentation import charts
from dashboard.presentation.measures import SENSITIVITY
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.cases import applied_recipe, ranking_by_cases
from dashboard.presentation.sections import TOP, Section, arc_labels, node_labels, table_of
from dashboard.presentation.sections.cases.wording import without_findings
from dashboard.presentation.wording import chance, number, sentences
from engine import Network
from engine.measures.cases import ArcSupport, ContradictedRow, Disagreement, MissingArc, Support
from engine.model import counted, listed

RANKING = "The ranking as the cases give it"
_MOST_STATES_DRAWN = 12


def summary(analysis: Analysis, found: Disagreement) -> Section:
    title, network = "Where the cases disagree", analysis.audit.network
    if not found.rows_tested:
        sentence = "No case holds a node together with all its parents, so no table can be checked."
        return Section(title, sentence)
    parts = [
        f"{verb} {counted(len(items), noun)}"
        for verb, items, noun in (
            ("contradict", found.rows, "table row"),
            ("ask for", _linked_pairs(found), "new arc"),
            ("do not support", found.unsupported_arcs, "arc"),
        )
        if items
    ]
    sentence = "The cases disagree with the model nowhere by more than chance would."
    if parts:
        sentence = f"The cases {listed(parts)}."
    untested = listed(node_labels(network, found.untested))
    note = sentences(
        "If the model were right, chance alone would flag something about one time in twenty.",
        f"Not checked, since no case holds the node with all its parents: {untested}."
        if untested
        else "",
        "The tables were learnt from these cases, so their rows agree more than they would with "
        "new ones."
        if applied_recipe(analysis.audit)
        else "",
    )
    return Section(title, sentence, note=note)


def _linked_pairs(found: Disagreement) -> set[frozenset[str]]:
    """An arc that is asked for in both directions is one arc."""
    return {frozenset((arc.parent, arc.child)) for arc in found.missing_arcs}


def row_label(network: Network, found: ContradictedRow) -> str:
    given = network.describe_row(found.node, found.row)
    return network.labels[found.node] + (f", where {given}" if given else "")


def row_in_words(network: Network, found: ContradictedRow) -> str:
    state = _most_contradicted_state(found)
    return (
        f"{row_label(network, found)}: for “{network.nodes[found.node].state_labels[state]}”, the "
        f"table gives {chance(found.probabilities[state])} and the cases "
        f"{chance(found.counts[state] / found.cases)} ({number(found.counts[state])} of "
        f"{number(found.cases)})."
    )


def contradicted_rows(analysis: Analysis, found: Disagreement) -> Section:
    title, network = "Contradicted rows", analysis.audit.network
    if not found.rows:
        tested = counted(found.rows_tested, "row")
        return Section(title, f"No row is contradicted, of the {tested} that the cases reach.")
    worst = found.rows[0]
    shares = worst.counts / worst.cases
    drawn = np.sort(np.argsort(-abs(shares - worst.probabilities))[:_MOST_STATES_DRAWN])
    figure = charts.grouped_bars(
        row_label(network, worst),
        charts.Axis("Probability (%)", "percent"),
        [network.nodes[worst.node].state_labels[state] for state in drawn],
        {"In the cases": shares[drawn], "In the table": worst.probabilities[drawn]},
        chance,
    )
    states = [(row, _most_contradicted_state(row)) for row in found.rows]
    table = table_of(
        {
            "Node": node_labels(network, (row.node for row in found.rows)),
            "Row": [network.describe_row(row.node, row.row) for row in found.rows],
            "State furthest off": [network.nodes[row.node].state_labels[k] for row, k in states],
            "In the table": [row.probabilities[k] for row, k in states],
            "In the cases": [row.counts[k] / row.cases for row, k in states],
            "Cases in the row": [row.cases for row in found.rows],
        }
    )
    sentence = f"The clearest contradiction is in {row_in_words(network, worst)}"
    return Section(title, sentence, (without_findings(figure),), table)


def _most_contradicted_state(found: ContradictedRow) -> int:
    """One that the table rules out although it occurs, else the one whose share is furthest off."""
    if found.is_impossible:
        return int(np.where(found.probabilities == 0, found.counts, 0).argmax())
    excess = (found.counts / found.cases - found.probabilities).round(12)
    # Two states are off by the same amount: name the one that occurs too often.
    return int(max(range(len(excess)), key=lambda state: (abs(excess[state]), excess[state])))


def missing_arc_in_words(network: Network, arc: MissingArc) -> str:
    (label,) = arc_labels(network, [(arc.parent, arc.child)])
    return (
        f"{label} would have a force of {arc.force:.2g} bits, where chance alone gives "
        f"{arc.force_by_chance:.2g}."
    )


def missing_arcs(analysis: Analysis, found: Disagreement) -> Section:
    title, network, arcs = "Arcs that the cases ask for", analysis.audit.network, found.missing_arcs
    limit = ""
    if found.pairs_tested < found.pairs:
        limit = f"Of {found.pairs:,} possible arcs, the {found.pairs_tested:,} nearest were tried."
    if not arcs:
        return Section(title, "The cases ask for no arc that the model lacks.", note=limit)
    table = table_of(
        {
            "Arc": arc_labels(network, ((arc.parent, arc.child) for arc in arcs)),
            "Force in the cases (bits)": [arc.force for arc in arcs],
            "By chance (bits)": [arc.force_by_chance for arc in arcs],
            "Cases": [arc.cases for arc in arcs],
        }
    )
    pairs = len(_linked_pairs(found))
    note = sentences(
        "Cases show that two nodes are linked, not which causes which.",
        "Where both directions are listed, add the one that you believe."
        if pairs < len(arcs)
        else "",
        "One missing arc often brings others with it, so add one at a time." if pairs > 1 else "",
        limit,
    )
    return Section(title, missing_arc_in_words(network, arcs[0]), table=table, note=note)


def unsupported_arc_in_words(network: Network, arc: ArcSupport) -> str:
    (label,) = arc_labels(network, [(arc.parent, arc.child)])
    return (
        f"{label} shows a force of {arc.force:.2g} bits, which could be chance. If its table were "
        f"right, it would show about {arc.force_expected:.2g}."
    )


def unsupported_arcs(analysis: Analysis, found: Disagreement) -> Section:
    title, network = "Do the cases support each arc?", analysis.audit.network
    undecided = [arc for arc in found.arcs if arc.verdict is Support.UNDECIDED]
    supported = [arc for arc in found.arcs if arc.verdict is Support.SUPPORTED]
    arcs = [*found.unsupported_arcs, *undecided, *supported]
    table = table_of(
        {
            "Arc": arc_labels(network, ((arc.parent, arc.child) for arc in arcs)),
            "Verdict": [arc.verdict.value for arc in arcs],
            "Force in the cases (bits)": [arc.force for arc in arcs],
            "If the table were right (bits)": [arc.force_expected for arc in arcs],
            "By chance (bits)": [arc.force_by_chance for arc in arcs],
            "Cases": [arc.cases for arc in arcs],
        }
    )
    sentence = "No arc fails to show where the cases should have shown it."
    if found.unsupported_arcs:
        sentence = unsupported_arc_in_words(network, found.unsupported_arcs[0])
    note = f"The cases are too few to judge {counted(len(undecided), 'arc')}." if undecided else ""
    return Section(title, sentence, table=table, note=note)


def ranking(analysis: Analysis) -> Section:
    title, network = RANKING, analysis.audit.network
    result = ranking_by_cases(analysis)
    rows, measure, query = result.table, SENSITIVITY[result.measure], analysis.query_label
    if rows.empty:
        return Section(title, f"No case holds {query} together with another node.")
    first_in_model, first_in_cases = (
        listed(node_labels(network, rows.index[(rows[f"{by}_rank"] == 1) & (rows[by] > 0)]), 3)
        for by in ("model", "data")
    )
    sentence = (
        f"Of the columns, {first_in_model or 'none'} tells most about {query} by the model, and "
        f"{first_in_cases or 'none'} by the cases."
    )
    if first_in_model == first_in_cases:
        sentence = (
            f"The model and the cases agree that, of the columns, {first_in_model or 'none'} tells "
            f"{'most' if first_in_model else 'anything'} about {query}."
        )
    top = rows.loc[rows[["model_rank", "data_rank"]].min(axis=1).nsmallest(TOP).index]
    figure = charts.grouped_bars(
        f"What each column tells about {query}",
        measure.heading,
        node_labels(network, top.index),
        {"In the cases": top["data"], "In the model": top["model"]},
        number,
    )
    table = table_of(
        {
            "Node": node_labels(network, rows.index),
            "Rank in the model": rows["model_rank"],
            "Rank in the cases": rows["data_rank"],
            f"{measure.name} in the model": rows["model"],
            f"{measure.name} in the cases": rows["data"],
            "By chance": rows["by_chance"],
            "Cases": rows["cases"],
        }
    )
    note = "Both are without findings. By chance, even a column that tells nothing shows a little."
    return Section(title, sentence, (without_findings(figure),), table, note)
