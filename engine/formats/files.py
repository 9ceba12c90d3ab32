"""Whole files, in and out: reading keeps to the limit on size, and writing is all or nothing."""

import gzip
import io
import os
import secrets
import shutil
import zlib
from pathlib import Path

from engine.model import InputError, limits

_GZIP = b"\x1f\x8b"


def read_file_bytes(path: str | Path) -> bytes:
    """The content of a file, or an InputError that says why it cannot be had.

    Parameters
    ----------
    path : the file, which must be within the limit on size.

    Returns
    -------
    Its bytes, as they are.

    Examples
    --------
    >>> read_file_bytes(__file__)[3:14]
    b'Whole files'
    """
    try:
        limits.check_file_size(Path(path).stat().st_size)
        with Path(path).open("rb") as file:
            return _within_limit(file)
    except OSError as error:
        raise InputError(
            f"'{path}' cannot be opened: {error.strerror or error}. Check its name and folder."
        ) from None


def unpacked(data: bytes) -> bytes:
    """The content of a gzip file; any other data as it is.

    Parameters
    ----------
    data : the bytes of a file.

    Returns
    -------
    What they hold, if that is within the limit on size.

    Examples
    --------
    >>> unpacked(gzip.compress(b"net {}")), unpacked(b"net {}")
    (b'net {}', b'net {}')
    """
    if not data.startswith(_GZIP):
        return data
    try:
        return _within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except OSError, EOFError, zlib.error:
        raise InputError("The gzip file is damaged or cut off. Copy or pack it again.") from None


def write_file_bytes(path: str | Path, data: bytes) -> None:
    """Write a file, replacing an existing one only once the new one is complete and on disk.

    Parameters
    ----------
    path : where to write. A link is followed, and an existing file's permissions are kept.
    data : the whole content.

    Raises
    ------
    InputError : if it cannot be written. Whatever was there is then untouched.

    Examples
    --------
    >>> path = getfixture("tmp_path") / "report.txt"
    >>> write_file_bytes(path, b"All is well.")
    >>> path.read_bytes()
    b'All is well.'
    """
    try:
        if Path(path).is_char_device() or Path(path).is_fifo():  # such as /dev/stdout
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise InputError(
            f"'{path}' cannot be saved: {error.strerror or error}. Choose another place."
        ) from None


def _replace(target: Path, data: bytes) -> None:
    unfinished = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with unfinished.open("xb") as file:
            if target.exists():
                shutil.copymode(target, unfinished)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def _within_limit(stream: io.BufferedIOBase) -> bytes:
    content = io.BytesIO()
    while piece := stream.read(1 << 20):
        content.write(piece)
        limits.check_file_size(content.tell())
    return content.getvalue()
