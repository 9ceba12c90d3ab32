"""One state against the rest: ROC, calibration, a threshold, and the model's surprises."""

import math

import pandas as pd

from dashboard.presentation.charts import Axis, Figure
from dashboard.presentation.charts.cases import Points, guided
from dashboard.presentation.measures import Measure
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections import Section, query_subject, table_of
from dashboard.presentation.sections.cases.wording import cases_in_words
from dashboard.presentation.wording import chance, number
from engine.measures.cases import Detection, Surprise, Validation

RATES = {
    "sensitivity": Measure(
        "Sensitivity", "0 to 1", "The share of the cases with the state that are found."
    ),
    "specificity": Measure(
        "Specificity", "0 to 1", "The share of the cases without it that are cleared."
    ),
    "positive_predictive_value": Measure(
        "Positive predictive value",
        "0 to 1",
        "The share of the cases called positive that have the state.",
    ),
    "negative_predictive_value": Measure(
        "Negative predictive value",
        "0 to 1",
        "The share of the cases called negative that do not have it.",
    ),
    "true_skill_statistic": Measure(
        "True skill statistic", "−1 to 1", "Sensitivity + specificity − 1."
    ),
}
OTHER_MEASURES = {
    "auc": Measure(
        "AUC",
        "0 to 1",
        "The area under the ROC curve: how often a case with the state gets a higher belief than "
        "one without it. Chance gives 0.5.",
    ),
    "net_benefit": Measure(
        "Net benefit",
        "true positives a case",
        "True positives, less false ones weighted by the odds of the threshold. Acting on "
        "the model pays where this beats both acting on every case and acting on none (0).",
    ),
}
_DIAGONAL = (0.0, 1.0)
_MOST_STATES_PRINTED = 25
_THRESHOLD_ALWAYS_DRAWN = 0.6


def discrimination(analysis: Analysis, result: Validation, state: str) -> Section:
    title, subject = "ROC and calibration", query_subject(analysis, state)
    detection = result.detection(state)
    if math.isnan(detection.auc):
        how_many = "Every" if result.frequencies[state] else "No"
        return Section(title, f"{how_many} scored case has {subject}, so there is no ROC curve.")
    low, high = analysis.cache.result(Detection.auc_interval, detection)
    sentence = (
        f"A case with {subject} gets a higher belief in it than a case without in "
        f"{chance(detection.auc)} of pairs: the AUC is {detection.auc:.3f} (95% interval "
        f"{low:.3f} to {high:.3f})."
    )
    bins = detection.calibration()
    table = table_of(
        {
            "Belief from": bins["belief_from"],
            "Belief to": bins["belief_to"],
            "Cases": bins["cases"],
            "Mean belief": bins["believed"],
            "Share that had the state": bins["observed"],
            "95% from": bins["low"],
            "95% to": bins["high"],
        }
    )
    calibration = guided(
        f"Calibration for {subject}",
        (Axis("Belief (%)", "percent"), Axis("Cases that had the state (%)", "percent")),
        guide=Points(_DIAGONAL, _DIAGONAL, "Perfect"),
        dots=Points(bins["believed"], bins["observed"], "The model"),
        spans=(bins["low"], bins["high"]),
    )
    note = (
        "The nearer the ROC curve runs to the top left corner, the better. Calibration dots above "
        "the dashed line are beliefs that were too low; their bars are 95% intervals."
    )
    figures = _roc(detection, subject, analysis.audit.case_settings.threshold), calibration
    return Section(title, sentence, figures, table, note, printed_rows=0)


def _roc(detection: Detection, subject: str, threshold: float) -> Figure:
    curve, chosen = detection.roc(), detection.at_threshold(threshold)
    return guided(
        f"ROC curve for {subject}",
        (Axis("False alarms: 1 − specificity (%)", "percent"), Axis("Sensitivity (%)", "percent")),
        guide=Points(_DIAGONAL, _DIAGONAL, "Chance"),
        line=Points(curve["false_positive_rate"], curve["sensitivity"], "The model"),
        dots=Points([1 - chosen.specificity], [chosen.sensitivity], "At the threshold"),
    )


