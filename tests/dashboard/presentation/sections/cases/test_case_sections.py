"""What the sections on cases claim, held against counts made by hand."""

import gc
import io
import weakref
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest

from dashboard.presentation.results import cases as results
from dashboard.presentation.results import changes
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections.cases import plain_verdict, report_sections, scores_of
from dashboard.presentation.sections.cases.rows import case_in_words
from dashboard.presentation.sections.changes.consequences import scores_on_cases
from dashboard.presentation.theme import LIGHT
from engine import InputError, Network, Node
from engine.audit import (
    Audit,
    CaseFile,
    RenameNode,
    Source,
    TableEdit,
    open_audit,
    read_audit,
    write_audit,
)
from sample_networks import own_samples

CLINIC = Network(
    [
        Node("Ill", ("yes", "no"), (), np.array([0.3, 0.7])),
        Node("Test", ("pos", "neg", "void"), ("Ill",), np.array([[0.9, 0.1, 0], [0.1, 0.9, 0]])),
    ]
)
WARD = """Patient ID,Ill,Test,NumCases
Ann,yes,pos,27
Bob,yes,neg,3
Cyd,no,pos,7
Dee,no,neg,63
Eve,,pos,2
007,no,void,1
"""


def audit_with(text=WARD):
    audit = Audit(CLINIC, Source("clinic", ""), "Ill")
    return results.with_case_file(audit, CaseFile("ward.csv", text.encode()))


def sections_of(audit, with_rows=False):
    return {each.title: each for each in report_sections(Analysis(audit), with_rows)}


def learnt(audit):
    return results.with_learning(audit, results.learning_job(Analysis(audit)).run(lambda _: None))


def everything_in(sections):
    parts = [[s.sentence, s.note, s.table.to_csv()] for s in sections.values()]
    parts += [[f.title, f.data.to_csv()] for s in sections.values() for f in s.figures]
    return str(parts)


def test_the_sentences_give_the_counted_numbers():
    sections = sections_of(audit_with())
    verdict = sections["Test against cases"]
    assert "90.0% of 100 cases, better than the 70.0%" in verdict.sentence
    assert verdict.sentence.endswith("commonest outcome, “no”.")
    assert "2 cases whose outcome is not known and 1 case that the model holds" in verdict.note
    assert "predict “yes” where it was “no”: 7 cases" in sections["Confusion table"].sentence
    assert sections["Confusion table"].table["Predicted: yes"].tolist() == [27, 7]
    assert "finds 27 of the 30 cases with Ill = yes" in sections["At a threshold"].sentence
    assert "in 7 of the other 70" in sections["At a threshold"].sentence
    assert "AUC is 0.900" in sections["ROC and calibration"].sentence
    assert "66 times" in sections["Times surprised"].sentence
    assert "wrong in 3 " in sections["Times surprised"].sentence
    assert "for “void”, the table gives 0.0%" in sections["Contradicted rows"].sentence
    assert "90 times in 100" in plain_verdict(Analysis(audit_with()))


@pytest.mark.parametrize(
    ("rows", "comparison", "scores"),
    [
        ("yes,neg,30\nno,pos,70", "0.0% of 100 cases, worse than", "not clearly beat"),
        ("yes,pos,1\nno,neg,2\nno,pos,1", "not clearly different", "not clearly beat"),
        ("yes,pos,300\nno,neg,700", "better than", "on every score"),
    ],
)
def test_the_verdict_claims_only_what_the_interval_shows(rows, comparison, scores):
    sections = sections_of(audit_with(f"Ill,Test,NumCases\n{rows}"))
    assert comparison in sections["Test against cases"].sentence
    assert scores in sections["Scores"].sentence


def test_the_audits_settings_decide_the_numbers_and_its_findings_do_not():
    audit = audit_with()
    assert scores_of(Analysis(audit.with_intervention("Test", "pos"))) == scores_of(Analysis(audit))
    blind = audit.with_case_settings(ignored=("Test",))
    assert scores_of(Analysis(blind))["Error rate"] == pytest.approx(30 / 101)
    assert results.case_findings(blind, 0) == {}
    assert results.case_findings(audit, 0) == {"Test": "pos"}
    strict = sections_of(audit.with_case_settings(threshold=0.9).with_settings(state="no"))
    assert "90% or more finds 63 of the 70 cases" in strict["At a threshold"].sentence


