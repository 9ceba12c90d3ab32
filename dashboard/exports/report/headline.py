"""The one figure that the report's first page follows, in round numbers."""

import math
from dataclasses import dataclass

import engine
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.ranking import state_or_mean
from dashboard.presentation.results.scenarios import beliefs_in, without_findings
from dashboard.presentation.sections import outcome_label
from dashboard.presentation.wording import number
from engine.audit import Outcome

_MOST_FIGURES = 3


@dataclass(frozen=True)
class Headline:
    """The chance of one state of a node or, without a state, the node's expected value."""

    node: str
    state: str

    def name(self, analysis: Analysis) -> str:
        """To follow "the", as in "chance of Cirrhosis = present"."""
        network = analysis.audit.network
        if self.state:
            return f"chance of {outcome_label(network, Outcome(self.node, self.state))}"
        return f"expected value of {network.labels[self.node]}"

    def value(self, analysis: Analysis) -> float:
        beliefs = beliefs_in(analysis, self.node)
        if self.state:
            return float(beliefs[self.state])
        return engine.real_moments(analysis.audit.network.nodes[self.node], beliefs.to_numpy())[0]

    def in_words(self, value: float) -> str:
        return round_chance(value) if self.state else round_value(value)

    def now_and_before(self, analysis: Analysis) -> str:
        now, before = self.value(analysis), self.value(without_findings(analysis))
        if self.in_words(now) == self.in_words(before) or math.isnan(before):
            return self.in_words(now)
        direction = "up" if now > before else "down"
        return f"{self.in_words(now)}, {direction} from {self.in_words(before)} with nothing known"


def headlines(analysis: Analysis) -> list[Headline]:
    """The query's first, then those of the outcomes watched."""
    own = [Headline(analysis.audit.query, state_or_mean(analysis))]
    if analysis.query.thresholds is None:  # named states' values may be mere codes: no lead figure
        chance = Headline(analysis.audit.query, analysis.state())
        own = [chance] if len(analysis.query.states) == 2 else [chance, *own]
    watched = (Headline(each.node, each.state) for each in analysis.audit.settings.watched)
    return list(dict.fromkeys([*own, *watched]))[:_MOST_FIGURES]


def round_chance(probability: float) -> str:
    """In whole percent, but never "0%" or "100%" for what is not certain."""
    if 0 < probability < 0.01:
        return "under 1%"
    if 0.99 < probability < 1 - 1e-12:
        return "over 99%"
    return f"{math.floor(round(100 * probability, 9) + 0.5)}%"  # noise must not decide a half


def round_value(value: float) -> str:
    """Three significant digits."""
    return number(float(f"{value:.3g}"))
