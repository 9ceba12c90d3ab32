import re

import pytest

import engine
from dashboard.exports.report.contents import audit_report
from dashboard.exports.report.first_page import first_page
from dashboard.exports.report.headline import round_chance
from dashboard.exports.report.scope import Scope
from dashboard.presentation.results.patience import USUAL_SECONDS
from engine.audit import Scenario, entry_edit
from engine.measures.sensitivity import plan_observations
from tests.dashboard.presentation.sections.support import analysed
from tests.engine.measures.decisions.diagrams import wildcatter
from tests.engine.support import node


@pytest.fixture(scope="module")
def analysis():
    scenarios = {
        "Smoker": Scenario({"smoke": "yes"}),
        "Absurd": Scenario({"lung": "yes", "either": "no"}),
    }
    return analysed("asia", findings={"xray": "yes"}, state="yes", scenarios=scenarios)


@pytest.fixture(scope="module")
def page(analysis):
    return {section.title: section for section in first_page(analysis, Scope())}


def test_it_gives_the_question_the_answer_and_the_senders_scenarios(page):
    assert page["The question"].sentence == "How likely is lung = yes? This is given: xray: yes."
    assert (
        page["The answer"].sentence
        == "The chance of lung = yes is 49%, up from 6% with nothing known."
    )
    assert page["The scenarios"].table["The chance of lung = yes"].tolist() == [
        "10%",
        "cannot be answered",
    ]


def test_what_matters_is_how_far_each_finding_could_move_the_answer(page, analysis):
    rows = page["What matters most"].table.set_index("If we knew")
    for name, ends in rows.iterrows():
        moved = [
            engine.beliefs(analysis.network, {"xray": "yes", name: s})["lung"]["yes"]
            for s in ("yes", "no")
        ]
        assert ends.tolist() == [round_chance(belief) for belief in sorted(moved)]
    assert list(rows.index) == list(analysis.ranking().index[:3])


def test_how_far_to_trust_it_gives_the_interval_of_the_redraws(page, analysis):
    low, high = engine.belief_intervals(*analysis.question).loc["yes", ["low", "high"]]
    assert f"between {low:.0%} and {high:.0%}" in page["How far to trust it"].sentence


def test_it_has_no_jargon_and_no_decimals(page):
    words = " ".join(f"{each.sentence} {each.table.to_csv()}" for each in page.values())
    assert not re.search(r"\d\.\d|\bbits?\b|force|entropy|mutual", words)


def test_a_valued_query_is_told_by_its_expected_value():
    coin = node("Coin", [0.25, 0.75])
    prize = node("Prize", [[1, 0], [0.2, 0.8]], "Coin", thresholds=(-50, 50, 150))
    page = {
        s.title: s for s in first_page(analysed(engine.Network([coin, prize]), "Prize"), Scope())
    }
    assert page["The answer"].sentence == "The expected value of Prize is 60."
    assert page["What matters most"].table.iloc[0].tolist() == ["Coin", "0", "80"]


def test_round_numbers_never_claim_certainty():
    rounded = [round_chance(each) for each in (0, 1e-9, 0.304, 0.996, 1)]
    assert rounded == ["0%", "under 1%", "30%", "over 99%", "100%"]


def page_of(analysis):
    return {section.title: section.sentence for section in first_page(analysis, Scope())}


def test_named_states_lead_with_a_chance_although_they_have_values():
    grade = node("Grade", [[1, 0], [0.2, 0.8]], "Coin", values=(2, 4))
    page = page_of(analysed(engine.Network([node("Coin", [0.25, 0.75]), grade]), "Grade"))
    assert page["The answer"] == "The chance of Grade = s1 is 60%."
    page = page_of(
        analysed(engine.Network([node("Grade", [0.1, 0.6, 0.3], values=(1, 2, 4))]), "Grade")
    )
    assert page["The answer"] == (
        "The chance of Grade = s1 is 60%. The expected value of Grade is 2.5."
    )


def test_a_decision_leads_and_the_chances_say_what_they_assume_of_it():
    page = page_of(analysed(wildcatter(), "Oil"))
    assert next(iter(page)) == "What to do"
    assert "every option at Test and Drill as equally likely" in page["The answer"]
    following = page_of(analysed(wildcatter(), "Oil", follows_policy=True))
    assert following["The answer"].endswith("That assumes the best choice at Test and Drill.")


def test_edits_and_their_effect_are_on_the_first_page(analysis):
    assert "What has changed" not in page_of(analysis)
    edit = entry_edit(analysis.audit.network.nodes["lung"], 0, "yes", 0.3)
    changed = page_of(analysis.of(analysis.audit.with_edits(edit)))["What has changed"]
    assert changed.startswith(
        "This review made 1 edit to the model: “Change the table of lung where smoke = yes”. "
        "The edits move the belief in"
    )


def test_a_plan_that_runs_out_of_time_keeps_its_finished_steps():
    analysis, drafts = analysed("asia"), []
    whole = plan_observations(*analysis.question, so_far=drafts.append)
    job = analysis.plan()
    job.so_far, job.longest_wait = drafts[1], USUAL_SECONDS
    report = audit_report(analysis, Scope())
    [plan] = (each for each in report.sections() if each.title == "Observation plan")
    assert plan.table["Information added (bits)"].tolist() == whole.steps["gain"][:2].tolist()
    assert "lacks “The plan's later steps”." in report.first_page[-1].sentence
