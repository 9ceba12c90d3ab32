"""How each node or utility differs from what the file says of it."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from engine.formats.policy import extras
from engine.formats.policy.draft import NodeDraft
from engine.model import Finding, Network, Node, Utility, sources_of

Element = Node | Utility
STATE_FIELDS = ("states", "state_titles", "values", "thresholds")

_IDENTIFIER = re.compile(r'"[^"]*"|(?<![\w.])[^\W\d]\w*')


@dataclass(frozen=True)
class Original:
    """The network as its file gives it."""

    network: Network
    drafts: Mapping[str, NodeDraft]
    other_names: frozenset[str]
    """Those that the file has given to what is not a node."""
    opens_with_far_rows: bool


@dataclass(frozen=True)
class Change:
    old: Element | None
    """None if the file does not have it yet. All that is not empty then counts as changed."""
    new: Element
    finding: Finding | None
    fields: frozenset[str]
    """The fields that differ. Besides those of nodes and their annotations, there are:

    kind : chance node, decision or utility.
    sources : the list of names that its arcs come from.
    axes : which nodes and states its table runs over, whatever they are called.
    labels : what any of those is called.
    """
    rows: Sequence[int]
    """The rows to be written, while the axes are the same."""
    state_origins: tuple[int | None, ...]
    """The old index of each state."""
    old_extras: str = ""
    labels: Mapping[str, str | None] = dataclasses.field(default_factory=dict)
    """The new word for each name or state in its family that has one. None if it is not clear."""

    def touches(self, *fields: str) -> bool:
        return not self.fields.isdisjoint(fields)

    @property
    def new_states(self) -> dict[str, str]:
        """By their names in the file. Those that are gone are missing."""
        before, now = getattr(self.old, "states", ()), getattr(self.new, "states", ())
        origins = zip(self.state_origins, now, strict=True)
        return {before[origin]: state for origin, state in origins if origin is not None}

    def by_state[T](self, old_entries: Sequence[T], default: T) -> list[T]:
        """A list with one entry for each old state, made to fit the new ones."""
        known = dict(enumerate(old_entries))
        return [default if old is None else known.get(old, default) for old in self.state_origins]


def matched(network: Network, original: Original | None) -> dict[str, Element]:
    """What each element was in the file. Of two that claim the same one, the unrenamed wins."""
    unclaimed = {each.name: each for each in original.network.elements} if original else {}
    found = {}
    for new in sorted(network.elements, key=lambda e: e.name != e.annotations.name_in_file):
        if type(unclaimed.get(new.annotations.name_in_file)) is type(new):
            found[new.name] = unclaimed.pop(new.annotations.name_in_file)
    return found


def find_changes(
    network: Network, olds: Mapping[str, Element], original: Original | None
) -> dict[str, Change]:
    """`olds` gives what each element was in the file, by its present name."""
    own = {
        new.name: _own_change(olds.get(new.name), new, network, original)
        for new in network.elements
    }
    return {name: _with_family(change, own, original) for name, change in own.items()}


def renamed_in(equation: str, names: Mapping[str, str]) -> str:
    """The equation with other names for its nodes.

    >>> renamed_in('A (B) = B + BB == "B"', {"B": "C"})
    'A (C) = C + BB == "B"'
    """
    return _IDENTIFIER.sub(lambda word: names.get(word[0], word[0]), equation)


def _own_change(
    old: Element | None, new: Element, network: Network, original: Original | None
) -> Change:
    finding = network.findings.get(new.name)
    facts = _facts(new, finding)
    origins = _state_origins(old, new)
    if old is None or original is None:
        fields = {field for field, value in facts.items() if value}
        return Change(None, new, finding, frozenset(fields | {"sources"}), (), origins)
    old_facts = _facts(old, original.network.findings.get(old.name))
    fields = {field for field, value in facts.items() if value != old_facts[field]}
    if isinstance(old, Node) and origins != tuple(range(len(old.states))):
        fields |= {"states", "axes"}
    return Change(
        old, new, finding, frozenset(fields), (), origins, original.drafts[old.name].extras
    )


def _facts(element: Element, finding: Finding | None) -> dict[str, object]:
    """In a form that can be compared, and that is false where nothing is said."""
    facts: dict[str, object] = {
        field: getattr(element.annotations, field) for field in extras.ANNOTATIONS
    }
    for field in ("name", "title", "comment", "position", "states", "state_titles"):
        facts[field] = getattr(element, field, ())
    for field in extras.ROW_MARKS:
        facts[field] = frozenset(getattr(element, field, ()))
    for field in ("values", "thresholds", "experience"):
        numbers = getattr(element, field, None)
        facts[field] = b"" if numbers is None else np.nan_to_num(numbers, nan=-np.pi).tobytes()
    facts["sources"] = sources_of(element)
    facts["finding"] = () if finding is None else (finding,)
    if isinstance(element, Node):
        facts["kind"] = "decision" if element.is_decision else "chance"
    else:
        facts["kind"] = "utility", bool(element.terms), element.is_weighted_sum
    return facts


def _state_origins(old: Element | None, new: Element) -> tuple[int | None, ...]:
    if not isinstance(new, Node):
        return ()
    in_file = new.annotations.states_in_file
    unclaimed = {state: index for index, state in enumerate(getattr(old, "states", ()))}
    names = in_file if len(in_file) == len(new.states) else new.states
    return tuple(unclaimed.pop(name, None) for name in names)


def _with_family(change: Change, own: Mapping[str, Change], original: Original | None) -> Change:
    """Add what follows from the changes to its parents, and to its table."""
    old, new, fields = change.old, change.new, set(change.fields)
    if old is None or original is None:
        return replace(change, fields=change.fields | {"axes", "table"})
    parents = [own[name] for name in sources_of(new)]
    family = [change, *parents]
    if [parent.old and parent.old.name for parent in parents] != list(sources_of(old)):
        fields |= {"sources", "axes"}
    if change.touches("kind") or any(parent.touches("axes") for parent in parents):
        fields.add("axes")
    if any(member.touches("name", "states") for member in family):
        fields.add("labels")
        change = replace(change, labels=_labels(family))
    rows = [] if "axes" in fields else _changed_rows(old, new, original)
    if rows or "axes" in fields:
        fields.add("table")
    if new.annotations.equation == old.annotations.equation != "" and _is_stale(family, fields):
        annotations = msgspec.structs.replace(new.annotations, equation="")
        new, fields = replace(new, annotations=annotations), fields | {"equation"}
    return replace(change, new=new, fields=frozenset(fields), rows=rows)


def _labels(family: Sequence[Change]) -> dict[str, str | None]:
    """Two nodes may share a word, as in "yes", of which only one was renamed."""
    meanings: dict[str, set[str]] = defaultdict(set)
    for each in family:
        if each.old:
            meanings[each.old.name].add(each.new.name)
        for old_state, state in each.new_states.items():
            meanings[old_state].add(state)
    labels: dict[str, str | None] = {}
    for old, (new, *others) in meanings.items():
        if others or new != old:
            labels[old] = new if new.isidentifier() and not others else None
    return labels


def _changed_rows(old: Element, new: Element, original: Original) -> list[int]:
    rows = set(np.flatnonzero((old.rows != new.rows).any(axis=1)).tolist())
    for field in extras.ROW_MARKS:
        rows |= set(getattr(old, field, ())) ^ set(getattr(new, field, ()))
    if not original.opens_with_far_rows:
        rows.update(original.drafts[old.name].far_rows)
    return sorted(rows)


def _is_stale(family: Sequence[Change], fields: set[str]) -> bool:
    """An equation follows a renamed node, unless a state has the same name, and nothing else."""
    if "table" in fields or any(each.touches("states", "values", "thresholds") for each in family):
        return True
    states = {state for each in family for state in getattr(each.new, "states", ())}
    renamed = [each for each in family if each.touches("name")]
    return any({each.new.name, each.old and each.old.name} & states for each in renamed)
