"""What to do now and what that is worth, and the policy for each later decision."""

from collections.abc import Callable

import numpy as np

from dashboard.presentation import charts
from dashboard.presentation.results import decisions
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections import Section, state_label, table_of
from dashboard.presentation.sections.decisions.rules import options_used, policy_in_words
from dashboard.presentation.sections.parameters import numbers_apart
from dashboard.presentation.wording import number, sentences
from engine.model import InputError, counted, listed

TITLE = "What to do"
_NOT_AVAILABLE = (
    "An option is not available if it is ruled out, or can lead to something that the model marks "
    "as impossible."
)
_MOST_IN_WORDS = 8
_MOST_SITUATIONS_LISTED = 5000


def only_option(analysis: Analysis) -> str | None:
    """The best option of the first open decision, unless it depends on something yet to be seen."""
    for name, policy in list(decisions.solution(analysis).policies.items())[:1]:
        used = options_used(policy, decisions.chances(analysis)[name])
        return policy.decision.states[used[0]] if len(used) == 1 else None
    return None


def choice(analysis: Analysis) -> Section:
    solution, network = decisions.solution(analysis), analysis.audit.network
    caveats = sentences(*solution.notes, _unfilled(analysis))
    if not solution.open_decisions:
        return Section(TITLE, _advice(analysis, number), note=caveats)
    name = solution.open_decisions[0]
    labels, worth = list(network.nodes[name].state_labels), solution.options.tolist()
    note = "Each option is taken with the later decisions at their best."
    note = note if len(solution.open_decisions) > 1 else ""
    if only_option(analysis) is None:
        labels = ["(The best policy)", *(f"Always “{label}”" for label in labels)]
        worth = [solution.expected_utility, *worth]
    if np.isnan(worth).any():
        note = sentences(note, _NOT_AVAILABLE)
    shortfalls = solution.expected_utility - np.array(worth)
    shortfalls[shortfalls <= solution.noise] = 0
    figure = charts.bars(
        f"The options at {network.labels[name]}",
        "Expected utility",
        labels,
        np.nan_to_num(worth),
        map(_bar_text, worth, shortfalls, strict=True),
    )
    table = table_of(
        {
            "Option": labels,
            "Expected utility": worth,
            "Less than the best by": shortfalls,
        }
    )
    return Section(TITLE, _advice(analysis, number), (figure,), table, sentences(note, caveats), 0)


def later_policies(analysis: Analysis) -> list[str]:
    """A sentence for each of the next few decisions after the first."""
    later = decisions.solution(analysis).open_decisions[1:]
    lines = [f"{_policy(analysis, name)}." for name in later[:_MOST_IN_WORDS]]
    if others := len(later[_MOST_IN_WORDS:]):
        lines.append(
            f"The table of policies also has the {counted(others, 'decision')} after that."
        )
    return lines


def policies(analysis: Analysis) -> Section:
    """Every situation that can arise when all decisions follow their policies."""
    network, chances = analysis.audit.network, decisions.chances(analysis)
    lines, unlisted = [], 0
    for name, policy in decisions.solution(analysis).policies.items():
        situations = np.argwhere(chances[name] > 0)
        unlisted += len(situations[_MOST_SITUATIONS_LISTED:])
        for states in map(tuple, situations[:_MOST_SITUATIONS_LISTED]):
            known = (
                f"{network.labels[node.name]} = {node.state_labels[state]}"
                for node, state in zip(policy.given, states, strict=True)
            )
            option = policy.decision.state_labels[policy.choices[states]]
            when = ", ".join(known) or "always"
            lines.append((network.labels[name], when, option, 100 * float(chances[name][states])))
    headings = "Decision", "When", "Best option", "Chance of this situation (%)"
    table = table_of(dict(zip(headings, zip(*lines, strict=True), strict=False)))
    note = sentences(
        "Only what changes a choice is named, and only situations that can arise on the best path "
        "are listed. To see another path, enter its first choice as a finding.",
        f"{counted(unlisted, 'more situation')} did not fit." if unlisted else "",
    )
    sentence = sentences(*later_policies(analysis)) or "The best option in each situation."
    return Section("Policies", sentence, table=table, note=note, printed_rows=40)


def plain_advice(analysis: Analysis) -> str:
    """What to do and what it is worth, in round numbers, and the decision after that."""
    return sentences(_advice(analysis, _round), *later_policies(analysis)[:1])


def advice_while_editing(analysis: Analysis) -> str:
    """What to do now, or why that cannot be said. Empty if the network has no utilities."""
    if not analysis.audit.network.utilities:
        return ""
    try:
        return _advice(analysis, number)
    except InputError as error:
        return str(error)


def change_of_advice(old: Analysis, new: Analysis) -> str:
    """What differs in the choices and their worth. Empty unless both versions can be solved."""
    if not (old.audit.network.utilities and new.audit.network.utilities):
        return ""
    try:
        before, after = (decisions.solution(side) for side in (old, new))
    except InputError:
        return ""
    worth = f"The expected utility stays at {number(before.expected_utility)}."
    if abs(after.expected_utility - before.expected_utility) > max(before.noise, after.noise):
        worth = "The expected utility goes from {} to {}.".format(
            *numbers_apart(before.expected_utility, after.expected_utility)
        )
    for name in (each for each in before.open_decisions if each in after.open_decisions):
        if _choices(old, name) != _choices(new, name):
            if name == after.open_decisions[0] and _is_now_a_tie(old, new):
                return f"{_tie(new, 'are now')} {worth}"
            return f"The best choice changes. {_policy(new, name)}. {worth}"
    return sentences("The best choices stay." if before.open_decisions else "", worth)


def _is_now_a_tie(old: Analysis, new: Analysis) -> bool:
    """Whether the option that was best at the first open decision now shares that place."""
    best = _best_options(new)
    return len(best) > 1 and only_option(old) in best


def _choices(analysis: Analysis, name: str) -> set[tuple[frozenset[tuple[str, str]], str]]:
    """A policy by identifiers, in the situations that can arise: each with its option."""
    policy, chances = decisions.solution(analysis).policies[name], decisions.chances(analysis)[name]
    if len(used := options_used(policy, chances)) == 1:
        return {(frozenset(), policy.decision.states[used[0]])}
    return {
        (
            frozenset(
                (node.name, node.states[k]) for node, k in zip(policy.given, states, strict=True)
            ),
            policy.decision.states[policy.choices[states]],
        )
        for states in map(tuple, np.argwhere(chances > 0))
    }


def _advice(analysis: Analysis, written: Callable[[float], str]) -> str:
    solution = decisions.solution(analysis)
    best = solution.expected_utility
    if not solution.open_decisions:
        return f"No decision is left to make. The expected utility is {written(best)}."
    name = solution.open_decisions[0]
    node = analysis.audit.network.nodes[name]
    available = solution.options.dropna().sort_values(ascending=False, kind="stable")
    quoted = {s: f"“{title}”" for s, title in zip(node.states, node.state_labels, strict=True)}
    worth = f"The expected utility is {written(best)}"
    if (chosen := only_option(analysis)) is None:
        if not available.empty:
            blind = f"always choosing {quoted[available.index[0]]}"
            gain = best - available.iloc[0]
            is_gain = gain > solution.noise
            worth += f", which is {written(gain)} more than" if is_gain else ", the same as"
            worth += f" by {blind}"
        return f"{_policy(analysis, name)}. {worth}."
    shortfalls = best - available.drop(chosen)
    if len(_best_options(analysis)) > 1:
        return f"{_tie(analysis, 'are')} {worth}."
    if not shortfalls.empty:
        margin, runner_up = written(shortfalls.iloc[0]), quoted[shortfalls.index[0]]
        worth += f", which is {margin} more than with {runner_up}"
        worth += ", the next best" if len(shortfalls) > 1 else ""
    return f"{_policy(analysis, name)}. {worth}."


def _best_options(analysis: Analysis) -> list[str]:
    """Of the first open decision; none if the best choice depends on something yet to be seen."""
    solution = decisions.solution(analysis)
    if (chosen := only_option(analysis)) is None:
        return []
    shortfalls = solution.expected_utility - solution.options
    return [
        each for each in shortfalls.index if each == chosen or shortfalls[each] <= solution.noise
    ]


def _tie(analysis: Analysis, verb: str) -> str:
    network, name = analysis.audit.network, decisions.solution(analysis).open_decisions[0]
    tied = listed(f"“{state_label(network, name, each)}”" for each in _best_options(analysis))
    return f"At {network.labels[name]}, {tied} {verb} equally good."


def _policy(analysis: Analysis, name: str) -> str:
    network, policy = analysis.audit.network, decisions.solution(analysis).policies[name]
    words = policy_in_words(network, policy, decisions.chances(analysis)[name])
    return f"At {network.labels[name]}, {words}"


def _unfilled(analysis: Analysis) -> str:
    network = analysis.audit.network
    labels = [network.element_labels[n] for n, u in network.utilities.items() if u.is_unfilled]
    return (
        f"Some utilities in {listed(labels)} are not filled in, and count as 0." if labels else ""
    )


def _bar_text(worth: float, shortfall: float) -> str:
    """Among losses the best bar is the shortest, so it is named."""
    if np.isnan(worth):
        return "not available"
    return f"{number(worth)} (best)" if shortfall == 0 else number(worth)


def _round(value: float) -> str:
    return number(float(f"{value:.3g}"))
