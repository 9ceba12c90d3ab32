"""All that a page needs to answer any findings: the tables, and the steps to take with them."""

import math
from collections.abc import Collection
from dataclasses import replace

import msgspec
import numpy as np

from engine.inference import JointSteps, joint_steps, number_of, reachable
from engine.measures.portable.decisions import (
    DecisionSteps,
    check_policies_are_safe,
    decision_steps,
)
from engine.measures.portable.size import MOST_TERMS, check_tables, count_terms, too_much_work
from engine.model import InputError, Network, Node, TooLargeError, sources_of


class PortableNode(msgspec.Struct, frozen=True, rename="camel"):
    parents: tuple[int, ...]
    is_decision: bool
    table: list[float]
    """Row by row."""
    values: list[float] | None
    """Each state's real value, NaN where it has none."""
    widths: list[float] | None


class PortableModel(msgspec.Struct, frozen=True, rename="camel"):
    """Plain data, ready for JSON. Nodes go by their places in `names`."""

    names: tuple[str, ...]
    sizes: tuple[int, ...]
    nodes: list[PortableNode]
    parents_first: tuple[int, ...]
    query: int
    beliefs: JointSteps
    decisions: DecisionSteps | None
    why_no_decisions: str
    """Set if the network has utilities, yet its decisions are not compiled."""
    follows_policy: bool
    """Each decision's table is then to be made from its options, and has their axes."""


def portable_model(
    network: Network, query: str, needed: Collection[str] = (), follows_policy: bool = False
) -> PortableModel:
    """Compile a network, or as much of it as some nodes need if the whole is too large.

    Parameters
    ----------
    network : the model, without interventions or policies.
    query : the node about which findings are to be ranked.
    needed : the other nodes that must be kept.
    follows_policy : whether open decisions are made as well as possible, instead of at random.

    Returns
    -------
    PortableModel. Pruning changes no number of the nodes that are kept.

    Raises
    ------
    TooLargeError : if even the part that is needed is too large. It gives the size.

    Examples
    --------
    >>> from engine.inference import GARDEN
    >>> portable_model(GARDEN, "Rain").names
    ('Rain', 'Wet', 'Slugs')
    """
    try:
        return _compiled(network, query, follows_policy)
    except TooLargeError:
        part = _with_causes(network, [query, *needed])
    try:
        return _compiled(part, query, follows_policy)
    except TooLargeError as error:
        raise TooLargeError(
            "The model is too large for a page, even with only the chosen nodes and their causes. "
            f"{error} Choose fewer inputs and outcomes, or ones with fewer causes."
        ) from None


def _compiled(network: Network, query: str, follows_policy: bool) -> PortableModel:
    check_tables(network)
    follows_policy = follows_policy and bool(network.utilities)
    decisions, why_no_decisions = None, ""
    if network.utilities:
        try:
            decisions = decision_steps(network)
        except InputError as error:
            if follows_policy:
                raise
            why_no_decisions = str(error)
    planned = network
    if decisions and follows_policy:
        check_policies_are_safe(network)
        planned = _reading_policies(network, decisions)
    structure, number = network.structure, number_of(network, query)
    beliefs = joint_steps(planned.structure, number)
    terms = count_terms(beliefs.given, beliefs.steps, structure.sizes) if beliefs else math.inf
    if beliefs is None or terms > MOST_TERMS:
        raise too_much_work(network, terms)
    return PortableModel(
        structure.names,
        structure.sizes,
        list(map(_portable_node, network.nodes.values(), structure.parents, strict=True)),
        structure.parents_first,
        number,
        beliefs,
        decisions,
        why_no_decisions,
        follows_policy,
    )


def _portable_node(node: Node, parents: tuple[int, ...]) -> PortableNode:
    return PortableNode(
        parents,
        node.is_decision,
        node.table.ravel().tolist(),
        node.real_values.tolist() if node.has_values else None,
        node.widths.tolist() if node.has_values else None,
    )


def _reading_policies(network: Network, decisions: DecisionSteps) -> Network:
    """The graph in which each decision's parents are all that its policy may come to read."""
    nodes = list(network.nodes.values())
    axes_of = [factor.axes for factor in decisions.given] + [step.axes for step in decisions.steps]
    for decision, options in decisions.options:
        read = [nodes[variable] for variable in axes_of[options] if variable != decision]
        name, states = nodes[decision].name, nodes[decision].states
        table = np.full([*(len(node.states) for node in read), len(states)], 1 / len(states))
        nodes[decision] = Node(name, states, tuple(node.name for node in read), table)
    return Network(replace(node, informed_by=()) if node.informed_by else node for node in nodes)


def _with_causes(network: Network, names: Collection[str]) -> Network:
    """These nodes, the decisions and the utilities, with their ancestors. The rest sum to 1."""
    elements = network.elements
    numbers = {element.name: number for number, element in enumerate(elements)}
    starts = [number_of(network, name) for name in names]
    if network.utilities:
        decisions = [name for name, node in network.nodes.items() if node.is_decision]
        starts += [numbers[name] for name in (*decisions, *network.utilities)]
    kept = set(reachable(starts, lambda each: map(numbers.__getitem__, sources_of(elements[each]))))
    nodes = [node for name, node in network.nodes.items() if numbers[name] in kept]
    return network.revised(nodes=nodes, findings={})
