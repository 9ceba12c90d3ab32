"""The sensitivity report as plain text, laid out as Netica's users know it."""

from collections.abc import Iterator, Sequence

from dashboard.exports.report.document import product
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections.beliefs import situation_in_words
from dashboard.presentation.sections.caveats import limit_note
from dashboard.presentation.wording import number

_BELIEF_COLUMNS = ["min_belief", "belief", "max_belief", "rms_change"]
_SUMMARY_COLUMNS = {
    "variance_reduction": ("Variance", "Reduction"),
    "variance_reduction_percent": ("Percent", ""),
    "mutual_information": ("Mutual", "Info"),
    "mutual_information_percent": ("Percent", ""),
    "belief_variance": ("Variance of", "Beliefs"),
}


def to_netica_text(analysis: Analysis) -> bytes:
    audit = analysis.audit
    opening = [
        f"{product()}, on {audit.source.file_name}{' with edits' if audit.edits else ''}",
        f"Findings: {'; '.join(situation_in_words(audit.network, audit.as_scenario())) or 'none'}",
        *(f"Assumption: {note}" for note in audit.original.notes),
        *filter(None, [limit_note(analysis)]),
    ]
    return "\n".join([*opening, *_details(analysis), *_summary(analysis), ""]).encode()


def _details(analysis: Analysis) -> Iterator[str]:
    result, states = analysis.sensitivity(), analysis.query.state_labels
    by_state = result.by_state[_BELIEF_COLUMNS]
    ranges = dict(
        zip(
            by_state.index.get_level_values(0)[:: len(states)],
            by_state.to_numpy().reshape(-1, len(states), len(_BELIEF_COLUMNS)),
            strict=True,
        )
    )
    for name, row in result.summary.to_dict("index").items():
        label = analysis.network.labels[str(name)]
        yield f"\nSensitivity of '{analysis.query_label}' to a finding at '{label}':\n"
        lines = [["Probability ranges:", "Min", "Current", "Max", "RMS Change"]]
        lines += [[f"  {s}", *map(number, r)] for s, r in zip(states, ranges[name], strict=True)]
        measures = {"Entropy reduction": "mutual_information"}
        if not result.real_undefined:
            reals = row["min_real"], result.mean, row["max_real"], row["rms_change_real"]
            lines.append(["Mean of Real Value:", *map(number, reals)])
            measures = {"Variance reduction": "variance_reduction"} | measures
        yield from [*_aligned(lines), ""]
        for title, key in measures.items():
            yield f"{title:18} = {number(row[key])} ({number(row[f'{key}_percent'])} %)"
        yield f"{'Belief Variance':18} = {number(row['belief_variance'])}"
        if row["zero_reason"]:
            yield f"No change: {row['zero_reason']}."


def _summary(analysis: Analysis) -> Iterator[str]:
    result = analysis.sensitivity()
    keys = list(_SUMMARY_COLUMNS)[2 if result.real_undefined else 0 :]
    upper, lower = zip(*(_SUMMARY_COLUMNS[key] for key in keys), strict=True)
    rows = [
        [analysis.network.labels[name], *map(number, values)]
        for name, values in zip(result.summary.index, result.summary[keys].to_numpy(), strict=True)
    ]
    yield f"\n\nSensitivity of '{analysis.query_label}' to a finding at another node:\n"
    yield from _aligned([["Node", *upper], ["----", *lower], *rows])


def _aligned(lines: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(10, *map(len, column)) + 2 for column in zip(*lines, strict=True)]
    return ["".join(map(str.ljust, line, widths, strict=True)).rstrip() for line in lines]
