"""Test a model against cases whose outcome is known."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from engine.inference import Ints, Progress, Reporter
from engine.measures.cases.detection import Detection, Rates, Surprise
from engine.measures.cases.prediction import case_beliefs, checked_names
from engine.measures.cases.real_values import ValueErrors, value_errors
from engine.measures.cases.scores import (
    Interval,
    Losses,
    Scored,
    likeliest,
    losses_of,
    score_intervals,
    scores_of,
)
from engine.measures.common.arguments import whole_number
from engine.measures.common.frames import state_index, text_index
from engine.model import Floats, InputError, Network, Node
from engine.sheets import MISSING, CaseColumn, Cases, CaseSource, encode_cases


@dataclass(frozen=True, eq=False)
class Validation:
    """How well a model predicts one node. Each part is worked out when it is first asked for.

    A position counts the rows of the case table from 0.
    """

    node: Node
    """The query."""
    beliefs: pd.DataFrame
    """A row for each case and a column for each state, as `predict` gives them."""
    counts: Floats
    """By position: how many cases the row stands for."""
    _outcomes: CaseColumn
    _scored: Scored
    _seed: int

    @property
    def truth(self) -> Ints:
        """By position: the index of the true state, or -1 if it is missing or uncertain."""
        return self._outcomes.states.astype(np.intp)

    @cached_property
    def predicted(self) -> Ints:
        """By position: the index of the likeliest state, or -1 if the case is impossible."""
        states = likeliest(self.beliefs.to_numpy())
        states[self.impossible] = MISSING
        return states

    @cached_property
    def impossible(self) -> Ints:
        """The positions of the cases whose findings have probability 0. They are not scored."""
        return np.flatnonzero(np.isnan(self.beliefs.to_numpy()[:, 0]))

    @cached_property
    def unscored(self) -> Ints:
        """The positions of the cases that are predicted, but whose outcome is not known."""
        return np.setdiff1d(np.flatnonzero(self.truth == MISSING), self.impossible)

    @property
    def scored_cases(self) -> float:
        """How many cases the scores rest on."""
        return float(self._scored.counts.sum())

    @cached_property
    def scores(self) -> dict[str, float]:
        """`error_rate`, `kappa`, `log_loss`, `quadratic_loss` and `spherical_payoff`."""
        return scores_of(self._losses, self._scored.counts)

    @cached_property
    def intervals(self) -> dict[str, Interval]:
        """The 95% bootstrap interval of each score."""
        return score_intervals(self._losses, self._scored.counts, self._seed)

    @cached_property
    def frequencies(self) -> "pd.Series[float]":
        """Each state's share of the scored cases."""
        return self.confusion.sum(axis=1).rename_axis("state") / self.scored_cases

    @cached_property
    def yardstick(self) -> dict[str, float]:
        """The scores of always predicting `frequencies`, and so always the commonest state."""
        shares = np.array(self.frequencies.fillna(0), np.float64)
        present = np.flatnonzero(shares)
        beliefs = np.broadcast_to(shares, (len(present), len(shares)))
        return scores_of(losses_of(present, beliefs), shares[present])

    @cached_property
    def confusion(self) -> pd.DataFrame:
        """Counts of cases. The rows are the true states, and the columns the predicted ones."""
        states, size = self.node.states, len(self.node.states)
        cells = self._losses.truth * size + self._losses.predicted
        counts = np.bincount(cells, self._scored.counts, size * size).reshape(size, size)
        return pd.DataFrame(
            counts, text_index(states, "true"), text_index(states, "predicted"), dtype=float
        )

    @cached_property
    def by_state(self) -> pd.DataFrame:
        """Each state against the rest: its `cases`, `auc`, and the rates of the predictions."""
        confusion, rows = self.confusion.to_numpy(), []
        for index, state in enumerate(self.node.states):
            is_other = np.arange(len(confusion)) != index
            rates = Rates(
                true_positives=confusion[index, index],
                false_positives=confusion[is_other, index].sum(),
                false_negatives=confusion[index, is_other].sum(),
                true_negatives=confusion[is_other][:, is_other].sum(),
            )
            cases = confusion[index].sum()
            rows.append({"cases": cases, "auc": self.detection(state).auc} | rates.by_name())
        return pd.DataFrame(rows, state_index(self.node).view())

    def detection(self, state: str) -> Detection:
        """The ROC curve, thresholds, calibration and surprises of one state."""
        if state not in self._detections:
            index = self.node.state_index(state)
            self._detections[state] = Detection(self._scored, index, self._seed)
        return self._detections[state]

    @cached_property
    def times_surprised(self) -> tuple[Surprise, ...]:
        """For beliefs below 1% and 10%, and above 90% and 99%, over all the states."""
        by_state = [self.detection(state).surprises() for state in self.node.states]
        return tuple(
            replace(
                alike[0],
                times_sure=sum(each.times_sure for each in alike),
                times_surprised=sum(each.times_surprised for each in alike),
            )
            for alike in zip(*by_state, strict=True)
        )

    @cached_property
    def value_errors(self) -> ValueErrors:
        """The predicted mean against the actual value, where the query's states have values."""
        return value_errors(self.node, self._scored, self._outcomes.values)

    def worst(self, count: int = 10) -> Ints:
        """The positions of the scored cases with the least belief in their true state."""
        positions = np.unique(self._scored.positions)
        in_truth = self.beliefs.to_numpy()[positions, self.truth[positions]]
        worst: Ints = positions[in_truth.argsort(kind="stable")[:count]]
        return worst

    @cached_property
    def _losses(self) -> Losses:
        return losses_of(self._scored.truth, self._scored.beliefs)

    @cached_property
    def _detections(self) -> dict[str, Detection]:
        return {}


