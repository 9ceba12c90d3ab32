"""The other process of the check with pgmpy. To stay independent, it imports nothing of ours."""

import faulthandler
import gc
import json
import os
import pickle
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, Self

import numpy as np

_UNNEEDED = {
    "huggingface_hub",
    "joblib",
    "pandas",
    "pyro",
    "scipy",
    "skbase",
    "sklearn",
    "statsmodels",
    "tqdm",
}
"""pgmpy imports these for learning, its data sets and its progress bars, and to look for
PyTorch. That is most of the check's time."""


class _Nothing:
    """It can be called and inherited from. It computes nothing, and answers no to any question."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __call__(self, *_: object, **__: object) -> Self:
        return self

    def __getattr__(self, _: str) -> Self:
        return self

    def __bool__(self) -> bool:
        return False


class _StandIns(MetaPathFinder, Loader):
    """Gives empty modules for the unneeded libraries. pgmpy itself is loaded as it is."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_unneeded = name.partition(".")[0] in _UNNEEDED
        return ModuleSpec(name, self, is_package=True) if is_unneeded else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = lambda name: type(name, (_Nothing,), {})


def answer(job: dict[str, Any]) -> dict[str, list[float]]:
    from pgmpy.inference import VariableElimination

    families = list(zip(job["parents"], job["tables"], strict=True))
    evidence = {}
    for node, weights in job["weights"].items():
        if np.count_nonzero(weights) == 1 and node != job["query"]:
            evidence[f"n{node}"] = int(weights.argmax())
        else:  # Pearl's virtual evidence: an observed child
            evidence[f"n{len(families)}"] = 0
            scaled = weights / weights.max()
            families.append(((node,), np.column_stack([scaled, 1 - scaled])))
    inference = VariableElimination(_model(families))

    def joint(*nodes: int) -> Any:
        names = [f"n{node}" for node in nodes]
        factor = inference.query(names, evidence, show_progress=False)
        return factor.values.transpose([factor.variables.index(name) for name in names])

    information, reduction = [], []
    for node in job["nodes"]:
        pair = joint(job["query"], node)
        pair = pair[:, pair.sum(0) != 0]
        information.append(_entropy(pair.sum(0)) + _entropy(pair.sum(1)) - _entropy(pair))
        if (values := job["values"]) is not None:
            means = values @ pair / pair.sum(0)
            reduction.append(float(pair.sum(0) @ (means - values @ pair.sum(1)) ** 2))
    return {
        "belief": joint(job["query"]).tolist(),
        "mutual_information": information,
        "variance_reduction": reduction,
    }


def _model(families: list[Any]) -> Any:
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.models import DiscreteBayesianNetwork

    model = DiscreteBayesianNetwork()
    for node, (parents, table) in enumerate(families):
        names = [f"n{parent}" for parent in parents]
        *parent_sizes, size = table.shape
        model.add_node(f"n{node}")
        model.add_edges_from((name, f"n{node}") for name in names)
        model.add_cpds(TabularCPD(f"n{node}", size, table.reshape(-1, size).T, names, parent_sizes))
    return model


def _entropy(probabilities: Any) -> float:
    present = probabilities[probabilities != 0]
    return float(-present @ np.log2(present))


def _quick_answer(job: dict[str, Any]) -> dict[str, list[float]]:
    """With the stand-ins. A version of pgmpy that cannot do with them is loaded again in full."""
    stand_ins, loaded = _StandIns(), set(sys.modules)
    sys.meta_path.insert(0, stand_ins)
    try:
        return answer(job)
    except AttributeError, ImportError, TypeError:
        sys.meta_path.remove(stand_ins)
        for name in sys.modules.keys() - loaded:
            if name.partition(".")[0] in {"pgmpy", *_UNNEEDED}:
                del sys.modules[name]
        return answer(job)


if __name__ == "__main__":
    gc.disable()  # imports make many objects and no garbage
    question, reply = map(Path, sys.argv[1:])
    asked = pickle.loads(question.read_bytes())
    faulthandler.dump_traceback_later(asked["seconds"], exit=True)  # in case its watcher is killed
    reply.write_text(json.dumps(_quick_answer(asked)))
    os._exit(0)  # without taking every module apart
