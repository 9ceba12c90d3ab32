"""Altair, imported when a chart is first drawn: it is slow to load, and the first screen has none.

Use it as `alt`.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from altair import *  # noqa: F403
    from altair import utils as utils
else:

    def __getattr__(name: str) -> object:
        if name.startswith("__"):  # tools that inspect every module ask for these
            raise AttributeError(name)
        return getattr(importlib.import_module("altair"), name)
