"""The options of each command. The engine and Streamlit are imported only once they are needed."""

import argparse
import atexit
import gc
import importlib
import math
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

_REPORT_COMMANDS, _WITH_CHARTS = ("report", "test", "compare"), (".html", ".docx")
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""At Python's 700, the collector takes a tenth of the time of a report."""


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words and words[0] in _PARSERS:
        command, options = words[0], _PARSERS[words[0]]().parse_args(words[1:])
    else:
        command, options = "serve", _serve_parser().parse_args(words)
    if options.memory is not None:
        from engine.model import MEMORY_VARIABLE

        os.environ[MEMORY_VARIABLE] = str(options.memory)
    # Sweeps use one thread anyway. The others would spin at the start, on the cores we need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        if command in _REPORT_COMMANDS and options.output.suffix.lower() in _WITH_CHARTS:
            from dashboard.exports.chart_process import CHARTS

            CHARTS.start()  # it gets ready while the engine loads
        _module_of(command).run(options)
    except KeyboardInterrupt:
        sys.exit(130)


def _module_of(command: str) -> ModuleType:
    """Imports make many objects and no garbage, so no collection need ever look at those."""
    name = f"dashboard.cli.commands.{command}"
    if name not in sys.modules:
        gc.disable()
        importlib.import_module(name)
        gc.freeze()
        gc.enable()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)  # nor need the collections at the end look at anything
    return sys.modules[name]


def _serve_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="beliefscope",
        description="Audit a Bayesian network in the browser.",
        epilog=f"Commands without a browser, each with its own --help: {', '.join(_PARSERS)}.",
    )
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="a network or audit file to start on")
    add("--port", type=_port, metavar="N", help="default: the first free one from 8501")
    add(
        "--host",
        type=_host,
        default="127.0.0.1",
        metavar="H",
        help="the address to listen on; any that others can reach needs the access token",
    )
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--require-token", action="store_true", help="need the token on 127.0.0.1 too, for a proxy")
    add("--new-token", action="store_true", help="replace the token, ending all earlier access")
    add("--data-dir", type=Path, metavar="D", help="the folder for saved audits")
    add("--version", action=_PrintVersion, nargs=0, help="print the version and exit")
    _add_shared_options(parser)
    return parser


def _report_parser() -> argparse.ArgumentParser:
    parser = _command_parser("report", "Write an audit's report without a browser.")
    _add_file(parser)
    _add_findings(parser)
    _add_report_options(parser)
    return parser


def _page_parser() -> argparse.ArgumentParser:
    parser = _command_parser("page", "Write a page in which a reader can enter findings.")
    _add_file(parser)
    _add_findings(parser)
    add = parser.add_argument
    for option, meaning in (
        ("--input", "a node for the page's form"),
        ("--outcome", "a node to show after the query"),
    ):
        add(option, action="append", default=[], metavar="NODE", help=f"{meaning}; repeat it")
    add("--title", metavar="TEXT", help="default: the network's own")
    add("--introduction", metavar="TEXT", help="your own words, for the top of the page")
    return parser


def _compare_parser() -> argparse.ArgumentParser:
    parser = _command_parser("compare", "Report what differs between two versions of a network.")
    parser.add_argument("old", type=Path, metavar="OLD", help="a network or audit file")
    parser.add_argument("new", type=Path, metavar="NEW", help="another version of it")
    _add_findings(parser)
    _add_report_options(parser)
    return parser


def _test_parser() -> argparse.ArgumentParser:
    parser = _command_parser("test", "Report how well a network predicts some cases.")
    _add_cases(parser)
    _add_report_options(parser)
    return parser


def _predict_parser() -> argparse.ArgumentParser:
    parser = _command_parser("predict", "Write the query's beliefs beside each case.")
    _add_cases(parser)
    return parser


_PARSERS = {
    "report": _report_parser,
    "page": _page_parser,
    "test": _test_parser,
    "predict": _predict_parser,
    "compare": _compare_parser,
}


def _command_parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"beliefscope {command}", description=description)
    add = parser.add_argument
    add("--query", metavar="NODE", help="the node of interest; an audit file brings its own")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="its ending is its format")
    _add_shared_options(parser)
    return parser


def _add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a network or audit file")


def _add_cases(parser: argparse.ArgumentParser) -> None:
    _add_file(parser)
    parser.add_argument("cases", type=Path, metavar="CASES", help="a .cas, CSV or Excel file")
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="NODE",
        help="a node whose column would not be known in practice; repeat it for each",
    )


def _add_findings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--finding",
        action="append",
        default=[],
        metavar="NODE=STATE",
        help="a state, or a number for a node with values; repeat it for each finding",
    )


def _add_report_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--complete", action="store_true", help="wait for parts that take long on a large network")
    add("--with-cases", action="store_true", help="include rows of cases, which may be personal")


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rescale", action="store_true", help="rescale FILE's rows that do not sum to 1")
    add("--memory", type=_gigabytes, metavar="GB", help="working memory for one inference")


class _PrintVersion(argparse.Action):
    """Unlike argparse's own, it looks the version up only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"beliefscope {version('beliefscope')}")
        parser.exit()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"'{text}' is not a port. Give a number up to 65535.")
    return int(text)


def _host(text: str) -> str:
    if not text.strip("[] "):  # an empty one would mean every interface
        raise argparse.ArgumentTypeError("It is empty. Give an address, like 127.0.0.1.")
    return text.strip("[] ")


def _gigabytes(text: str) -> float:
    try:
        gigabytes = float(text)
    except ValueError:
        gigabytes = math.nan
    if not 0 < gigabytes < 1e9:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of gigabytes, like 4 or 0.5.")
    return gigabytes
