"""An audit cut into parts that are named by their content: networks, edits, cases and a state.

Steps of a history share most of their parts, so a click adds only its small state. The state names
the version of its parts, and older ones pass through the migrations when they are read.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import msgspec

from dashboard.storage.database import DamagedError
from engine.audit import Audit, CaseFile, Edit, records
from engine.model import Network

Part = Audit | Network | Edit | CaseFile


class _State(records.Record):
    """Parts go by their digests."""

    network: str
    edits: tuple[str, ...]
    choices: msgspec.Raw
    other_network: str | None = None
    case_file: str | None = None
    version: int = 1  # the first did not say


@dataclass(frozen=True)
class Manifest:
    state: str
    digests: frozenset[str]
    """Of the state and of every part that it names."""


# Parts are immutable, so each is digested once in its life, whichever visitor holds it.
_digests: WeakKeyDictionary[Part, str] = WeakKeyDictionary()
_manifests: WeakKeyDictionary[Audit, Manifest] = WeakKeyDictionary()
# A refresh gets the very same parts back, with all that was worked out from them.
_live_parts: WeakValueDictionary[str, Any] = WeakValueDictionary()


class Packer:
    """Serves one save. It encodes only the parts that are new or asked for."""

    def __init__(self) -> None:
        self._encoded: dict[str, bytes] = {}

    def manifest(self, audit: Audit) -> Manifest:
        manifest = _manifests.get(audit)
        if manifest is None:
            digests = frozenset(map(self._digest, _parts_of(audit)))
            manifest = _manifests[audit] = Manifest(self._digest(audit), digests)
        return manifest

    def data(self, digest: str, audit: Audit) -> bytes:
        """The bytes of one of the parts in the audit's manifest."""
        if digest in self._encoded:
            return self._encoded[digest]
        return self._encode(next(p for p in _parts_of(audit) if self._digest(p) == digest))

    def _digest(self, part: Part) -> str:
        digest = _digests.get(part)
        if digest is None:
            data = self._encode(part)
            digest = _digests[part] = _digest_of(data)
            self._encoded[digest] = data
            _live_parts.setdefault(digest, part)
        return digest

    def _encode(self, part: Part) -> bytes:
        if isinstance(part, Network):
            return records.encode_network(part)
        if isinstance(part, Edit):
            return records.encode_edit(part)
        if isinstance(part, CaseFile):
            return records.encode_case_file(part)
        other = part.other_version
        state = _State(
            network=self._digest(part.original),
            edits=tuple(map(self._digest, part.edits)),
            choices=msgspec.Raw(records.encode_choices(part)),
            other_network=self._digest(other.network) if other else None,
            case_file=self._digest(part.case_file) if part.case_file else None,
            version=records.VERSION,
        )
        return records.encode(state)


class Unpacker:
    """Serves one load. The audits that it returns share their networks, edits and cases."""

    def __init__(self, fetch: Callable[[str], bytes]) -> None:
        self._fetch = fetch
        self._logs: dict[tuple[str, ...], tuple[Edit, ...]] = {}

    def audit(self, digest: str) -> Audit:
        state = msgspec.json.decode(self._data(digest), type=_State)
        other = None
        if state.other_network is not None:
            other = self._part(state.other_network, records.decode_network, state.version)
        fields = records.decode_choices(state.choices, state.version, other)
        fields["original"] = self._part(state.network, records.decode_network, state.version)
        edits = tuple(self._part(each, records.decode_edit, state.version) for each in state.edits)
        fields["edits"] = self._logs.setdefault(state.edits, edits)
        fields["case_file"] = state.case_file and self._part(
            state.case_file, records.decode_case_file, state.version
        )
        # It was checked when first made, and its digest shows that it has not changed. Checking
        # again would apply every edit of every step.
        audit = object.__new__(Audit)
        vars(audit).update(fields)
        return audit

    def _part[Decoded: (Network, Edit, CaseFile)](
        self, digest: str, decode: Callable[[bytes, int], Decoded], version: int
    ) -> Decoded:
        part: Decoded | None = _live_parts.get(digest)
        if part is None:
            part = _live_parts[digest] = decode(self._data(digest), version)
        return part

    def _data(self, digest: str) -> bytes:
        data = self._fetch(digest)
        if _digest_of(data) != digest:
            raise DamagedError(digest)
        return data


def _parts_of(audit: Audit) -> list[Part]:
    other = audit.other_version.network if audit.other_version else None
    parts = (audit, audit.original, *audit.edits, audit.case_file, other)
    return [part for part in parts if part is not None]


def _digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