def validate(
    network: Network,
    cases: CaseSource,
    query: str,
    ignore: Iterable[str] = (),
    seed: int = 0,
    progress: Progress | None = None,
) -> Validation:
    """Predict the query in each case, and score the predictions against its true states.

    Parameters
    ----------
    network : the model.
    cases : a path, or a DataFrame with a column for each node. `NumCases` weighs a row.
    query : the node to predict. The cases must have a column for it.
    ignore : nodes whose columns would not be known in practice.
    seed : for the bootstrap.
    progress : called with the fraction done. It may raise to stop the job.

    Returns
    -------
    The scores, with their intervals and yardstick, the confusion table, and more.

    Examples
    --------
    >>> from engine.inference import GARDEN
    >>> from engine.measures.cases.example import DAYS
    >>> result = validate(GARDEN, DAYS, "Slugs")
    >>> result.scores["error_rate"], result.yardstick["error_rate"]
    (0.2, 0.4)
    >>> result.confusion.to_numpy().tolist()
    [[3.0, 1.0], [1.0, 5.0]]
    """
    seed = whole_number(seed, "The seed")
    known = with_outcomes(network, cases, query, skip=checked_names(network, ignore))
    beliefs = case_beliefs(network, known, query, Reporter(progress))
    return validation_of(
        network.nodes[query], known, np.arange(len(known)), beliefs, known.counts, seed
    )


def with_outcomes(
    network: Network, cases: CaseSource, query: str, skip: Iterable[str] = ()
) -> Cases:
    """The cases as numbers, once they are known to have a column for the query."""
    node = network.node(query)
    known = encode_cases(network, cases, skip=set(skip) - {query})
    if query not in known.columns:
        raise InputError(
            f"The cases have no column for '{node.title}', so there is nothing to hold the "
            "predictions against. Add one, or choose another query."
        )
    return known


def validation_of(
    node: Node, cases: Cases, positions: Ints, beliefs: Floats, counts: Floats, seed: int
) -> Validation:
    """From predictions for the cases at `positions`. A row with several shows their mean."""
    outcomes = cases.columns[node.name]
    truth = outcomes.states[positions].astype(np.intp)
    is_possible = ~np.isnan(beliefs[:, 0])
    is_scored = is_possible & (truth != MISSING) & (counts > 0)
    scored = Scored(positions[is_scored], truth[is_scored], beliefs[is_scored], counts[is_scored])

    weights = np.where(counts > 0, counts, 1)[is_possible]
    rows = positions[is_possible]
    totals = np.bincount(rows, weights, len(cases))
    shares = weights / totals[rows]
    by_state = [np.bincount(rows, each * shares, len(cases)) for each in beliefs[is_possible].T]
    means = np.where(totals > 0, by_state, np.nan).T
    table = pd.DataFrame(means, cases.index, state_index(node).view())
    return Validation(node, table, cases.counts, outcomes, scored, seed)
