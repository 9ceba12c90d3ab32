"""Score learning fairly: predict each case with tables that were learnt without it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from engine.inference import Progress, Reporter
from engine.measures.cases.learning import learn_tables
from engine.measures.cases.prediction import case_beliefs, checked_names
from engine.measures.cases.validation import Validation, validation_of, with_outcomes
from engine.measures.common.arguments import whole_number
from engine.model import Floats, InputError, Network
from engine.sheets import CaseSource

_MOST_DEALT = 5e8
"""NumPy deals fewer than 10⁹ items, so more cases than this are dealt in bundles."""


def cross_validate(
    network: Network,
    cases: CaseSource,
    query: str,
    ignore: Iterable[str] = (),
    folds: int = 5,
    nodes: Iterable[str] | None = None,
    prior_weight: float | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    afterwards: Callable[[Network], Network] | None = None,
) -> Validation:
    """Deal the cases into folds, and predict each fold after learning from all the others.

    Parameters
    ----------
    network : the model as it was before it learnt from any of these cases.
    cases, query : as for `validate`. A row that stands for several cases is dealt case by case.
    ignore : columns that are hidden when predicting. Learning still uses them.
    folds : how many.
    nodes, prior_weight : as for `learn`.
    seed : for the dealing, the learning and the bootstrap.
    progress : called with the fraction done. It may raise to stop the job.
    afterwards : changes that were made after learning, to be made to each fold's network too.

    Returns
    -------
    The same as `validate`, over all the folds together.

    Examples
    --------
    >>> from engine.inference import GARDEN
    >>> from engine.measures.cases.example import DAYS
    >>> cross_validate(GARDEN, DAYS, "Slugs", folds=10).scored_cases
    10.0
    """
    folds = whole_number(folds, "The number of folds", least=2)
    seed, hidden = whole_number(seed, "The seed"), checked_names(network, ignore)
    learnt_nodes = None if nodes is None else checked_names(network, nodes)
    known, reporter = with_outcomes(network, cases, query), Reporter(progress)
    positions, beliefs, counts = [], [], []
    held_out = _dealt(known.counts, folds, np.random.default_rng(seed))
    for fold, fold_counts in enumerate(held_out):
        others = replace(known, counts=np.maximum(known.counts - fold_counts, 0))
        # Rows that stand for no case are in no fold, and are predicted with the first.
        rows = np.flatnonzero((fold_counts > 0) | ((known.counts == 0) & (fold == 0)))
        with reporter.part(fold / folds, (fold + 0.8) / folds):
            learnt = learn_tables(
                network, others, learnt_nodes, prior_weight, seed=seed, progress=reporter.advance
            ).network
        if afterwards:
            learnt = afterwards(learnt)
        with reporter.part((fold + 0.8) / folds, (fold + 1) / folds):
            beliefs.append(case_beliefs(learnt, known.take(rows).without(hidden), query, reporter))
        positions.append(rows)
        counts.append(fold_counts[rows])
    return validation_of(
        network.nodes[query],
        known,
        np.concatenate(positions),
        np.concatenate(beliefs),
        np.concatenate(counts),
        seed,
    )


def _dealt(counts: Floats, folds: int, random: np.random.Generator) -> Iterator[Floats]:
    """For each fold, how much of each row's count it gets, as if the cases were shuffled."""
    bundle = max(1, counts.sum() / _MOST_DEALT)
    items = np.ceil(counts / bundle).astype(np.int64)
    if items.sum() < folds:
        raise InputError(f"There are too few cases to deal into {folds} folds.")
    left = items.copy()
    for folds_left in range(folds, 0, -1):
        taken = random.multivariate_hypergeometric(left, int(left.sum()) // folds_left)
        left -= taken
        yield counts * taken / np.maximum(items, 1)
