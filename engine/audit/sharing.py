"""The sender's own words and choices for the report and the interactive page."""

import msgspec

from engine.model import Correspondence, Network


class Sharing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An empty title stands for the network's own."""

    report_title: str = ""
    author: str = ""
    commentary: str = ""
    omitted_chapters: tuple[str, ...] = ()
    page_title: str = ""
    introduction: str = ""
    page_inputs: tuple[str, ...] = ()
    """The nodes that the page's reader can set; none for the whole network."""
    page_outcomes: tuple[str, ...] = ()
    """The nodes that the page shows first; none for the query and the watched outcomes."""

    def check(self, network: Network) -> None:
        """Raises an InputError unless it fits the network."""
        for name in self.page_inputs + self.page_outcomes:
            network.node(name)

    def following(self, change: Correspondence) -> Sharing:
        def followed(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(filter(None, map(change.node, names)))

        return msgspec.structs.replace(
            self, page_inputs=followed(self.page_inputs), page_outcomes=followed(self.page_outcomes)
        )
