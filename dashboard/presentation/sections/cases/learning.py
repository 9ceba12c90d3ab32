"""What learning from the cases would change, and whether it would predict better."""

import numpy as np

from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.cases import unlearnt
from dashboard.presentation.sections import Section, entry_label, node_labels, table_of
from dashboard.presentation.sections.cases.scores import SCORES
from dashboard.presentation.wording import chance, sentences
from engine.measures.cases import Learning, Validation
from engine.model import counted, listed


def learnt_tables(analysis: Analysis, learning: Learning) -> Section:
    """Each learnt table's largest change, the largest first."""
    title, before = "Learnt tables", unlearnt(analysis.audit).network
    if not learning.rows:
        return Section(title, "The cases say nothing about these tables.")
    moves = []
    for name in learning.rows:
        old, new = before.nodes[name].rows, learning.network.nodes[name].rows
        row, state = map(int, np.unravel_index(abs(new - old).argmax(), old.shape))
        moves.append((name, row, state, old[row, state], new[row, state]))
    moves.sort(key=lambda move: -abs(move[4] - move[3]))
    names, rows, states, olds, news = zip(*moves, strict=True)
    table = table_of(
        {
            "Table": node_labels(before, names),
            "Row that moves most": map(before.describe_row, names, rows, strict=True),
            "State": [before.nodes[n].state_labels[k] for n, k in zip(names, states, strict=True)],
            "Before": olds,
            "After": news,
        }
    )
    largest = entry_label(before, names[0], rows[0], before.nodes[names[0]].states[states[0]])
    sentence = (
        f"Learning would change {counted(len(names), 'table')}. The largest move is in "
        f"{largest}, from {chance(olds[0])} to {chance(news[0])}."
    )
    return Section(title, sentence, table=table, note=_how_learnt(analysis, learning))


def _how_learnt(analysis: Analysis, learning: Learning) -> str:
    network = analysis.audit.network
    hidden, uninformed = (
        listed(node_labels(network, names)) for names in (learning.hidden, learning.uninformed)
    )
    method = "The cases are whole, so they were simply counted."
    if learning.passes:
        method = "The cases have gaps, which were filled by expectation (EM)."
    return sentences(
        method,
        "" if learning.is_settled else "The tables were still moving when it gave up.",
        f"No case observes {hidden}: check that the states keep their meaning." if hidden else "",
        f"Left alone, since no case bears on them: {uninformed}." if uninformed else "",
    )


def gain(analysis: Analysis, before: Validation, crossed: Validation) -> Section:
    """The unlearnt model's scores beside the cross-validated ones."""
    title = "Before and after learning"
    if not before.scored_cases or not crossed.scored_cases:
        return Section(title, "No case can be scored, so the gain is unknown.")
    old, new = (chance(1 - each.scores["error_rate"]) for each in (before, crossed))
    sentence = (
        f"On cases that it has not learnt from, the learnt model predicts {analysis.query_label} "
        f"correctly in {new}, against {old} without learning."
    )
    table = table_of(
        {
            "Score": [measure.name for measure in SCORES.values()],
            "Without learning": [before.scores[name] for name in SCORES],
            "Learnt, cross-validated": [crossed.scores[name] for name in SCORES],
            "95% from": [crossed.intervals[name].low for name in SCORES],
            "95% to": [crossed.intervals[name].high for name in SCORES],
        }
    )
    note = ""
    if crossed.intervals["quadratic_loss"].low > before.scores["quadratic_loss"]:
        note = (
            "The learnt beliefs score clearly worse. Few cases can spoil a good table: count the "
            "present rows as more cases, or learn only the tables that the cases contradict."
        )
    return Section(title, sentence, table=table, note=note)
