import pytest

import engine
from engine import Network
from engine.measures.trust import cross_check
from engine.model import limits
from tests.engine.support import COIN, node, noisy_copy, xor_network


def test_pgmpy_agrees_under_every_kind_of_finding():
    query = node("Q", [[0.2, 0.3, 0.5], [0.6, 0.3, 0.1]], "Z", thresholds=(0, 1, 3, 7))
    more = [noisy_copy("A", "X", 0.2), noisy_copy("B", "Y", 0.1), node("Far", COIN), query]
    network = Network(xor_network(*more, x=[0.3, 0.7]).nodes.values())
    findings = {"A": "s0", "B": {"s0": 8, "s1": 2}, "Q": {"s0": 1, "s2": 1}}
    check = engine.check_with_pgmpy(network, "Q", findings, top=5)
    counts = {"belief": 3, "mutual_information": 5, "variance_reduction": 5}
    assert check.table["quantity"].value_counts().to_dict() == counts
    assert check.table["pgmpy"].gt(0.001).sum() > 8
    assert check.largest_difference < 1e-12
    assert check.agrees


def test_it_agrees_on_huge_values_and_keeps_to_the_chosen_nodes():
    query = node("Q", [0.3, 0.7], values=(1e9 - 1, 1e9 + 1))
    network = Network([query, noisy_copy("Best", "Q", 0.1), noisy_copy("Chosen", "Q", 0.27)])
    check = engine.check_with_pgmpy(network, "Q", nodes=["Chosen"])
    assert set(check.table["node"]) == {"Q", "Chosen"}
    assert check.agrees


@pytest.mark.parametrize("wrong", [None, "belief", "mutual_information", "variance_reduction"])
def test_a_small_error_in_any_quantity_is_a_disagreement(monkeypatch, wrong):
    network = Network([node("Q", COIN, values=(-1e-6, 1e-6)), noisy_copy("F", "Q", 0)])
    theirs = {"belief": COIN, "mutual_information": [1], "variance_reduction": [1e-12]}
    if wrong:
        theirs[wrong] = [value * (1 + 1e-6) for value in theirs[wrong]]
    monkeypatch.setattr(cross_check, "_run_worker", lambda *_: theirs)
    assert engine.check_with_pgmpy(network, "Q").agrees == (wrong is None)


def test_it_stops_at_its_time_limit():
    with pytest.raises(engine.InputError, match=r"did not finish in 0\.01 seconds"):
        engine.check_with_pgmpy(xor_network(), "Z", seconds=0.01)


def test_it_stops_at_its_memory_limit(monkeypatch):
    monkeypatch.setattr(cross_check, "_IMPORT_BYTES", 0)
    monkeypatch.setenv(limits.MEMORY_VARIABLE, "0.002")
    with pytest.raises(engine.InputError, match="needed more than"):
        engine.check_with_pgmpy(xor_network(), "Z")


def test_this_version_of_pgmpy_does_with_the_stand_ins(monkeypatch, tmp_path):
    """Otherwise every report would quietly take two seconds longer."""
    source = cross_check._WORKER.read_text(encoding="utf-8")
    only_quick = source.replace("sys.meta_path.remove(stand_ins)", "raise")
    assert only_quick != source
    (tmp_path / "worker.py").write_text(only_quick, encoding="utf-8")
    monkeypatch.setattr(cross_check, "_WORKER", tmp_path / "worker.py")
    assert engine.check_with_pgmpy(xor_network(), "Z", {"X": {"s0": 1, "s1": 3}}).agrees


def test_pgmpy_is_loaded_in_full_if_it_needs_a_library_that_was_stood_in_for(monkeypatch, tmp_path):
    source = cross_check._WORKER.read_text(encoding="utf-8")
    needed = source.replace("_UNNEEDED = {", '_UNNEEDED = {"networkx",')
    assert needed != source
    (tmp_path / "worker.py").write_text(needed, encoding="utf-8")
    monkeypatch.setattr(cross_check, "_WORKER", tmp_path / "worker.py")
    assert engine.check_with_pgmpy(engine.load("sample_networks/chest_clinic.dne"), "lung").agrees
