from dataclasses import replace

import pytest

import engine
from dashboard.cli import main
from dashboard.presentation.results import changes
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections.changes import consequences, differences, edit_log
from engine.audit import (
    AddNode,
    AddState,
    MergeStates,
    OtherVersion,
    RemoveArc,
    RemoveNode,
    RenameNode,
    ReverseArc,
    Scenario,
    entry_edit,
)
from tests.dashboard.presentation.sections.support import answer
from tests.samples import audit_of


@pytest.fixture
def asia():
    scenarios = {"Smoker": Scenario({"smoke": "yes"}), "Other": Scenario({"smoke": "no"})}
    return replace(audit_of("asia"), scenarios=scenarios)


def riskier(audit):
    return entry_edit(audit.network.nodes["lung"], 0, "yes", 0.3)


def test_the_edits_their_numbers_and_their_effects(asia):
    analysis = Analysis(asia.with_edits(riskier(asia)))
    log = edit_log.edit_log(analysis)
    assert log.sentence == "The edits move the belief in lung = yes from 5.5% to 15.5%."
    assert log.table.iloc[0].tolist() == [
        "Change the table of lung where smoke = yes",
        "“yes” from 0.1 to 0.3 and “no” from 0.9 to 0.7",
    ]
    compared = changes.of_edits(analysis)
    cells = differences.changed_numbers(compared, compared.versions.comparison.differences).table
    assert cells.iloc[0].tolist() == ["lung", "smoke = yes", "yes", 0.1, 0.3]
    believed, _, _, scenarios = consequences.consequences(compared)
    assert believed.table.iloc[0].tolist()[1:] == pytest.approx([5.5, 15.5])
    assert scenarios.sentence.endswith("moves most in “Smoker”: from 10.0% to 30.0%.")
    assert scenarios.table.iloc[1].tolist()[1:] == pytest.approx([1, 1])


def test_the_difference_that_matters_most_is_named_and_the_rest_say_that_they_do_not(asia):
    compared = changes.of_edits(
        Analysis(asia.with_edits(RemoveArc("bronc", "dysp"), riskier(asia)))
    )
    effects = answer(compared.effects())
    assert differences.by_effect(compared, effects).sentence == (
        "There are 2 differences. This one matters most: The table of lung differs in 1 of 2 rows. "
        "Alone, it moves lung = yes from 5.5% to 15.5%."
    )
    assert (
        differences.effect_in_words(compared, effects[1])
        == "Alone, it does not move the query, with no findings."
    )


def test_a_renamed_query_is_still_compared_and_a_new_one_says_why_not(asia):
    renamed = asia.with_edits(
        riskier(asia), RenameNode("lung", "cancer"), AddState("cancer", "maybe")
    )
    assert "cancer = yes from 5.5% to 15.5%" in edit_log.effect_of_edits(Analysis(renamed))
    assert len(consequences.consequences(changes.of_edits(Analysis(renamed)))) == 4
    new = asia.with_edits(AddNode("age", "Age")).with_query("age")
    assert "lacks the query node" in edit_log.effect_of_edits(Analysis(new))


def test_a_finding_that_one_version_cannot_take_is_named(asia):
    other = OtherVersion(RemoveNode("xray").apply(asia.network), asia.source)
    audit = replace(asia.with_finding("xray", "yes"), other_version=other)
    sentence = consequences.effect_sentence(changes.of_other_file(Analysis(audit)))
    assert "from 48.9% to 5.5%. One version cannot take the finding at xray" in sentence


def test_a_scenario_that_one_version_cannot_take_is_named_with_the_scenarios_only(asia):
    other = OtherVersion(RemoveNode("smoke").apply(asia.network), asia.source)
    compared = changes.of_other_file(
        Analysis(replace(asia, other_version=other, costs={"smoke": 2}))
    )
    assert "cannot take" not in consequences.effect_sentence(compared)
    assert "all of “Smoker” and “Other”" in consequences.consequences(compared)[-1].note


def test_marks_follow_the_differences(asia):
    edits = riskier(asia), ReverseArc("smoke", "bronc"), RemoveNode("xray"), AddNode("age", "Age")
    marks = differences.marks_of(engine.compare(asia.network, asia.with_edits(*edits).network))
    assert marks.nodes == {"age": "added", "lung": "changed"}
    assert marks.arcs == {("bronc", "smoke"): "changed", ("either", "xray"): "removed"}
    assert [element.name for element in marks.removed_elements] == ["xray"]


def test_the_command_reports_the_same(asia, tmp_path, capsys):
    old, new, report = (tmp_path / name for name in ("old.bif", "new.xdsl", "changes.html"))
    engine.save(asia.network, old)
    engine.save(asia.with_edits(riskier(asia)).network, new)
    main(["compare", str(old), str(new), "--query", "lung", "-o", str(report)])
    assert "There is 1 difference, going from old.bif to new.xdsl." in capsys.readouterr().err
    assert "move the belief in lung = yes from 5.5% to 15.5%" in report.read_text(encoding="utf-8")


def test_merged_states_are_one_difference_that_moves_nothing():
    audit = audit_of("river_trout").without_case_rows()
    rain = audit.network.nodes["Rain"]
    compared = changes.of_edits(Analysis(audit.with_edits(MergeStates("Rain", rain.states[:2]))))
    [effect] = answer(compared.effects())
    first, second = rain.state_labels[:2]
    assert effect.difference.description.endswith(f"loses “{first}” and “{second}”")
    assert "gains" in effect.difference.description
    new = compared.new.beliefs()[audit.query][effect.state]
    assert effect.after == pytest.approx(new, abs=1e-12)


def test_an_edit_that_moves_nothing_on_average_says_what_it_does_once_a_node_is_known(asia):
    edited = asia.with_query("either").with_edits(RemoveArc("either", "xray"))
    before = engine.beliefs(asia.network, {"xray": "yes"})["either"]["yes"]
    after = engine.beliefs(edited.network, {"xray": "yes"})["either"]["yes"]
    assert edit_log.effect_of_edits(Analysis(edited)) == (
        "The edits leave the beliefs in either as they were, with no findings. Once xray is known, "
        f"they move a belief in either by up to {100 * (before - after):.1f} percentage points."
    )
