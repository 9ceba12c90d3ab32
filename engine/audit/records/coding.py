"""Records to strict JSON and back, whichever version stored them."""

import gzip
from typing import Annotated, Any, get_args

import msgspec
import numpy as np

from engine.audit import migrations
from engine.model import InputError, limits

RowNumber = Annotated[int, msgspec.Meta(ge=0, lt=limits.MAX_TABLE_ENTRIES)]


class Record(msgspec.Struct, forbid_unknown_fields=True):
    """An unknown key is refused, so a damaged one can never drop something unnoticed."""


def encode(record: object) -> bytes:
    try:
        return msgspec.json.encode(record, enc_hook=_as_builtin)
    except UnicodeEncodeError as error:
        raise InputError(
            f"The text {error.object[:80]!a} holds a broken character, so the audit cannot be "
            "saved. Retype it."
        ) from None


def decode(data: bytes | msgspec.Raw, record_type: Any, kind: migrations.Kind, version: int) -> Any:
    """A record of today's `record_type`. Raises msgspec.DecodeError if the data is not one."""
    if version < migrations.VERSION:
        try:
            data = encode(migrations.migrated(msgspec.json.decode(data), kind, version))
        except (LookupError, TypeError, AttributeError, ArithmeticError, ValueError) as error:
            message = f"Its {kind} record is not as version {version} stored it ({error})."
            raise msgspec.ValidationError(message) from None
    return msgspec.json.decode(data, type=record_type, dec_hook=_as_array)


def packed(data: bytes) -> bytes:
    """A user's file, compressed quickly and always alike. `formats.unpacked` reads it back."""
    return gzip.compress(data, compresslevel=1, mtime=0)


def _as_builtin(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise NotImplementedError(type(value))


def _as_array(array_type: Any, lists: object) -> object:
    """Row numbers, or one or two axes of floats, in which null stands for NaN."""
    # msgspec resolves NumPy's alias, so the type is never equal to `RowNumbers` itself.
    if get_args(array_type)[-1] == np.dtype[np.int64]:
        try:
            return np.array(msgspec.convert(lists, list[RowNumber]), dtype=np.int64)
        except msgspec.ValidationError as error:
            raise ValueError(str(error)) from None  # so that msgspec adds the field's name
    return np.array(msgspec.convert(lists, list[float | list[float] | None]), dtype=np.float64)
