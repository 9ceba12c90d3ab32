"""The labels of result tables. They are kept, since making them anew would dwarf a ranking."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.internals import create_dataframe_from_blocks

from engine.inference import once_each
from engine.model import Node, Structure


def text_index(texts: Iterable[str], name: str | None = None) -> "pd.Index[str]":
    values = np.array(list(texts), object)
    index: pd.Index[str] = pd.Index(values, dtype=object, name=name, copy=False)
    return index


def pair_index(names: list[str], levels: list[Any], codes: list[Any]) -> pd.MultiIndex:
    return pd.MultiIndex(levels, codes, names=names, verify_integrity=False)


@once_each
def node_index(structure: Structure) -> "pd.Index[str]":
    """Shared: `take` from it, and never hand it out itself."""
    return text_index(structure.names, "node")


@once_each
def state_index(node: Node) -> "pd.Index[str]":
    """Shared: hand out only views of it."""
    return text_index(node.states, "state")


def table_of(index: "pd.Index[Any]", *groups: Mapping[str, NDArray[Any]]) -> pd.DataFrame:
    """A table from groups of named columns, each group of one type.

    A group is handed to pandas as it would store it, which takes a tenth of the time. So each
    column must be as long as the index, and hold numbers, flags or objects.

    >>> table_of(text_index("ab"), {"x": np.array([0.5, 1])}, {"n": np.array([1, 2])})
         x  n
    a  0.5  1
    b  1.0  2
    """
    names: list[str] = []
    blocks = []
    for group in groups:
        block = np.array(list(group.values())).reshape(len(group), len(index))
        blocks.append((block, np.arange(len(names), len(names) + len(group))))
        names += group
    table: pd.DataFrame = create_dataframe_from_blocks(blocks, index, _column_index(*names).view())
    return table


@cache
def _column_index(*names: str) -> "pd.Index[str]":
    return text_index(names)
