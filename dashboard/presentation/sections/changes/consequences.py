"""What all the differences together do to the query, the ranking, the arcs and the scenarios."""

import math
from dataclasses import replace

from dashboard.presentation import charts
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.cases import applied_recipe
from dashboard.presentation.results.changes import Changes
from dashboard.presentation.results.patience import ENDLESS, Patience
from dashboard.presentation.sections import TOP, Section, cases, decisions, side_by_side, table_of
from dashboard.presentation.sections.caveats import under_present_findings
from dashboard.presentation.sections.side_by_side import SAME
from dashboard.presentation.wording import chance, chances_apart, number, points, sentences
from engine.audit import state_moved
from engine.model import listed


def move(before: float, after: float) -> str:
    """As in "from 8% to 30%", with more digits where the two would read alike."""
    return "from {} to {}".format(*chances_apart(before, after))


def outcome_label(changes: Changes, state: str) -> str:
    query = next(side.query for side in (changes.new, changes.old) if state in side.query.states)
    return f"{changes.new.query_label} = {query.state_labels[query.state_index(state)]}"


def effect_sentence(changes: Changes) -> str:
    if obstacle := changes.obstacle():
        return obstacle
    state, before, after = _state_moved(changes)
    if abs(after - before) > SAME:
        moved = f"move the belief in {outcome_label(changes, state)} {move(before, after)}"
    elif changes.old.pinned_state:
        moved = f"leave the belief in {outcome_label(changes, state)} as it was"
    else:
        moved = f"leave the beliefs in {changes.new.query_label} as they were"
    once_known = ""
    if abs(after - before) <= SAME:
        moved += f", {under_present_findings(changes.old)}"
        once_known = _once_known(changes)
    advice = decisions.change_of_advice(changes.old, changes.new)
    return sentences(f"{changes.subject} {moved}.", once_known, advice, _left_behind(changes))


def _once_known(changes: Changes) -> str:
    """What changes nothing on average can still matter much when a node that it touches is seen."""
    moves = changes.moves_once_known()
    if max(moves.values(), default=0) <= SAME:
        return ""
    name = max(moves, key=moves.__getitem__)
    return (
        f"Once {changes.new.audit.network.labels[name]} is known, they move a belief in "
        f"{changes.new.query_label} by up to {points(moves[name])}."
    )


def consequences(changes: Changes) -> list[Section]:
    """Empty when the two cannot be compared, as `effect_sentence` explains."""
    if changes.obstacle():
        return []
    sections = [
        side_by_side.compare_beliefs(changes.sides, "Effect on the query"),
        side_by_side.compare_rankings(changes.sides, "Effect on the ranking"),
        side_by_side.compare_arc_forces(changes.sides, "Effect on the arcs"),
    ]
    return [*sections, _scenarios(changes)] if changes.old.audit.scenarios else sections


def _state_moved(changes: Changes) -> tuple[str, float, float]:
    old, new = changes.old.query_beliefs(), changes.new.query_beliefs()
    return state_moved(old, new, changes.old.pinned_state)


def _left_behind(changes: Changes) -> str:
    lost = changes.versions.left_behind
    return f"One version cannot take {listed(lost)}, and is asked without." if lost else ""


def _scenarios(changes: Changes) -> Section:
    title, (state, _, _) = "Effect on the scenarios", _state_moved(changes)
    names, subject = list(changes.old.audit.scenarios), outcome_label(changes, state)
    beliefs = {
        side_name: [_belief_in_scenario(side, name, state) for name in names]
        for side_name, side in changes.sides.items()
    }
    pairs = dict(zip(names, zip(*beliefs.values(), strict=True), strict=True))
    moved = {name: abs(new - old) for name, (old, new) in pairs.items() if abs(new - old) > SAME}
    if moved:
        most = max(moved, key=moved.__getitem__)
        sentence = f"The belief in {subject} moves most in “{most}”: {move(*pairs[most])}."
    else:
        sentence = f"The belief in {subject} moves in no scenario that both versions can answer."
    shown = {side_name: own[:TOP] for side_name, own in beliefs.items()}
    figure = charts.grouped_bars(
        f"Belief in {subject}", charts.BELIEF_AXIS, names[:TOP], shown, chance
    )
    columns = {f"{side} (%)": [100 * belief for belief in own] for side, own in beliefs.items()}
    is_partial = any(math.isnan(belief) for own in beliefs.values() for belief in own)
    return Section(
        title,
        sentence,
        (replace(figure, follows_findings=False),),
        table_of({"Scenario": names, **columns}),
        sentences(
            "A dash marks a scenario that is impossible in that version." if is_partial else "",
            _scenarios_cut_short(changes),
        ),
    )


def _scenarios_cut_short(changes: Changes) -> str:
    old, new = changes.old.audit.scenarios, changes.new.audit.scenarios
    names = [
        f"“{name}”"
        for name, scenario in old.items()
        if {*scenario.findings, *scenario.interventions}
        != {*new[name].findings, *new[name].interventions}
    ]
    return (
        f"One version cannot take all of {listed(names)}, and is asked the rest." if names else ""
    )


def _belief_in_scenario(side: Analysis, name: str, state: str) -> float:
    asked = side.of(side.audit.in_scenario(side.audit.scenarios[name]))
    return math.nan if asked.refusal() else float(asked.beliefs()[asked.audit.query].get(state, 0))


def scores_on_cases(changes: Changes, patience: Patience = ENDLESS) -> Section:
    """Both versions scored on the audit's cases. Raises an InputError if one cannot be."""
    old, new = (cases.scores_of(side, patience) for side in changes.tested)
    first = next(iter(old))
    sentence = (
        f"On the cases, the {first.lower()} goes from {number(old[first])} to {number(new[first])}."
    )
    if math.isclose(old[first], new[first]):
        sentence = f"On the cases, the {first.lower()} stays at {number(old[first])}."
    table = table_of({"Score": old, changes.names[0]: old.values(), changes.names[1]: new.values()})
    has_learnt = any(applied_recipe(side.audit) for side in changes.tested)
    note = "Tables learnt from these cases are scored by cross-validation." if has_learnt else ""
    return Section("Effect on the test scores", sentence, table=table, note=note)
