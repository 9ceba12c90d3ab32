from dataclasses import replace

import numpy as np
import pytest

import engine
from dashboard.presentation.results import decisions as results
from dashboard.presentation.sections import decisions
from engine.audit import RemoveArc, TableEdit
from engine.measures.decisions.example import PICNIC
from tests.dashboard.presentation.sections.support import analysed, answer
from tests.engine.measures.decisions.diagrams import changed, wildcatter

OIL = wildcatter()


def information(analysis):
    return decisions.information(analysis, answer(results.information(analysis)))


def test_what_to_do_now_and_later():
    analysis = analysed(OIL, "Oil")
    section = decisions.choice(analysis)
    assert section.sentence == (
        "At Test, choose “test”. The expected utility is 22.5, which is 2.5 more than with “skip”."
    )
    assert section.table.iloc[1].tolist() == ["skip", pytest.approx(20), pytest.approx(2.5)]
    assert decisions.later_policies(analysis) == [
        "At Drill, choose “drill” unless Result is “no structure”; then choose “leave”."
    ]
    assert decisions.policies(analysis).table.iloc[1].tolist() == (
        ["Drill", "Test = test, Result = no structure", "leave", pytest.approx(41)]
    )


def test_the_drawing_shows_what_each_option_is_worth_once_it_is_clicked():
    assert results.option_utilities(analysed(OIL, "Oil")) == {
        "Test": pytest.approx([22.5, 20]),
        "Drill": pytest.approx([20, 0]),
    }
    barred = analysed(changed(OIL, "Profit", impossible_rows=(0,)), "Oil")
    assert results.option_utilities(barred)["Drill"] == pytest.approx([np.nan, 0], nan_ok=True)
    assert list(results.option_utilities(analysed(OIL, "Oil", follows_policy=True))) == ["Test"]


def test_a_choice_that_waits_for_an_observation_is_not_given_as_one_option():
    analysis = analysed(PICNIC, "Weather")
    assert decisions.only_option(analysis) is None
    assert decisions.plain_advice(analysis) == (
        "At Place, choose “park” unless Forecast is “poor”; then choose “hall”. The expected "
        "utility is 72, which is 12 more than by always choosing “park”."
    )
    assert (
        decisions.only_option(analysed(PICNIC, "Weather", findings={"Forecast": "poor"})) == "hall"
    )


def test_ties_unavailable_options_and_choices_made_are_said():
    tied = analysed(changed(PICNIC, "Joy", table=np.ones((2, 2))), "Weather")
    assert "“park” and “hall” are equally good" in decisions.choice(tied).sentence
    barred = decisions.choice(analysed(changed(PICNIC, "Joy", impossible_rows=(1,)), "Weather"))
    assert barred.sentence == "At Place, choose “hall”. The expected utility is 54."
    assert barred.figures[0].data["text"].tolist() == ["not available", "54 (best)"]
    for made in ({"findings": {"Place": "park"}}, {"interventions": {"Place": "park"}}):
        [section] = decisions.report_sections(analysed(PICNIC, "Weather", **made))
        assert section.sentence == "No decision is left to make. The expected utility is 60."


def test_the_switch_to_follow_the_policy_changes_no_advice():
    sections = [
        decisions.report_sections(analysed(OIL, "Oil", follows_policy=follows))
        for follows in (False, True)
    ]
    for off, on in zip(sections[0], sections[1], strict=True):
        assert off.sentence == on.sentence


def test_the_drawing_gets_nothing_when_solving_is_refused():
    analysis = analysed(OIL, "Oil", findings={"Result": "open"})
    assert results.option_utilities(analysis) == {}
    with pytest.raises(engine.InputError, match="'Test'"):
        decisions.choice(analysis)


def test_information_is_set_against_its_cost_and_its_mutual_information():
    analysis = analysed("wetland_weed", costs={"Weed": 100, "Upstream": 0.1})
    section, values = information(analysis), engine.value_of_information(analysis.network)
    table = section.table.set_index("Node")
    assert f"is Weed now: it would raise the expected utility by {values['Weed']:.4g}." in (
        section.sentence
    )
    assert f"Weed upstream gains most after paying it: {values['Upstream'] - 0.1:.4g}." in (
        section.sentence
    )
    assert "Spring weather would tell" in section.sentence
    assert table.loc["Weed now", "Net of its cost"] == pytest.approx(values["Weed"] - 100)
    assert table.loc["Survey result", "Remark"] == "comes after the decision"
    off = analysis.of(analysis.audit.with_settings(uses_costs=False))
    assert "cost" not in information(off).sentence and "Cost" not in information(off).table


