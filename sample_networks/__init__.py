"""The networks that ship with Beliefscope, and the benchmark networks that pgmpy installs."""

from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path


@dataclass(frozen=True)
class Sample:
    key: str
    title: str
    description: str
    file_name: str
    query: str | None
    """The node to ask about first, if one stands out."""
    folder: Path = field(default=Path(__file__).parent, repr=False)
    cases_file_name: str = ""
    """A table of cases that comes with it, if there is one."""

    def read_bytes(self) -> bytes:
        return (self.folder / self.file_name).read_bytes()

    def read_cases(self) -> bytes:
        return (self.folder / self.cases_file_name).read_bytes()


_OWN = (
    Sample(
        "river_trout",
        "Trout in a regulated river",
        "An illustrative ecological model, with cases.",
        "river_trout.dne",
        "Trout",
        cases_file_name="river_trout_cases.csv",
    ),
    Sample(
        "chest_clinic",
        "Chest clinic",
        "Lauritzen and Spiegelhalter's diagnosis.",
        "chest_clinic.dne",
        "lung",
    ),
    Sample(
        "wetland_weed",
        "A weed in a wetland",
        "Illustrative decisions, with a priced test.",
        "wetland_weed.dne",
        "Breeding",
    ),
    Sample(
        "two_node",
        "Two nodes",
        "One cause and one effect.",
        "two_node.dne",
        "Z",
    ),
    Sample(
        "xor",
        "Exclusive or (XOR)",
        "Causes that tell nothing alone.",
        "xor.dne",
        "Z",
    ),
)

# What each benchmark network is about, and its natural query.
_BENCHMARKS: dict[str, tuple[str, str | None]] = {
    "alarm": ("Monitoring patients in intensive care.", "HYPOVOLEMIA"),
    "andes": ("A physics tutor's model of its student.", None),
    "asia": ("Diagnosis in a chest clinic.", "lung"),
    "barley": ("Yield and quality of malting barley.", "udb"),
    "cancer": ("A small textbook model of lung cancer.", "Cancer"),
    "child": ("Congenital heart disease in newborns.", "Disease"),
    "diabetes": ("Blood glucose and insulin over one day.", None),
    "earthquake": ("A burglar alarm that earthquakes also set off.", "Burglary"),
    "hailfinder": ("Forecasting severe weather in Colorado.", "R5Fcst"),
    "hepar2": ("Diagnosis of liver disorders.", "Cirrhosis"),
    "insurance": ("Risks in car insurance.", "Accident"),
    "link": ("Genetic linkage in a pedigree.", None),
    "mildew": ("Fungicide against mildew in wheat.", "udbytte"),
    "munin": ("Diagnosis of nerve and muscle diseases.", None),
    **{f"munin{part}": ("A subnetwork of munin.", None) for part in range(1, 5)},
    "pathfinder": ("Diagnosis of lymph-node diseases.", "Fault"),
    "pigs": ("A pedigree of breeding pigs.", None),
    "sachs": ("Protein signalling in immune cells.", "Akt"),
    "survey": ("A small textbook model of how people travel.", "T"),
    "water": ("Treatment of waste water.", None),
    "win95pts": ("Troubleshooting a printer.", "Problem1"),
}


def own_samples() -> tuple[Sample, ...]:
    """Our own networks. The first is the one that a new user sees."""
    return _OWN


@cache
def benchmark_samples() -> tuple[Sample, ...]:
    """The networks inside pgmpy, found without importing it, which takes over a second."""
    spec = find_spec("pgmpy")
    if spec is None or spec.origin is None:
        return ()
    folder = Path(spec.origin).parent / "utils" / "example_models"
    samples = (
        Sample(key, key, description, f"{key}.bif.gz", query, folder)
        for key, (description, query) in _BENCHMARKS.items()
    )
    return tuple(sample for sample in samples if (folder / sample.file_name).is_file())