def test_no_cell_is_reported_unless_rows_are_asked_for():
    assert "Bob" not in everything_in(sections_of(audit_with()))
    assert sections_of(audit_with(), True)["Worst-predicted cases"].table["Case"][0] == "Bob"
    unsettled = audit_with("Ill,Test\nSecret,pos")
    assert "Secret" not in everything_in(sections_of(unsettled))
    assert "Secret" in everything_in(sections_of(unsettled, True))
    assert "left it out" in sections_of(audit_with().without_case_rows())["The cases"].sentence


@pytest.mark.parametrize(
    "text", ["Test\npos", "Ill,Test\n,pos", "Ill\nno\nno", "Ill,Test\nno,void"]
)
def test_tables_with_little_to_say_still_give_a_report(text):
    assert "nan" not in str([s.sentence for s in sections_of(audit_with(text), True).values()])


def test_predictions_stand_beside_the_users_own_columns():
    analysis = Analysis(audit_with())
    table = pd.read_csv(io.BytesIO(results.predictions_file(analysis, ".csv")), dtype=str)
    assert table["Patient ID"].tolist() == ["Ann", "Bob", "Cyd", "Dee", "Eve", "007"]
    assert table["Predicted Ill"].tolist()[:5] == ["yes", "no", "yes", "no", "yes"]
    assert float(table["P(Ill = yes)"][0]) == pytest.approx(27 / 34)
    assert table["Remark"].tolist()[4:] == ["Outcome not known", "Impossible in this model"]
    sheet = openpyxl.load_workbook(io.BytesIO(results.predictions_file(analysis, ".xlsx"))).active
    assert (sheet["A7"].value, sheet["D2"].value) == ("007", 27)
    beliefs = results.prediction_job(analysis).answer
    assert case_in_words(analysis, beliefs, 1) == "Predicted “no” (95.5%), but it was “yes” (4.5%)."


def test_learning_is_one_edit_and_counts_no_case_twice():
    audit = audit_with("Ill,NumCases\nyes,80\nno,10").with_case_settings(prior_weight=10.0)
    twice = learnt(learnt(audit))
    assert len(twice.edits) == 1
    assert twice.network.nodes["Ill"].table.tolist() == pytest.approx([0.83, 0.17])
    assert twice.network.nodes["Ill"].experience.tolist() == [100]
    assert results.unlearnt(twice).network is CLINIC


def test_cross_validated_scores_lead_after_learning_even_from_a_saved_audit():
    # Each test result is seen once, so it predicts its own case and no other.
    audit = learnt(
        audit_with("Ill,Test\nyes,neg\nno,pos").with_case_settings(folds=2, prior_weight=0.5)
    )
    reopened = read_audit(write_audit(audit, with_cases=True))
    for each in (audit, reopened, audit.with_edits(RenameNode("Test", "Assay"))):
        sections = sections_of(each)
        assert sections["Test against cases"].sentence.startswith("On cases that it has not learnt")
        errors = sections["Scores"].table.iloc[0]
        assert (errors["Cross-validated"], errors["On the cases learnt from (flattering)"]) == (
            1,
            0,
        )
    other_file = results.with_case_file(audit, CaseFile("new.csv", WARD.encode()))
    assert "learnt from another file" in sections_of(other_file)["Test against cases"].note


def test_an_edit_made_after_learning_counts_in_the_cross_validated_score():
    audit = learnt(audit_with(WARD.replace("007,no,void,1\n", "")))
    backwards = TableEdit("Test", np.arange(2), np.array([[0.1, 0.9, 0], [0.9, 0.1, 0]]))
    assert scores_of(Analysis(audit))["Error rate"] == pytest.approx(0.1)
    assert scores_of(Analysis(audit.with_edits(backwards)))["Error rate"] == pytest.approx(0.9)


