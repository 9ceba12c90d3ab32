import numpy as np
import pytest

import engine
from engine import Network
from engine.inference.execution.arithmetic import LOGARITHMIC
from engine.inference.planning import program
from tests.engine.support import close, node, noisy_copy


@pytest.fixture(params=["stacks", "products"], autouse=True)
def operations(request, monkeypatch):
    if request.param == "products":
        monkeypatch.setattr(program, "_SMALL_TERMS", 0)


def symptoms(count, error):
    signs = [noisy_copy(f"S{i}", "Cause", error) for i in range(count)]
    return Network([node("Cause", [0.3, 0.7]), noisy_copy("Test", "Cause", 0), *signs])


def test_findings_that_pull_both_ways_past_the_range_of_floats():
    findings = {f"S{i}": f"s{i // 50}" for i in range(100)}
    network = symptoms(100, 1e-9)
    assert engine.beliefs(network, findings)["Cause"].tolist() == close([0.3, 0.7])
    report = engine.findings_report(network, "Cause", findings)
    assert report.log10_probability == close(-450, 1e-6)


def test_a_state_too_unlikely_for_a_float_still_counts_as_possible():
    network, findings = symptoms(50, 1e-9), {f"S{i}": "s0" for i in range(50)}
    row = engine.sensitivity(network, "Cause", findings).by_state.loc[("Test", "s1")]
    assert (row["belief"], row["max_belief"], row["max_at"]) == (0, 1, 1)
    assert engine.beliefs(network, {**findings, "Test": "s1"})["Cause"].tolist() == [0, 1]


def test_a_true_zero_is_told_from_underflow():
    findings = {f"S{i}": "s0" for i in range(50)} | {"Test": "s1", "Cause": "s0"}
    with pytest.raises(engine.ImpossibleFindingsError) as refusal:
        engine.beliefs(symptoms(50, 1e-9), findings)
    assert set(refusal.value.nodes) == {"Test", "Cause"}


def test_tiny_table_entries_and_likelihoods_of_any_scale():
    network = symptoms(2, 1e-200)
    findings = {"S0": "s0", "S1": "s0", "Test": {"s0": 1e-200, "s1": 1e200}}
    assert engine.beliefs(network, findings)["Cause"].tolist() == close([0.3, 0.7])


def test_likelihoods_that_underflow_only_together_while_the_tables_are_tame():
    towards = [{"s0": 1, "s1": 1e-140}, {"s0": 1e-140, "s1": 1}]
    findings = {f"S{i}": towards[i // 3] for i in range(6)}
    assert engine.beliefs(symptoms(6, 0), findings)["Cause"].tolist() == close([0.3, 0.7])


@pytest.mark.parametrize("spread", [10, 5000])
def test_the_product_of_matrices_of_logarithms(spread):
    rng = np.random.default_rng(0)
    left, right = -spread * rng.random((1, 3, 6)), -spread * rng.random((2, 6, 4))
    left[0, 0] = right[1, 2] = -np.inf
    expected = np.logaddexp.reduce(left[..., None] + right[:, None], axis=2)
    with np.errstate(divide="ignore"):
        assert LOGARITHMIC.matmul(left, right) == close(expected)
