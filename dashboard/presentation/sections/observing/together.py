"""What two findings would tell together."""

import pandas as pd

from dashboard.presentation import charts
from dashboard.presentation.measures import PER_COST, SENSITIVITY
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections import TOP, Section, node_labels, table_of
from dashboard.presentation.sections.caveats import (
    cost_note,
    entropy_note,
    limit_note,
    query_is_closed,
)
from dashboard.presentation.wording import chance, in_bits, number, sentences
from engine.measures.sensitivity import PairSearch
from engine.model import counted

_NOTICEABLE_SYNERGY = 0.01
"""As a part of what the most informative pair tells."""


def pair_orders(analysis: Analysis) -> dict[str, str]:
    """What each of `Settings.pair_order`'s values is called."""
    return {
        "information": "Most for their cost" if analysis.costs else "Most informative",
        "synergy": "Strongest synergy",
        "redundancy": "Most redundant",
    }


def pairs(analysis: Analysis, search: PairSearch, top: int = TOP) -> Section:
    """The pairs in the order that the settings ask for. `search` answers `analysis.pairs()`."""
    if reason := query_is_closed(analysis) or _too_few_to_pair(analysis, search):
        return Section("Pairs", reason).with_caveat(limit_note(analysis))
    if search.waiting_count and search.pairs.empty:
        return Section("Pairs", "No pair has been worked out yet.")
    found, order = search.pairs, analysis.audit.settings.pair_order
    informative = found[found["mutual_information"] > 0]
    has_passengers = bool(analysis.costs) and 0 < informative["needs_both"].sum() < len(informative)
    ordered = {
        "information": informative[informative["needs_both"]] if has_passengers else informative,
        "synergy": found[found["synergy"] > 0].sort_values("synergy", ascending=False),
        "redundancy": found[found["synergy"] < 0].sort_values("synergy"),
    }
    note = sentences(
        "Synergy is what a pair tells beyond the sum of its parts; below 0, the two repeat each "
        "other.",
        cost_note(analysis),
        "By cost, a pair is not ranked if one of its nodes tells nearly as much alone."
        if has_passengers
        else "",
        f"The nodes paired were {', '.join(node_labels(analysis.network, search.searched))}."
        if _search_note(search)
        else "Every pair was searched.",
    )
    rows = ordered[order]
    figures = (_pairs_figure(analysis, rows.iloc[:top]),) if len(rows) else ()
    sentence = _pairs_sentence(analysis, ordered)
    section = Section("Pairs", sentence, figures, _pairs_table(analysis, rows), note, 0)
    return section.with_caveat(sentences(limit_note(analysis), _search_note(search)))


def _too_few_to_pair(analysis: Analysis, search: PairSearch) -> str:
    if search.candidate_count > 1:
        return ""
    if not search.searched:
        return "No node is left to observe."
    label = analysis.network.labels[search.searched[0]]
    return f"Only {label} is left to observe, so there is no pair. The ranking says what it tells."


def _search_note(search: PairSearch) -> str:
    if search.waiting_count:
        done = len(search.pairs)
        return f"That is after {done:,} of {counted(done + search.waiting_count, 'pair')}."
    if len(search.searched) == search.candidate_count:
        return ""
    return (
        f"Only {len(search.searched)} of the {counted(search.candidate_count, 'node')} were paired."
    )


def _pair_labels(analysis: Analysis, rows: pd.DataFrame) -> list[str]:
    both = zip(rows["first"], rows["second"], strict=True)
    return [" with ".join(node_labels(analysis.network, pair)) for pair in both]


def _pairs_sentence(analysis: Analysis, ordered: dict[str, pd.DataFrame]) -> str:
    informative = ordered["information"]
    if informative.empty:
        return f"None of these pairs of findings would change {analysis.query_label}."
    best = informative.iloc[0]
    share = chance(best["mutual_information_percent"] / 100)
    parts = [
        f"{'For its cost, the' if analysis.costs else 'The'} best pair to observe is "
        f"{_pair_labels(analysis, informative.iloc[:1])[0]}: together they would remove {share} of "
        f"the uncertainty about {analysis.query_label}."
    ]
    parts.append(entropy_note(analysis))
    if analysis.costs and not best["needs_both"]:
        parts.append(f"{analysis.network.labels[best['first']]} alone tells nearly as much.")
    noticeable = _NOTICEABLE_SYNERGY * informative["mutual_information"].max()
    for kind in ("synergy", "redundancy"):
        strongest = ordered[kind].iloc[:1]
        if (strongest["synergy"].abs() >= noticeable).any():
            bits = in_bits(strongest["synergy"].iloc[0])
            parts.append(
                f"The strongest {kind} is {_pair_labels(analysis, strongest)[0]} ({bits})."
            )
    return sentences(*parts)


def _apart(rows: pd.DataFrame) -> "pd.Series[float]":
    return (rows["mutual_information"] - rows["synergy"]).round(14)


def _pairs_figure(analysis: Analysis, rows: pd.DataFrame) -> charts.Figure:
    order, labels = analysis.audit.settings.pair_order, _pair_labels(analysis, rows)
    title = f"Pairs of findings for {analysis.query_label}: {pair_orders(analysis)[order].lower()}"
    if analysis.costs and order == "information":
        texts = [
            f"{number(score)} (cost {number(cost)})"
            for score, cost in zip(rows[PER_COST], rows["cost"], strict=True)
        ]
        return charts.bars(title, SENSITIVITY[PER_COST].heading, labels, rows[PER_COST], texts)
    series = {"Each alone, added up": _apart(rows), "Together": rows["mutual_information"]}
    return charts.grouped_bars(title, "Mutual information (bits)", labels, series, number)


def _pairs_table(analysis: Analysis, rows: pd.DataFrame) -> pd.DataFrame:
    table = table_of(
        {
            "First node": node_labels(analysis.network, rows["first"]),
            "Second node": node_labels(analysis.network, rows["second"]),
            "Together (bits)": rows["mutual_information"],
            "Together (% of entropy)": rows["mutual_information_percent"],
            "Each alone, added up (bits)": _apart(rows),
            "Synergy (bits)": rows["synergy"],
        }
    )
    if analysis.costs:
        table["Cost of both"] = rows["cost"].to_numpy()
        table[SENSITIVITY[PER_COST].heading] = rows[PER_COST].to_numpy()
    return table
