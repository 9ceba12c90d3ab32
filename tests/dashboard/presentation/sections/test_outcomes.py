"""The signed explanation, setting against observing, and the best and worst case."""

from dataclasses import replace
from itertools import product

import pytest

from dashboard.presentation.charts.step_chart import StepKind
from dashboard.presentation.results import outcomes
from dashboard.presentation.results.outcomes import intervention_ranking
from dashboard.presentation.results.scenarios import mean_of
from dashboard.presentation.sections import acting, beliefs, extremes, trust
from engine import Network
from tests.dashboard.presentation.sections.support import analysed, answer, with_decision
from tests.engine.support import COIN, Enumeration, node, noisy_copy


def interventions(analysis):
    return acting.interventions(analysis, intervention_ranking(analysis).run())


def test_findings_for_and_against_get_their_signs_and_colours():
    section = trust.findings(analysed("asia", findings={"smoke": "no", "xray": "yes"}))
    assert section.sentence.startswith(
        "The belief in lung = yes is 5.5% without findings, and 14.2% with them. "
        "For: “xray: yes” (+43.4 points). Against: “smoke: no” (−34.6 points)."
    )
    data = section.figures[0].data
    assert data["kind"].tolist() == [StepKind.LEVEL, StepKind.UP, StepKind.DOWN, StepKind.LEVEL]
    assert data["after"].tolist() == pytest.approx([0.055, 0.4887, 0.1423, 0.1423], abs=1e-4)
    smoke = section.table.set_index("Node").loc["smoke"]
    assert smoke["Step if it were alone (%)"] == pytest.approx(-4.5)
    assert smoke["Result with all but it (%)"] == pytest.approx(48.87, abs=0.01)


def test_the_explanation_follows_the_pin_and_sums_what_the_chart_leaves_out():
    findings = {"smoke": "no", "xray": "yes", "dysp": "yes"}
    section = trust.findings(analysed("asia", findings=findings, state="no"), top=1)
    assert "Against: “xray: yes”" in section.sentence
    _, first, others, end = section.figures[0].data.to_dict("records")
    assert others["label"] == "2 other findings"
    assert (others["before"], others["after"]) == (first["after"], end["after"])


def test_a_query_with_values_is_explained_by_its_mean():
    plain = analysed("river_trout", findings={})
    parent = plain.network.nodes[plain.query.parents[0]]
    analysis = analysed("river_trout", findings={parent.name: parent.states[0]})
    row = trust.findings(analysis).table.iloc[0]
    assert row["Step (query units)"] == pytest.approx(mean_of(analysis) - mean_of(plain))
    assert row["Result with all but it (query units)"] == pytest.approx(mean_of(plain))


def test_a_choice_made_is_given_no_probability():
    assert "probability of" not in (
        trust.findings(analysed(with_decision(), "Result", findings={"Act": "s0"})).sentence
    )
    both = analysed(with_decision(), "Report", findings={"Act": "s0", "Result": "s1"})
    assert "probability of 0.2, given the choices made." in trust.findings(both).sentence


def test_setting_a_cause_moves_the_outcome_and_setting_a_sign_does_not():
    section = interventions(analysed("asia", state="yes", observable=("xray",)))
    assert section.sentence.startswith(
        "Setting smoke would move the belief in lung = yes most: it is 5.5% now, and would be "
        "1.0% with “no” or 10.0% with “yes”. either, xray, dysp and bronc tell you something"
    )
    xray = section.table.set_index("Node").loc["xray"]
    assert (xray["Highest if set (%)"], xray["Highest if observed (%)"]) == pytest.approx(
        (5.5, 48.87), abs=0.01
    )
    assert "from cause to effect" in section.note
    assert "would leave" in interventions(analysed("asia", "smoke")).sentence


def test_setting_a_node_between_the_outcome_and_a_finding_is_not_said_to_change_nothing():
    signs = (
        noisy_copy("Link", "Q", 0.1),
        noisy_copy("Seen", "Link", 0),
        noisy_copy("Sign", "Q", 0.2),
    )
    network = Network([node("Q", COIN), *signs])
    section = interventions(analysed(network, "Q", findings={"Seen": "s0"}, state="s0"))
    assert section.sentence == (
        "No node would move the belief in Q = s0 by the state that it is set to. Setting Link to "
        "any state would take it from 90.0% to 50.0%, only because that cuts off what a finding "
        "tells. Sign tells you something, but setting it would change nothing."
    )
    assert section.table.set_index("Node").loc["Link", "Note"] == "only cuts off a finding"


def test_an_intervention_does_not_move_its_causes():
    analysis = analysed("asia", interventions={"either": "yes"}, state="yes")
    assert beliefs.belief_sentence(analysis) == "Given 1 intervention, lung = yes: 5.5%."
    assert beliefs.situation_in_words(analysis.network, analysis.audit.as_scenario()) == [
        "either: set to yes"
    ]


def test_the_extremes_are_those_of_every_combination_and_survive_saving():
    choices = {"findings": {"dysp": "yes"}, "interventions": {"bronc": "no"}, "state": "yes"}
    analysis = analysed("asia", inputs=("smoke", "xray", "dysp"), **choices)
    every = [
        Enumeration(analysis.network, {"dysp": "yes", "smoke": s, "xray": x}).marginal("lung")[0]
        for s, x in product(("yes", "no"), repeat=2)
    ]
    found = answer(outcomes.best_and_worst(analysis))
    assert extremes.best_and_worst(analysis, found).sentence.endswith(
        f"to {max(every):.1%}. It is lowest with smoke = no and xray = no. It is highest with "
        "smoke = yes and xray = yes."
    )
    saved = extremes.as_scenarios(analysis, found)
    assert list(saved) == ["Lowest lung = yes", "Highest lung = yes"]
    entered = [analysis.of(analysis.audit.in_scenario(each)) for each in saved.values()]
    assert [each.beliefs()["lung"]["yes"] for each in entered] == pytest.approx(
        [min(every), max(every)]
    )


def test_a_search_is_not_called_exact_and_idle_inputs_are_not_saved():
    analysis = analysed("asia", state="yes")
    found = answer(outcomes.best_and_worst(analysis))
    assert "This is exact" in extremes.best_and_worst(analysis, found).note
    assert extremes.as_scenarios(analysis, found)["Highest lung = yes"].findings == {"smoke": "yes"}
    searched = extremes.best_and_worst(analysis, replace(found, is_exact=False))
    assert "exact" not in searched.note
    assert "a search found" in searched.figures[0].caveat
