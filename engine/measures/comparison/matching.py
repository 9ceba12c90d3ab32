"""Which nodes and states of two networks are the same ones. Names decide, never positions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from engine.model import Correspondence, Network, Node, Utility, fold, identifier_for, sources_of


class _Named(NamedTuple):
    name: str
    title: str


_Key = Callable[[_Named], Iterable[Hashable]]


def _by_name(item: _Named) -> list[str]:
    return [item.name]


def _by_title(item: _Named) -> list[str]:
    return [item.title]


def _by_any_spelling(item: _Named) -> dict[str, None]:
    """A format that forbids a name keeps it as the title, or writes underscores for spaces."""
    return dict.fromkeys([fold(item.name), fold(item.title)])


def match(old: Network, new: Network, confirmed: Correspondence) -> Correspondence:
    """What `new` calls each node and state of `old`, or None. `confirmed` goes before names."""
    nodes = _paired(_named(old.nodes.values()), _named(new.nodes.values()), confirmed.nodes)
    nodes |= _paired(
        _named(old.utilities.values()), _named(new.utilities.values()), confirmed.nodes
    )
    # Titles first: a file that does not name its states numbers them by position.
    keys = (_by_title, _by_name, _by_any_spelling)
    states = {
        name: _paired(
            _states_of(node), _states_of(new.nodes[other]), confirmed.states.get(name, {}), keys
        )
        for name, node in old.nodes.items()
        if (other := nodes[name]) is not None
    }
    return Correspondence(nodes, states)


def renamed_like(new: Network, matched: Correspondence) -> Network:
    """`new` with the old version's identifiers where they match, and others where they do not."""
    names = _identifiers(new.element_labels, matched.nodes)

    def renamed(sources: Sequence[str]) -> tuple[str, ...]:
        return tuple(names[source] for source in sources)

    def node_like_old(node: Node) -> Node:
        states = _identifiers(node.states, matched.states.get(names[node.name], {}))
        is_named_alike = all(names[each] == each for each in (node.name, *sources_of(node)))
        if is_named_alike and tuple(states.values()) == node.states:
            return node
        marked = tuple(states[state] for state in node.annotations.states_of_interest)
        return replace(
            node,
            name=names[node.name],
            parents=renamed(node.parents),
            informed_by=renamed(node.informed_by),
            states=tuple(states.values()),
            annotations=msgspec.structs.replace(node.annotations, states_of_interest=marked),
        )

    utilities = [
        replace(
            each, name=names[each.name], parents=renamed(each.parents), terms=renamed(each.terms)
        )
        for each in new.utilities.values()
    ]
    return new.revised(
        nodes=map(node_like_old, new.nodes.values()), utilities=utilities, findings={}
    )


def _identifiers(own: Iterable[str], by_old_name: Mapping[str, str | None]) -> dict[str, str]:
    old_names = {new: old for old, new in by_old_name.items() if new is not None}
    taken = {*own, *by_old_name}
    identifiers = {}
    for name in own:
        is_misleading = name in by_old_name and name not in old_names  # `old` has another so named
        identifiers[name] = (
            identifier_for(name, taken) if is_misleading else old_names.get(name, name)
        )
        taken.add(identifiers[name])
    return identifiers


def _paired(
    old: Sequence[_Named],
    new: Sequence[_Named],
    confirmed: Mapping[str, str | None],
    keys: Sequence[_Key] = (_by_name, _by_any_spelling),
) -> dict[str, str | None]:
    """Each key in turn pairs those, among the rest, that it fits to each other and to no other."""
    if not confirmed and list(old) == list(new):
        return {item.name: item.name for item in old}
    free = {item.name: item for item in new}
    pairs: dict[str, str | None] = {}
    uses = Counter(confirmed.values())
    for item in (each for each in old if each.name in confirmed):
        wanted = confirmed[item.name]
        if wanted is None or uses[wanted] > 1:  # a merged state is none of its parts
            pairs[item.name] = None
        elif free.pop(wanted, None) is not None:
            pairs[item.name] = wanted
    for key in keys:
        waiting = [item for item in old if item.name not in pairs]
        old_holders, new_holders = _holders(waiting, key), _holders(free.values(), key)
        for spelling, holders in old_holders.items():
            others = new_holders.get(spelling, [])
            is_unique = len(holders) == len(others) == 1
            if is_unique and holders[0] not in pairs and free.pop(others[0], None) is not None:
                pairs[holders[0]] = others[0]
    return {item.name: pairs.get(item.name) for item in old}


def _holders(items: Iterable[_Named], key: _Key) -> dict[Hashable, list[str]]:
    holders = defaultdict(list)
    for item in items:
        for spelling in key(item):
            holders[spelling].append(item.name)
    return holders


def _named(elements: Iterable[Node | Utility]) -> list[_Named]:
    return [_Named(element.name, element.title) for element in elements]


def _states_of(node: Node) -> list[_Named]:
    return list(map(_Named, node.states, node.state_titles, strict=True))
