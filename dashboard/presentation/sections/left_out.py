"""What a report says in place of a part that it cannot give."""

from collections.abc import Callable

from dashboard.presentation.sections import Section
from engine import InputError


class LeftOut(Section):
    """Stands under the part's title, and gives the reason."""

    @classmethod
    def because(cls, title: str, error: InputError) -> LeftOut:
        return cls(title, f"This part is left out. {error}")


def unless_refused(title: str, make: Callable[[], Section | list[Section]]) -> list[Section]:
    """The sections, or one that says why they are left out."""
    try:
        made = make()
    except InputError as error:
        return [LeftOut.because(title, error)]
    return made if isinstance(made, list) else [made]
