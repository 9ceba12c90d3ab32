"""Entropy and mutual information, in a form that keeps tiny effects and drops rounding noise.

The textbook sums add terms of both signs, so a true 0 comes out as ±1e-16 and a true 1e-20 is
lost. Here a change of belief is measured first, and is set to 0 if rounding could have caused it.
Everything after that adds only positive terms.

`noise` is always the relative error that rounding can give a probability; inference supplies it.
"""

import math

import numpy as np

from engine.inference import Ints, starts_of
from engine.model import Floats

BITS_PER_NAT = 1 / math.log(2)
TINY = 1e-300
"""A floor for divisors: whatever it changes is itself far too small to count."""
_JUST_ABOVE_MINUS_ONE = -1 + 2**-53
_SHARE_WORTH_PICKING = 0.7
_WIDEST_TIE = 1e-6
"""Scores that differ by more than this fraction are never taken for equal."""


def denoised_change(actual: Floats, expected: Floats, noise: float) -> Floats:
    """`actual - expected`, but exactly 0 where rounding could explain the difference.

    >>> denoised_change(np.array([0.1 + 0.2, 0.75]), np.array([0.3, 0.5]), 1e-13).tolist()
    [0.0, 0.25]
    """
    change = actual - expected
    is_rounding = np.abs(change) <= noise * expected
    np.putmask(change, is_rounding, 0)
    return change


def divergence_terms(change: Floats, expected: Floats) -> Floats:
    """Terms that sum to the KL divergence, in nats, of p = `expected + change` from `expected`.

    Each term is p log(p / expected) - change. The changes sum to 0, so taking them off leaves the
    sum as it was. It makes every term positive, so that a tiny divergence survives:

    >>> terms = divergence_terms(np.array([1e-10, -1e-10]), np.array([0.5, 0.5]))
    >>> f"{terms.sum():.3g}"
    '2e-20'
    """
    # One array is reused, as this is the inner loop of every ranking.
    relative_change = change / np.maximum(expected, TINY)
    # Where p is 0 the logarithm has to stay finite, so that 0 log 0 comes out as 0.
    np.maximum(relative_change, _JUST_ABOVE_MINUS_ONE, out=relative_change)
    terms = np.log1p(relative_change, out=relative_change)
    terms *= expected + change
    terms -= change
    return terms


def dependence_terms(joints: Floats, if_independent: Floats, noise: float) -> Floats:
    """`divergence_terms` of joints from what they would be if two nodes were independent.

    Where a joint is 0, the term is that other probability itself. In many networks most are, so the
    slow logarithms are taken only of the rest.

    >>> dependence_terms(np.array([0.5, 0, 0, 0.5]), np.full(4, 0.25), 1e-13).round(3).tolist()
    [0.097, 0.25, 0.25, 0.097]
    """
    is_possible = joints > 0
    if np.count_nonzero(is_possible) > _SHARE_WORTH_PICKING * joints.size:
        return divergence_terms(denoised_change(joints, if_independent, noise), if_independent)
    possible, terms = is_possible.ravel().nonzero()[0], if_independent.flatten()
    expected = terms[possible]
    change = denoised_change(joints.take(possible), expected, noise)
    terms[possible] = divergence_terms(change, expected)
    return terms.reshape(joints.shape)


def information_by_context(joints: Floats, noise: float) -> Floats:
    """P(c) I(A; B | c) in bits for each context c, from P(a, b, c).

    Their sum is the conditional mutual information I(A; B | C). `c` may be any number of axes;
    with none, the result is the mutual information I(A; B).

    >>> same, independent = [[0.25, 0], [0, 0.25]], [[0.125, 0.125], [0.125, 0.125]]
    >>> information_by_context(np.dstack([same, independent]), 1e-13).round(9).tolist()
    [0.5, 0.0]
    """
    a_and_context, b_and_context = joints.sum(axis=1), joints.sum(axis=0)
    b_given_context = b_and_context / np.maximum(b_and_context.sum(axis=0), TINY)
    if_independent = a_and_context[:, None] * b_given_context
    terms = dependence_terms(joints, if_independent, noise)
    bits: Floats = np.maximum(terms.sum(axis=(0, 1)), 0) * BITS_PER_NAT
    return bits


def sums_of_others(values: Floats, group_sizes: Ints) -> Floats:
    """For groups of non-negative values laid end to end: the sum of the rest of each one's group.

    Taking a value off its group's total would lose a rest that it dwarfs. So for the one value
    that may dominate a group, the others are added up afresh.

    >>> sums_of_others(np.array([1.0, 1e-30, 2.0, 3.0, 4.0]), np.array([2, 3])).tolist()
    [1e-30, 1.0, 7.0, 6.0, 5.0]
    """
    starts = starts_of(group_sizes)
    totals = np.add.reduceat(values, starts).repeat(group_sizes)
    is_dominant = values > 0.75 * totals
    minor_values = np.where(is_dominant, 0, values)
    minor_totals = np.add.reduceat(minor_values, starts).repeat(group_sizes)
    return np.where(is_dominant, minor_totals, totals - values)


def entropies(beliefs: Floats, sizes: Ints) -> Floats:
    """The entropy in bits of each of several distributions, laid end to end.

    A belief near 1 may have been rounded to 1, so its logarithm is taken from the other beliefs.

    >>> entropies(np.array([0.5, 0.5, 0.25, 0.25, 0.5]), np.array([2, 3])).round(9).tolist()
    [1.0, 1.5]
    """
    others = np.minimum(sums_of_others(beliefs, sizes), 0.5)
    logs = np.where(beliefs > 0.5, np.log1p(-others), np.log(np.maximum(beliefs, TINY)))
    nats = np.abs(np.add.reduceat(beliefs * logs, starts_of(sizes)))
    bits: Floats = nats * BITS_PER_NAT
    return bits


def rounding_error(scores: Floats, top: Floats | float, noise: float) -> Floats:
    """How far rounding can move scores whose scale runs up to `top`.

    A score is about the square of a change of belief, so its error goes with its square root.
    """
    error: Floats = np.minimum(noise * np.sqrt(top) * np.sqrt(scores), _WIDEST_TIE * scores)
    return error


def level_ties(scores: Floats, noise: float) -> Floats:
    """Non-negative scores, or rows of them, with those that differ only by rounding made equal.

    >>> level_ties(np.array([0.1 + 0.2, 0.5, 0.3]), 1e-13).tolist()
    [0.3, 0.5, 0.3]
    """
    order = scores.argsort(axis=-1)
    if scores.ndim == 2:  # as indices into the flattened scores
        order += np.arange(len(scores))[:, None] * scores.shape[1]
    rising = scores.take(order)
    lower, higher, top = rising[..., :-1], rising[..., 1:], rising[..., -1:]
    ties_with_lower = higher - lower <= rounding_error(higher, top, noise)
    # A tied score is wiped out, and the running maximum fills in the first score of its tie.
    higher[ties_with_lower] = 0
    levelled = np.empty(scores.shape)
    levelled.put(order, np.maximum.accumulate(rising, axis=-1))
    return levelled


def share(part: Floats, whole: Floats | float) -> Floats:
    """A fraction of at most 1; NaN where the whole is 0."""
    fraction: Floats = np.minimum(part / np.where(np.greater(whole, 0), whole, np.nan), 1)
    return fraction


def percent(part: Floats, whole: Floats | float) -> Floats:
    return share(part, whole) * 100