def threshold(analysis: Analysis, result: Validation, state: str) -> Section:
    detection, subject = result.detection(state), query_subject(analysis, state)
    chosen = detection.at_threshold(analysis.audit.case_settings.threshold)
    with_state = chosen.true_positives + chosen.false_negatives
    without = chosen.false_positives + chosen.true_negatives
    sentence = (
        f"Acting on a belief of {number(100 * chosen.threshold)}% or more finds "
        f"{number(chosen.true_positives)} of the {cases_in_words(with_state)} with {subject}, and "
        f"raises a false alarm in {number(chosen.false_positives)} of the other {number(without)}."
    )
    rates = {RATES[name].name: [rate] for name, rate in chosen.by_name().items()}
    benefits = {
        "Net benefit": [chosen.net_benefit],
        "Net benefit of acting on all": [chosen.net_benefit_of_all],
    }
    table = table_of({"Threshold": [chosen.threshold], **rates, **benefits})
    figure = _net_benefit(analysis, detection, subject)
    return Section("At a threshold", sentence, (figure,), table, _why_dashes(table))


def _net_benefit(analysis: Analysis, detection: Detection, subject: str) -> Figure:
    rows = analysis.cache.result(Detection.by_threshold, detection)
    chosen = detection.at_threshold(analysis.audit.case_settings.threshold)
    # Harm grows without bound towards 100%, and would flatten the part that matters.
    benefits = rows["net_benefit"]
    always_drawn = benefits[rows["threshold"] <= max(_THRESHOLD_ALWAYS_DRAWN, chosen.threshold)]
    floor = min(always_drawn.min(), -0.5 * max(benefits.max(), 0.01))
    shown = rows[~(benefits < floor).cummax()]
    name = "The model" if len(shown) == len(rows) else "The model, until it falls off the scale"
    return guided(
        f"Net benefit of acting on {subject}",
        (Axis("Threshold (%)", "percent"), Axis("Net benefit")),
        guide=Points(
            rows["threshold"],
            rows["net_benefit_of_all"].clip(lower=0),
            "Acting on all or on none, whichever is better",
        ),
        line=Points(shown["threshold"], shown["net_benefit"], name),
        dots=Points([chosen.threshold], [chosen.net_benefit], "At the threshold"),
    )


def by_state(result: Validation) -> Section:
    rows = result.by_state
    rates = {measure.name: rows[name] for name, measure in RATES.items()}
    table = table_of(
        {"State": result.node.state_labels, "Cases": rows["cases"], "AUC": rows["auc"], **rates}
    )
    sentence = "Each state against the rest, when the likeliest state is the prediction."
    return Section(
        "Each state",
        sentence,
        table=table,
        note=_why_dashes(table),
        printed_rows=_MOST_STATES_PRINTED,
    )


def surprises(result: Validation) -> Section:
    found = result.times_surprised
    sure = next(each for each in found if each.is_high)
    sentence = f"In no case does the model believe in a state above {sure.bound:.0%}."
    if sure.times_sure:
        sentence = (
            f"Of the {number(sure.times_sure)} times that the model believed in a state above "
            f"{sure.bound:.0%}, it was wrong in {number(sure.times_surprised)} "
            f"({chance(sure.share)})."
        )
    table = table_of(
        {
            "Surprise": map(_surprise_in_words, found),
            "Times so sure": [each.times_sure for each in found],
            "Times surprised": [each.times_surprised for each in found],
            "Share": [each.share for each in found],
        }
    )
    return Section("Times surprised", sentence, table=table, note=_why_dashes(table))


def _why_dashes(table: pd.DataFrame) -> str:
    return "A dash is a share of no cases." if table.isna().to_numpy().any() else ""


def _surprise_in_words(surprise: Surprise) -> str:
    side, outcome = ("above", "false") if surprise.is_high else ("below", "true")
    return f"Believed {side} {surprise.bound:.0%}, yet {outcome}"
