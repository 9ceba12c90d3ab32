"""One state against the rest: ROC, thresholds, net benefit, calibration and surprises."""

import math
from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd

from engine.inference import Ints
from engine.measures.cases.scores import (
    TIE_DECIMALS,
    Interval,
    Scored,
    central_interval,
    resampled,
)
from engine.measures.common.arguments import probability
from engine.model import Floats

_STEPS_AN_AXIS = 200
_CALIBRATION_BINS = 10
_Z_95 = 1.959963984540054


@dataclass(frozen=True)
class Rates:
    """What comes of calling some cases positive. A rate with nothing to divide by is NaN."""

    true_positives: float
    false_positives: float
    false_negatives: float
    true_negatives: float

    @property
    def sensitivity(self) -> float:
        return _ratio(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def specificity(self) -> float:
        return _ratio(self.true_negatives, self.true_negatives + self.false_positives)

    @property
    def positive_predictive_value(self) -> float:
        return _ratio(self.true_positives, self.true_positives + self.false_positives)

    @property
    def negative_predictive_value(self) -> float:
        return _ratio(self.true_negatives, self.true_negatives + self.false_negatives)

    @property
    def true_skill_statistic(self) -> float:
        return self.sensitivity + self.specificity - 1

    def by_name(self) -> dict[str, float]:
        """The five rates."""
        return {
            "sensitivity": self.sensitivity,
            "specificity": self.specificity,
            "positive_predictive_value": self.positive_predictive_value,
            "negative_predictive_value": self.negative_predictive_value,
            "true_skill_statistic": self.true_skill_statistic,
        }


@dataclass(frozen=True)
class AtThreshold(Rates):
    """A case is called positive when its belief is `threshold` or more."""

    threshold: float

    @property
    def net_benefit(self) -> float:
        """(true positives − false positives × t / (1 − t)) / cases; NaN at t = 1."""
        return self._benefit(self.true_positives, self.false_positives)

    @property
    def net_benefit_of_all(self) -> float:
        """That of calling every case positive. Calling none positive gives 0."""
        positives = self.true_positives + self.false_negatives
        return self._benefit(positives, self.false_positives + self.true_negatives)

    def _benefit(self, gained: float, wasted: float) -> float:
        odds = _ratio(self.threshold, 1 - self.threshold)
        called = self.true_positives + self.false_positives
        return _ratio(gained - wasted * odds, called + self.false_negatives + self.true_negatives)


class Detection:
    """How well the belief in one state tells the cases that have it from those that do not.

    Examples
    --------
    >>> beliefs = np.array([[0.9, 0.1], [0.6, 0.4], [0.6, 0.4], [0.2, 0.8]])
    >>> scored = Scored(np.arange(4), np.array([0, 0, 1, 1]), beliefs, np.ones(4))
    >>> detection = Detection(scored, state=0, seed=0)
    >>> detection.auc, detection.at_threshold(0.5).net_benefit
    (0.875, 0.25)
    """

    def __init__(self, scored: Scored, state: int, seed: int) -> None:
        rounded = scored.beliefs[:, state].round(TIE_DECIMALS)
        self._beliefs, levels = np.unique(rounded, return_inverse=True)
        """Each distinct belief, rising. The two arrays below count the cases that have it."""
        has_state = scored.truth == state
        self._positives = _totals(levels, np.where(has_state, scored.counts, 0))
        self._negatives = _totals(levels, np.where(has_state, 0, scored.counts))
        self._seed = seed
        self.auc = _area(self._positives, self._negatives)
        """The chance that a case with the state gets a higher belief than one without it."""

    def auc_interval(self) -> Interval:
        """The percentile bootstrap of `auc`."""
        if math.isnan(self.auc):
            return Interval(math.nan, math.nan)
        _, positives, negatives = self._steps()
        lost_in_steps = self.auc - _area(positives, negatives)
        counts = np.concatenate([positives, negatives])
        areas = np.array([_area(*each.reshape(2, -1)) for each in resampled(counts, self._seed)])
        return central_interval((areas + lost_in_steps).clip(0, 1))

    def roc(self) -> pd.DataFrame:
        """Points of the curve, from (0, 0) to (1, 1): a few hundred at most, none without an AUC.

        The columns are `threshold`, `false_positive_rate` and `sensitivity`.
        """
        columns = ["threshold", "false_positive_rate", "sensitivity"]
        if math.isnan(self.auc):
            return pd.DataFrame(columns=columns, dtype=float)
        thresholds, positives, negatives = (each[::-1] for each in self._steps())
        found, false_alarms = positives.cumsum(), negatives.cumsum()
        points = np.column_stack([thresholds, false_alarms / false_alarms[-1], found / found[-1]])
        return pd.DataFrame(np.vstack([[math.inf, 0, 0], points]), columns=columns)

    def at_threshold(self, threshold: float) -> AtThreshold:
        """The counts, rates and net benefit when a belief of `threshold` or more is positive."""
        threshold = probability(threshold, "The threshold")
        first = self._beliefs.searchsorted(np.round(threshold, TIE_DECIMALS))
        return AtThreshold(
            true_positives=float(self._positives[first:].sum()),
            false_positives=float(self._negatives[first:].sum()),
            false_negatives=float(self._positives[:first].sum()),
            true_negatives=float(self._negatives[:first].sum()),
            threshold=threshold,
        )

    def by_threshold(self) -> pd.DataFrame:
        """A row for each threshold from 1% to 99%, with all that `at_threshold` gives."""
        return pd.DataFrame(
            asdict(each)
            | each.by_name()
            | {"net_benefit": each.net_benefit, "net_benefit_of_all": each.net_benefit_of_all}
            for each in (self.at_threshold(percent / 100) for percent in range(1, 100))
        )

    def calibration(self) -> pd.DataFrame:
        """A row for each tenth of the scale of belief that holds any cases.

        `belief_from` and `belief_to` bound it. Its `cases` have the mean belief `believed`, and
        the share `observed` have the state. `low` and `high` are Wilson's 95% interval for that.
        """
        edges = np.arange(_CALIBRATION_BINS + 1) / _CALIBRATION_BINS
        bins, levels = np.unique(
            edges[1:-1].searchsorted(self._beliefs, "right"), return_inverse=True
        )
        counts = self._positives + self._negatives
        cases = _totals(levels, counts)
        observed = _totals(levels, self._positives) / cases
        pull = _Z_95**2 / cases
        centre = (observed + pull / 2) / (1 + pull)
        reach = np.sqrt(pull * observed * (1 - observed) + pull**2 / 4) / (1 + pull)
        return pd.DataFrame(
            {
                "belief_from": edges[bins],
                "belief_to": edges[bins + 1],
                "cases": cases,
                "believed": _totals(levels, counts * self._beliefs) / cases,
                "observed": observed,
                "low": (centre - reach).clip(0, observed),
                "high": (centre + reach).clip(observed, 1),
            }
        )

    def surprises(self) -> tuple[Surprise, ...]:
        """For beliefs below 1% and 10%, and above 90% and 99%."""
        found = []
        for bound in (0.01, 0.1, 0.9, 0.99):
            is_high = bound > 0.5
            is_sure = self._beliefs > bound if is_high else self._beliefs < bound
            true, false = self._positives[is_sure].sum(), self._negatives[is_sure].sum()
            surprised = false if is_high else true
            found.append(Surprise(bound, is_high, float(true + false), float(surprised)))
        return tuple(found)

    def _steps(self) -> tuple[Floats, Floats, Floats]:
        """The lowest belief, the positives and the negatives in each of a few hundred steps.

        A step ends when either kind's running share passes a mark, so the curve keeps its shape.
        """
        marks = np.zeros((2, len(self._beliefs) + 1))
        for row, counts in zip(marks, (self._positives, self._negatives), strict=True):
            row[1:] = np.floor(counts.cumsum() / counts.sum() * _STEPS_AN_AXIS)
        passes_a_mark = np.diff(marks).max(axis=0) > 0
        starts_a_step = passes_a_mark | np.concatenate([[True], passes_a_mark[:-1]])
        steps = starts_a_step.cumsum() - 1
        positives, negatives = _totals(steps, self._positives), _totals(steps, self._negatives)
        return self._beliefs[starts_a_step], positives, negatives


@dataclass(frozen=True)
class Surprise:
    """How often a state believed below a low bound was true, or above a high one false."""

    bound: float
    is_high: bool
    times_sure: float
    times_surprised: float

    @property
    def share(self) -> float:
        return _ratio(self.times_surprised, self.times_sure)


def _area(positives: Floats, negatives: Floats) -> float:
    """From the counts at each rising belief. A tie counts as half."""
    outranked = negatives.cumsum() - negatives / 2
    return _ratio(float((positives * outranked).sum()), float(positives.sum() * negatives.sum()))


def _totals(groups: Ints, counts: Floats) -> Floats:
    return np.bincount(groups, counts).astype(float)


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan
