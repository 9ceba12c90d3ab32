import numpy as np
import pytest

import engine
from engine import Network
from engine.measures.parameters import VISIBLE_LEAD, flips
from tests.engine.support import COIN, Enumeration, close, node, noisy_copy, random_case, with_entry


def belief_with(case, name, row, state, value):
    edited = with_entry(case.network, name, row, state, value)
    return Enumeration(edited, case.findings).marginal(case.query)


def beliefs_within(case, reach):
    """The query's beliefs with each entry moved just less than `reach`, either way."""
    for name, each in case.network.nodes.items():
        for (row, index), value in np.ndenumerate(each.rows if len(each.states) > 1 else []):
            for moved in np.clip([value - reach + 1e-5, value + reach - 1e-5], 1e-9, 1 - 1e-9):
                yield belief_with(case, name, row, each.states[index], moved)


@pytest.mark.parametrize("seed", range(20))
def test_flips_flip_and_nothing_smaller_does(seed, monkeypatch):
    monkeypatch.setattr(flips, "_NUMBERS_AT_ONCE", [100_000, 7][seed % 2])
    case = random_case(seed, most_nodes=4, most_states=3)
    changes, leader = (
        engine.smallest_changes(*case.question),
        case.exact.marginal(case.query).argmax(),
    )
    for change in changes.itertuples():
        belief = belief_with(case, change.node, change.row, change.state, change.new_value)
        assert f"s{leader}" != f"s{belief.argmax()}" == change.new_leader
        assert change.belief == close(belief[leader]) == close(belief.max(), 1e-6)
    reach = abs(changes["change"][0]) if len(changes) else 2
    assert {belief.argmax() for belief in beliefs_within(case, reach)} == {leader}


@pytest.mark.parametrize("seed", range(20))
def test_targets_are_reached_and_by_nothing_smaller(seed):
    case = random_case(seed, most_nodes=4, most_states=3)
    changes = engine.smallest_changes(*case.question, state="s0", target=0.4)
    for change in changes.itertuples():
        belief = belief_with(case, change.node, change.row, change.state, change.new_value)
        assert (belief[0], change.belief) == close((0.4, 0.4))
    reach = abs(changes["change"][0]) if len(changes) else 2
    assert len({belief[0] > 0.4 for belief in beliefs_within(case, reach)}) == 1


def test_a_two_state_row_is_listed_once_and_the_ends_can_be_reached():
    network = Network([node("Q", [0.3, 0.7])])
    for target in (0, 0.6, 1):
        changes = engine.smallest_changes(network, "Q", state="s0", target=target)
        assert changes["new_value"].tolist() == close([target])
    assert engine.smallest_changes(network, "Q", {"Q": "s0"}).empty
    with pytest.raises(engine.InputError, match="between 0 and 1"):
        engine.smallest_changes(network, "Q", target=60)


def test_ties_and_tiny_entries_really_flip():
    tied = Network([node("Q", COIN)]), {}
    rare = Network([node("Q", [1 - 2e-12, 2e-12]), noisy_copy("F", "Q", 1e-12)]), {"F": "s1"}
    for network, findings in (tied, rare):
        changes = engine.smallest_changes(network, "Q", findings)
        assert len(changes)
        for change in changes.itertuples():
            edited = with_entry(network, change.node, change.row, change.state, change.new_value)
            assert engine.beliefs(edited, findings)["Q"][change.new_leader] > 0.5


@pytest.mark.parametrize("seed", range(12))
def test_a_flip_gives_the_lead_that_was_asked_for_over_every_other_state(seed):
    rng = np.random.default_rng(seed)
    network = Network(
        [node("A", rng.dirichlet([3] * 2)), node("Q", rng.dirichlet([9] * 4, 2), "A")]
    )
    changes = engine.smallest_changes(network, "Q", lead=0.05, top=99)
    assert len(changes) > 3
    for change in changes.itertuples():
        edited = with_entry(network, change.node, change.row, change.state, change.new_value)
        beliefs = engine.beliefs(edited)["Q"].sort_values(ascending=False)
        assert beliefs.index[0] == change.new_leader
        assert beliefs.iloc[0] - beliefs.iloc[1] == close(0.05, 1e-6)


def test_after_a_visible_flip_the_way_back_is_a_real_change():
    network = Network([node("Q", [0.7, 0.3])])
    for expected in (0.499, 0.501):
        change = engine.smallest_changes(network, "Q", lead=VISIBLE_LEAD).iloc[0]
        assert change["new_value"] == close(expected, 1e-6)
        network = with_entry(network, "Q", 0, change["state"], change["new_value"])


def test_a_bare_flip_is_listed_where_no_clear_one_exists():
    network = Network([node("Q", [0.7, 0.3]), noisy_copy("Far", "Q", 0.1)])
    two_steps_away = Network([node("A", COIN), node("Q", [[0.9, 0.1], [0.9, 0.1]], "A")])
    assert engine.smallest_changes(network, "Q", lead=0.5)["belief"].tolist() == close([0.25], 1e-6)
    changes = engine.smallest_changes(two_steps_away, "Q", lead=0.5)
    assert changes["belief"].tolist() == close([0.5, 0.5], 1e-6)


@pytest.mark.parametrize("tiny", [1e-9, 1e-14, 1e-18, 1e-100])
@pytest.mark.parametrize("order", [[0, 1], [1, 0], [2, 0, 1], [0, 2, 1]])
def test_targets_are_met_however_tiny_the_entries(tiny, order):
    row = np.array([tiny, 1 - tiny, 0])[order]
    alarm = np.array([[0.9, 0.1], [tiny, 1 - tiny], [tiny, 1 - tiny]])[order, ::-1]
    network = Network([node("Q", row), node("Alarm", alarm, "Q")])
    rare, findings = f"s{order.index(0)}", {"Alarm": "s1"}
    changes = engine.smallest_changes(network, "Q", findings, rare, target=0.8)
    assert (changes["change"].abs() < 10 * tiny).sum() >= 2
    for change in changes.itertuples():
        edited = with_entry(network, change.node, change.row, change.state, change.new_value)
        assert engine.beliefs(edited, findings)["Q"][rare] == close(0.8, 1e-6)


def test_a_target_that_is_met_already_needs_no_change():
    network = Network([node("A", [0.1, 0.9]), noisy_copy("Q", "A", 0.3)])
    changes = engine.smallest_changes(network, "Q", state="s0", target=0.34)
    assert changes["change"].tolist() == [0, 0, 0]
