"""How far one network's joint distribution is from another's."""

import numpy as np

from engine.measures.outcomes.joint_beliefs import joint
from engine.model import Floats, InputError, Network, Node

_ROUNDING = 1e-13


def divergence(network: Network, other: Network) -> float:
    """The Kullback-Leibler divergence from a network to another with the same nodes and states.

    It is the mean of log(P / Q) under the first network, worked out from the tables that differ.
    If the second only lacks one arc, it is at least that arc's force, and equal to it after
    `remove_arc`.

    Parameters
    ----------
    network, other : two models. Their arcs may differ.

    Returns
    -------
    The divergence in bits; infinite if `other` rules out something that `network` allows.

    Examples
    --------
    >>> import engine
    >>> xor = engine.load("sample_networks/xor.dne")
    >>> round(divergence(xor, engine.remove_arc(xor, "X", "Z")), 6)
    1.0
    """
    if _states_by_node(network) != _states_by_node(other):
        raise InputError("A divergence needs two networks with the same nodes and states.")
    terms = []
    for name, ours in network.nodes.items():
        theirs = other.nodes[name]
        if ours.parents == theirs.parents and np.array_equal(ours.table, theirs.table):
            continue
        members = list(dict.fromkeys([*ours.parents, *theirs.parents, name]))
        chances = joint(network, members)
        p, q = (_spread(node, members, chances.shape)[chances > 0] for node in (ours, theirs))
        with np.errstate(divide="ignore"):
            terms.append(float(chances[chances > 0] @ (np.log2(p) - np.log2(q))))
    total = sum(terms)
    return total if total > _ROUNDING * len(terms) else 0.0


def _states_by_node(network: Network) -> dict[str, tuple[str, ...]]:
    return {name: node.states for name, node in network.nodes.items()}


def _spread(node: Node, members: list[str], shape: tuple[int, ...]) -> Floats:
    """The node's table with an axis for each of `members`."""
    own = [members.index(name) for name in (*node.parents, node.name)]
    lacking = [axis for axis in range(len(members)) if axis not in own]
    in_order = node.table.transpose(np.argsort(own).tolist())
    return np.broadcast_to(np.expand_dims(in_order, lacking), list(shape))