def test_simulated_cases_read_back_whole():
    audit = audit_with().with_case_settings(simulated_cases=200, simulated_gaps=0.7)
    audit = results.with_case_file(audit, CaseFile("a.csv", results.simulated_file(audit)))
    cases = results.case_table(audit).cases
    assert len(cases) == 200
    assert np.mean(cases.columns["Ill"].codes < 0) == pytest.approx(0.7, abs=0.1)


def test_a_table_is_read_once_and_forgotten_with_its_file():
    audit = audit_with()
    edited = audit.with_edits(TableEdit("Ill", np.array([0]), np.array([[0.5, 0.5]])))
    table = weakref.ref(results.case_table(audit))
    assert results.case_table(edited) is table()
    audit = edited = results.without_case_file(audit)
    gc.collect()
    assert table() is None
    with pytest.raises(InputError, match="no table of cases"):
        scores_of(Analysis(audit))


def test_the_trout_cases_show_what_was_planted_in_them():
    sample = own_samples()[0]
    audit = replace(open_audit(sample.read_bytes(), sample.file_name), query="Trout")
    data = (sample.folder / "river_trout_cases.csv").read_bytes()
    audit = results.with_case_file(audit, CaseFile("cases.csv", data))
    found = results.disagreement_job(Analysis(audit)).run(lambda _: None)
    assert {(row.node, row.row) for row in found.rows} == {
        ("Temperature", 2),
        ("Nests", 0),
        ("Nests", 1),
    }
    assert (found.missing_arcs[0].parent, found.missing_arcs[0].child) == ("Silt", "Mayflies")
    assert [(arc.parent, arc.child) for arc in found.unsupported_arcs] == [("Spawning", "Nests")]
    sections = sections_of(audit)
    assert "contradict 3 table rows, ask for 1 new arc and do not support 1 arc" in (
        sections["Where the cases disagree"].sentence
    )
    assert plain_verdict(Analysis(audit)).endswith(sections["Where the cases disagree"].sentence)
    (scatter,) = sections["Predicted against actual"].figures
    assert len(scatter.data) <= 12
    figures = [figure for section in sections.values() for figure in section.figures]
    assert len(figures) == 7
    assert all(figure.spec(LIGHT) and not figure.follows_findings for figure in figures)


def test_a_few_cases_are_counted_and_not_scaled_to_a_hundred():
    few = audit_with("Ill,Test\nyes,pos\nyes,pos\nno,neg\nno,neg\nno,pos\n")
    verdict = plain_verdict(Analysis(few))
    assert verdict.startswith("Tested on 5 cases, the model got Ill right in 4 of them")
    assert verdict.endswith("commonest outcome (3).")


def test_the_effect_of_learning_on_the_scores_is_cross_validated_too():
    audit = audit_with("Ill,Test\nyes,neg\nno,pos").with_case_settings(folds=2, prior_weight=0.5)
    section = scores_on_cases(changes.of_edits(Analysis(learnt(audit))))
    assert section.table.iloc[0].tolist() == ["Error rate", 1, 1]  # the flattering one is 0
    assert "cross-validation" in section.note


def test_a_perfect_score_comes_with_a_doubt():
    perfect, flawed = (
        sections_of(audit_with(cases))["Test against cases"].sentence
        for cases in ("Ill,Test\nyes,pos\nno,neg", "Ill,Test\nyes,pos\nno,pos")
    )
    assert "gives the answer away" in perfect and "gives the answer away" not in flawed


@pytest.mark.parametrize("false_alarms", [7, 40, 400])
def test_the_line_of_net_benefit_bridges_no_threshold(false_alarms):
    sections = sections_of(audit_with(WARD.replace("Cyd,no,pos,7", f"Cyd,no,pos,{false_alarms}")))
    points = sections["At a threshold"].figures[0].data
    line, [dot] = points[points["mark"] == "line"], points[points["mark"] == "dot"].itertuples()
    assert (100 * line["x"]).tolist() == pytest.approx(range(1, len(line) + 1))
    assert line.set_index("x")["y"][dot.x] == dot.y
    assert ("off the scale" in line["name"].iloc[0]) == (len(line) < 99)
