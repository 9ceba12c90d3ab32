"""Time whole reports: python -m benchmarks.reports [FOLDER]

FOLDER holds an older checkout with its own .venv, which then writes the same reports, in turn with
this one. A cold report is one `beliefscope report` command. A warm one comes from a process that
has already written another, as in the dashboard.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import trials
from sample_networks import benchmark_samples

NETWORKS = ["asia", "sachs", "child", "insurance", "alarm", "hailfinder", "hepar2", "win95pts"]
_HERE = Path(__file__).parent.parent
_FIRST_REPORT = ["report", "sample_networks/chest_clinic.dne", "--query", "lung"]
_WARM = """
import json, sys, time
from dashboard.cli import main
first, *commands = json.loads(sys.argv[1])
main(first)
for command in commands:
    start = time.perf_counter()
    main(command)
    print("seconds", time.perf_counter() - start)
"""


def command_for(name: str, seed: int, output: Path) -> list[str]:
    sample = next(each for each in benchmark_samples() if each.key == name)
    rng = np.random.default_rng([seed, *name.encode()])
    question = trials.random_question(trials.load(name), rng)
    findings = [f"--finding={node}={state}" for node, state in question.findings.items()]
    file = str(sample.folder / sample.file_name)
    return ["report", file, "--query", question.query, *findings, "-o", str(output)]


def python_in(checkout: Path, *arguments: str) -> str:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    python = sys.executable if checkout == _HERE else checkout.absolute() / ".venv/bin/python"
    command = [python, *arguments]
    return subprocess.run(command, cwd=checkout, capture_output=True, check=True, text=True).stdout


def cold(checkout: Path, command: list[str]) -> float:
    return trials.seconds(python_in, checkout, "-m", "dashboard", *command)


def warm(checkout: Path, commands: list[list[str]], output: Path) -> list[float]:
    every = json.dumps([[*_FIRST_REPORT, "-o", str(output)], *commands])
    lines = python_in(checkout, "-c", _WARM, every).splitlines()
    return [float(line.split()[1]) for line in lines if line.startswith("seconds ")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older", nargs="?", type=Path, metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--format", choices=["html", "docx", "xlsx"], default="html")
    parser.add_argument("--complete", action="store_true", help="neither leaves a slow part out")
    every = [sample.key for sample in benchmark_samples()]
    parser.add_argument("--only", nargs="+", choices=every, default=NETWORKS)
    options = parser.parse_args()
    checkouts = [_HERE, options.older] if options.older else [_HERE]
    sides = ["(s)", "before (s)", "speed-up"] if options.older else ["(s)"]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PYTHONPYCACHEPREFIX"] = folder  # so that neither checkout is written to
        output = Path(folder, f"report.{options.format}")
        more = ["--complete"] if options.complete else []
        commands = [[*command_for(name, options.seed, output), *more] for name in options.only]
        warm_times = np.transpose([warm(each, commands, output) for each in checkouts])
        trials.print_heading(
            "Network", *(f"{k} {side}" for k in ("Cold", "Warm") for side in sides)
        )
        rows = []
        for name, command, warmed in zip(options.only, commands, warm_times, strict=True):
            row = []
            for times in ([cold(each, command) for each in checkouts], warmed):
                row += [*times, times[1] / times[0]] if options.older else [*times]
            rows.append(row)
            trials.print_row(name, *row)
    trials.print_row("Geometric mean", *trials.geometric_mean(rows))


if __name__ == "__main__":
    main()
