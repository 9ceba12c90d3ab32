"""Any one of the ranking's measures, for many variants of a question at once."""

from typing import NamedTuple

import numpy as np

from engine.measures.common.information import percent
from engine.measures.common.reals import known_values, real_variance, why_undefined
from engine.measures.sensitivity.costs import Costs, costs_of
from engine.measures.sensitivity.shifts import Ranked, Shifts
from engine.model import Floats, InputError, nearest_names

_OF_ALL_STATES = (
    "mutual_information",
    "mutual_information_percent",
    "belief_variance",
    "information_per_cost",
)
_OF_VALUES = (
    "variance_reduction",
    "variance_reduction_percent",
    "rms_change_real",
    "min_real",
    "max_real",
)
_OF_ONE_STATE = ("rms_change", "min_belief", "max_belief")


class Scores(NamedTuple):
    """By (..., ranked node). The query's own are not meant to be read."""

    shown: Floats
    strength: Floats
    """Gives the order: higher is first, and 0 is no effect. It is a square, as information is."""


class Scorer:
    """Works out one measure, named as in the tables of `sensitivity`."""

    def __init__(
        self,
        ranked: Ranked,
        today: Shifts,
        measure: str | None,
        state: str | None,
        costs: Costs | None,
    ) -> None:
        """Without a measure, the one that Netica orders by."""
        network = ranked.evidence.network
        self._own, self._node = ranked.own, network.nodes[network.structure.names[ranked.query]]
        self._prices = costs_of(network, ranked.names, costs)
        self._values = known_values(self._node, today.possible_states)
        default = "mutual_information" if self._values is None else "variance_reduction"
        self.measure = measure or default
        if self.measure not in (known := _OF_ALL_STATES + _OF_VALUES + _OF_ONE_STATE):
            raise InputError(
                f"There is no measure '{measure}'. {nearest_names(str(measure), known)}"
            )
        if self.measure in _OF_VALUES and self._values is None:
            raise InputError(why_undefined(self._node, today.possible_states))
        if self.measure in _OF_ONE_STATE and not state:
            raise InputError(f"The measure '{measure}' needs a state of '{self._node.title}'.")
        self._state = self._node.state_index(state) if state else 0

    def scores(self, shifts: Shifts) -> Scores:
        if self.measure in _OF_ONE_STATE:
            return self._of_one_state(shifts)
        if self.measure in _OF_VALUES and self._values is not None:
            return self._of_values(shifts, self._values)
        if self.measure == "belief_variance":
            variance = shifts.belief_variance()
            return Scores(variance, variance)
        bits = shifts.mutual_information()
        if self.measure == "information_per_cost":
            return Scores(bits / self._prices, bits / self._prices)
        if self.measure == "mutual_information_percent":
            return Scores(percent(bits, bits[..., [self._own]]), bits)
        return Scores(bits, bits)

    def without_effect(self, shifts: Shifts) -> Floats:
        """By variant: what is shown for a node that cannot move the query."""
        if self.measure in ("min_belief", "max_belief"):
            return shifts.belief[..., self._state]
        if self.measure in ("min_real", "max_real") and self._values is not None:
            mean: Floats = shifts.belief @ self._values
            return mean
        return np.zeros(shifts.belief.shape[:-1])

    def _of_one_state(self, shifts: Shifts) -> Scores:
        if self.measure == "rms_change":
            rms = shifts.rms_change()[..., self._state, :]
            return Scores(rms, rms**2)
        furthest = shifts.lowest if self.measure == "min_belief" else shifts.highest
        change = furthest(shifts.change[..., [self._state], :])[..., 0, :]
        return Scores(furthest(shifts.after[..., [self._state], :])[..., 0, :], change**2)

    def _of_values(self, shifts: Shifts, values: Floats) -> Scores:
        change, _ = shifts.mean_change(values)
        if self.measure in ("min_real", "max_real"):
            furthest = shifts.lowest if self.measure == "min_real" else shifts.highest
            change = furthest(change)[..., 0, :]
            return Scores((shifts.belief @ values)[..., None] + change, change**2)
        reduction = shifts.variance_reduction(change)
        if self.measure == "variance_reduction_percent":
            variance = real_variance(self._node, shifts.belief, values)
            return Scores(percent(reduction, variance[..., None]), reduction)
        return Scores(
            np.sqrt(reduction) if self.measure == "rms_change_real" else reduction, reduction
        )
