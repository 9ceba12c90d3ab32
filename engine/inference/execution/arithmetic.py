"""The number systems that a sweep can run in: plain floats, their logarithms, and maxima.

No number in a sweep exceeds 1. While every positive one stays above `SAFE`, no product of two
can underflow, so a zero is a true zero. Plain arithmetic checks that on the values themselves,
because BLAS threads do not report floating-point flags.
"""

import math
from collections.abc import Callable
from contextlib import nullcontext

import numpy as np

from engine.inference.execution.blas import one_blas_thread
from engine.model import Floats

SAFE = 1e-150
_LOG_SAFE = math.log(SAFE)
_TERMS_AT_ONCE = 2**18


class UnderflowError(ArithmeticError):
    """A number is too small for plain arithmetic to be trusted."""


class Arithmetic:
    """Sums and products of floats of any sign and size, with no check for underflow."""

    zero, one = 0.0, 1.0
    multiply: np.ufunc = np.multiply
    add: np.ufunc = np.add

    def from_plain(self, values: Floats) -> Floats:
        return values

    def from_logs(self, logs: Floats) -> Floats:
        if _any_between(logs, -np.inf, _LOG_SAFE):
            raise UnderflowError
        return np.exp(logs)

    def to_logs(self, values: Floats) -> Floats:
        """In place. NumPy's log is several times slower at 0, so the zeros go round it."""
        is_zero = values == 0
        np.log(np.maximum(values, SAFE, out=values), out=values)
        np.putmask(values, is_zero, -np.inf)
        return values

    def check(self, values: Floats) -> None:
        """Raise UnderflowError if a further product of these values could not be trusted."""

    def matmul(self, left: Floats, right: Floats) -> Floats:
        product: Floats = left @ right
        return product

    def shares(self, parts: Floats, totals: Floats) -> Floats:
        """Parts over their totals, as plain numbers; 0 where the total is 0."""
        return parts / np.where(totals == 0, 1, totals)


class Plain(Arithmetic):
    """Probabilities as they are, for as long as that is safe."""

    def check(self, values: Floats) -> None:
        if _any_between(values, 0, SAFE):
            raise UnderflowError


class Logarithmic(Arithmetic):
    """Probabilities as natural logarithms: slower, but they never underflow."""

    zero, one = -np.inf, 0.0
    multiply: np.ufunc = np.add
    add: np.ufunc = np.logaddexp

    def from_plain(self, values: Floats) -> Floats:
        return np.log(values)

    def from_logs(self, logs: Floats) -> Floats:
        return logs

    def to_logs(self, values: Floats) -> Floats:
        return values

    def matmul(self, left: Floats, right: Floats) -> Floats:
        left_top, right_top = _finite_max(left, -1), _finite_max(right, -2)
        try:  # BLAS still serves unless one row or column is itself lopsided
            product: Floats = PLAIN.from_logs(left - left_top) @ PLAIN.from_logs(right - right_top)
        except UnderflowError:
            return _log_matmul_by_terms(left, right)
        np.log(product, out=product)
        product += left_top
        product += right_top
        return product

    def shares(self, parts: Floats, totals: Floats) -> Floats:
        shares: Floats = np.exp(parts - np.where(totals == -np.inf, 0, totals))
        return shares


class Maximising(Logarithmic):
    """Logarithms, with the largest term in place of the sum."""

    add = np.maximum

    def matmul(self, left: Floats, right: Floats) -> Floats:
        largest: Floats = left[..., :1] + right[..., :1, :]
        terms = np.empty_like(largest)
        for term in range(1, left.shape[-1]):
            np.add(left[..., term, None], right[..., term, None, :], out=terms)
            np.maximum(largest, terms, out=largest)
        return largest


UNCHECKED, PLAIN, LOGARITHMIC, MAXIMISING = Arithmetic(), Plain(), Logarithmic(), Maximising()


def in_safe_arithmetic[Outcome](
    attempt: Callable[[Arithmetic], Outcome], needs_blas: bool, least: float = 0.0
) -> Outcome:
    """Try a sweep in plain numbers, and again in logarithms if those are too small.

    No positive number in it is below `least`, which spares the checks if it is safe itself.
    """
    threads = one_blas_thread if needs_blas else nullcontext()
    with threads, np.errstate(divide="ignore", under="ignore"):
        try:
            return attempt(UNCHECKED if least >= SAFE else PLAIN)
        except UnderflowError:
            pass  # leave the handler first, so that the failed sweep's memory is freed
        return attempt(LOGARITHMIC)


def normalised(logs: Floats, axis: int) -> Floats:
    """Logarithms as probabilities that sum to 1 along an axis; all 0 where none is possible.

    >>> normalised(np.array([-1000.0, -1000.0, -np.inf]), axis=0).tolist()
    [0.5, 0.5, 0.0]
    """
    values = np.exp(logs - _finite_max(logs, axis))
    values /= np.maximum(values.sum(axis, keepdims=True), 1)
    return values


def _any_between(values: Floats, least: float, limit: float) -> bool:
    """Whether any value is above `least`, the lowest possible, and below `limit`."""
    low = np.count_nonzero(values < limit)
    return bool(low and low > np.count_nonzero(values == least))


def _finite_max(logs: Floats, axis: int) -> Floats:
    top: Floats = logs.max(axis, keepdims=True, initial=-1e300)
    return top


def _log_matmul_by_terms(left: Floats, right: Floats) -> Floats:
    shape = np.broadcast_shapes(left[..., :1].shape, right[..., :1, :].shape)
    total = np.full(shape, -np.inf)
    width = max(1, _TERMS_AT_ONCE // total.size)
    for start in range(0, left.shape[-1], width):
        part = slice(start, start + width)
        terms = left[..., part, None] + right[..., None, part, :]
        np.logaddexp(total, np.logaddexp.reduce(terms, axis=-2), out=total)
    return total
