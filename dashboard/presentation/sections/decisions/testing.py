"""Whether a test that the model already holds is worth its price."""

import pandas as pd

from dashboard.presentation.results import decisions
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections import Section, node_labels, state_label, table_of
from dashboard.presentation.wording import number, sentences
from engine.measures.decisions import WorthOfTesting
from engine.model import listed

TITLE = "Is the test worth its price?"


def price_of_test(analysis: Analysis, worth: WorthOfTesting) -> list[Section]:
    """One section, or none if the first open decision brings nothing to light."""
    if worth.options.empty:
        return []
    network, solution = analysis.audit.network, decisions.solution(analysis)
    test, options = solution.open_decisions[0], worth.options
    at, results = network.labels[test], listed(node_labels(network, worth.results))
    labels = {option: state_label(network, test, option) for option in options.index}
    telling = options[options["gain"] > 0]
    if telling.empty:
        sentence = f"Whatever is chosen at {at}, seeing {results} changes no choice."
        return [Section(TITLE, sentence)]
    best, blind = str(telling["expected_utility"].idxmax()), options.drop(telling.index)
    sentence = (
        f"With “{labels[best]}” at {at}, seeing {results} is worth {number(telling['gain'][best])}."
    )
    columns = {"Option": labels.values(), "Worth of seeing the result": options["gain"]}
    expected = {"Expected utility": options["expected_utility"]}
    if blind.empty:
        return [Section(TITLE, sentence, table=table_of(columns | expected))]

    rival = str(blind["expected_utility"].idxmax())
    margins = _denoised(options["expected_utility"] - options["expected_utility"][rival], analysis)
    prices = _denoised(options["gain"] - margins, analysis)
    losers = [f"“{labels[each]}”" for each in telling.index if margins[each] < 0 <= margins[best]]
    sentence = sentences(
        sentence,
        _verdict(prices[best], margins[best], labels[rival]),
        f"It would not pay to choose {listed(losers)}." if losers else "",
    )
    table = table_of(columns | {"Price": prices, "Gain after its price": margins} | expected)
    note = (
        f"An option's price is what it would lose against “{labels[rival]}” if its result were "
        "ignored. It comes from the model's own utilities, in which a cost is a negative number."
    )
    return [Section(TITLE, sentence, table=table, note=note)]


def utility_with_price(analysis: Analysis) -> str | None:
    """Of the utilities that depend on the first open decision, that with the fewest parents."""
    test, utilities = (
        decisions.solution(analysis).open_decisions[0],
        analysis.audit.network.utilities,
    )
    priced = [name for name, utility in utilities.items() if test in utility.parents]
    return min(priced, key=lambda name: len(utilities[name].parents), default=None)


def _denoised(differences: "pd.Series[float]", analysis: Analysis) -> "pd.Series[float]":
    return differences.mask(differences.abs() <= decisions.solution(analysis).noise, 0.0)


def _verdict(price: float, margin: float, rival: str) -> str:
    if price < 0:
        return (
            f"It is {number(margin)} better than “{rival}”, but {number(-price)} of that does not "
            "come from this result: the option has some other benefit, or its cost was given as a "
            "positive number."
        )
    priced = f"at its price of {number(price)}"
    if margin == 0:
        return f"It breaks even: {priced}, it is exactly as good as “{rival}”."
    if margin > 0:
        return f"It pays: {priced}, it is {number(margin)} better than “{rival}”."
    return f"It does not pay: {priced}, it is {number(-margin)} worse than “{rival}”."