def test_only_observable_nodes_are_proposed_and_known_ones_are_not_called_idle():
    section = information(analysed(PICNIC, "Weather", observable=("Forecast",)))
    assert section.sentence.startswith("No single observable node is worth knowing")
    assert "bits" not in section.sentence
    assert section.table["Remark"].tolist() == ["cannot be observed", "known by then anyway"]


def test_information_is_valued_before_the_decision_that_the_audit_names():
    section = information(analysed(OIL, "Oil", decision="Drill"))
    assert "before deciding at Drill is Oil: it would raise the expected utility by 32.5" in (
        section.sentence
    )


def test_thresholds_in_words():
    analysis = analysed(OIL, "Oil")
    _, utilities = decisions.firmness(analysis, answer(results.thresholds(analysis)))
    assert utilities.sentence.endswith(
        "Fee with Test = test, now -10. If it fell below -12.5, “skip” would beat “test” at Test. "
        "Just as near is Fee with Test = skip, now 0. If it rose above 2.5, “skip” would beat "
        "“test” at Test."
    )


def with_fee(analysis, fee):
    rows = OIL.utilities["Fee"].rows
    edit = TableEdit("Fee", np.arange(len(rows)), np.where(rows < 0, -fee, rows))
    return analysis.of(analysis.audit.with_edits(edit))


@pytest.mark.parametrize(
    ("fee", "verdict"),
    [
        (12, "It pays: at its price of 12, it is 0.5 better than “skip”."),
        (12.5, "It breaks even: at its price of 12.5, it is exactly as good as “skip”."),
        (14, "It does not pay: at its price of 14, it is 1.5 worse than “skip”."),
    ],
)
def test_a_test_within_the_model_pays_up_to_its_stated_worth(fee, verdict):
    analysis = with_fee(analysed(OIL, "Oil"), fee)
    [section] = decisions.price_of_test(analysis, answer(results.worth_of_test(analysis)))
    assert section.sentence == f"With “test” at Test, seeing Result is worth 12.5. {verdict}"
    assert section.table["Price"].tolist() == pytest.approx([fee, 0])
    assert section.table["Gain after its price"].tolist() == pytest.approx([12.5 - fee, 0])
    assert decisions.utility_with_price(analysis) == "Fee"


def test_a_fee_typed_as_a_positive_number_is_not_called_a_price():
    analysis = with_fee(analysed(OIL, "Oil"), -20)
    [section] = decisions.price_of_test(analysis, answer(results.worth_of_test(analysis)))
    assert "It is 32.5 better than “skip”, but 20 of that does not come" in section.sentence
    assert "pays" not in section.sentence


def test_a_dearer_test_that_no_longer_pays_is_named_beside_the_one_that_does():
    wetland = analysed("wetland_weed")
    analysis = wetland.of(
        wetland.audit.with_edits(TableEdit("SurveyCost", np.array([2]), np.array([[-20.0]])))
    )
    [section] = decisions.price_of_test(analysis, answer(results.worth_of_test(analysis)))
    assert section.sentence.startswith("With “walk the banks”")
    assert section.sentence.endswith("It would not pay to choose “fly a drone”.")


@pytest.mark.parametrize(
    ("fee", "news"),
    [
        (12.5, "At Test, “test” and “skip” are now equally good."),
        (10, "The best choice changes. At Test, choose “test”."),
    ],
)
def test_a_new_tie_is_not_called_a_change_of_choice(fee, news):
    oil = analysed(OIL, "Oil")
    assert decisions.change_of_advice(with_fee(oil, 14), with_fee(oil, fee)).startswith(news)


def test_without_such_a_test_nothing_is_said_of_one():
    analysis = analysed(PICNIC, "Weather")
    assert decisions.price_of_test(analysis, answer(results.worth_of_test(analysis))) == []


def test_a_cost_for_what_the_decision_knows_anyway_gives_no_verdict():
    analysis = analysed(OIL, "Oil", decision="Drill", uses_costs=True)
    priced = analysis.of(replace(analysis.audit, costs={"Result": 1.0}))
    assert "worth it" not in information(priced).sentence
    assert "The cost given for Result plays no part" in information(priced).sentence


def test_a_change_says_what_it_does_to_the_choices():
    analysis = analysed(OIL, "Oil")
    assert decisions.change_of_advice(analysis, with_fee(analysis, 11)) == (
        "The best choices stay. The expected utility goes from 22.5 to 21.5."
    )
    blind = analysis.of(analysis.audit.with_edits(RemoveArc("Oil", "Result")))
    assert decisions.change_of_advice(analysis, blind) == (
        "The best choice changes. At Test, choose “skip”. "
        "The expected utility goes from 22.5 to 20."
    )
