"""The other process of chart_process.py. Each line in is a request, and each line out its answer.

{"chart": Vega-Lite} gives SVG. {"svg", "scale", "ppi"} gives a PNG file, in Base64.
"""

import base64
import json
import sys

import vl_convert

_PRACTICE_CHART = {
    "data": {"values": [{"row": f"Row {n}", "kind": n % 2, "value": n / 7} for n in range(20)]},
    "encoding": {"x": {"field": "value", "type": "quantitative"}, "y": {"field": "row"}},
    "layer": [
        {"mark": "bar", "encoding": {"color": {"field": "kind"}}},
        {"mark": "text", "encoding": {"text": {"field": "row"}}},
    ],
}
_PRACTICE_ROUNDS = 5


def main() -> None:
    for _ in range(_PRACTICE_ROUNDS):  # Vega gets up to speed while the caller is still working
        vl_convert.vegalite_to_svg(_PRACTICE_CHART)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if "chart" in request:
            answer = vl_convert.vegalite_to_svg(request["chart"])
        else:
            answer = base64.b64encode(vl_convert.svg_to_png(**request)).decode()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
