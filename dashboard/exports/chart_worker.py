"""The other process of chart_process.py. Each line in is a request, and each line out its answer.

{"chart": Vega-Lite} gives SVG. {"svg", "scale", "ppi"} gives a PNG file, in Base64.
"""

import base64
import json
import sys

import vl_convert


def main() -> None:
    vl_convert.vegalite_to_svg({"mark": "point"})  # loads Vega while the caller is still working
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if "chart" in request:
            answer = vl_convert.vegalite_to_svg(request["chart"])
        else:
            answer = base64.b64encode(vl_convert.svg_to_png(**request)).decode()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
