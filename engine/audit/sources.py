"""The files that an audit's networks came from."""

from dataclasses import dataclass, field, replace

from engine.measures.comparison import Renaming
from engine.model import Correspondence, Network


@dataclass(frozen=True)
class Source:
    """The file that a network came from."""

    file_name: str
    sha256: str


@dataclass(frozen=True)
class OtherVersion:
    """A second file, such as a colleague's next version, to compare the audit's model with."""

    network: Network
    source: Source
    renamed: Correspondence = field(default_factory=Correspondence)
    """What it calls the audit's nodes and states, where the user has confirmed another name."""

    def confirming(self, renaming: Renaming) -> OtherVersion:
        nodes, states, name = dict(self.renamed.nodes), dict(self.renamed.states), renaming.node
        if renaming.state is None:
            nodes[name] = renaming.new_name
        else:
            states[name] = {**states.get(name, {}), renaming.state: renaming.new_name}
        return replace(self, renamed=Correspondence(nodes, states))

    def following(self, renamings: Correspondence) -> OtherVersion:
        """Still matched with the same nodes and states once the audit has renamed them."""
        if renamings == Correspondence():
            return self
        return replace(self, renamed=renamings.reversed().then(self.renamed))
