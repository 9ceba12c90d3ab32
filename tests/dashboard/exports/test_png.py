import io

import pytest
from PIL import Image

from dashboard.exports.figures import svg_to_png


@pytest.mark.parametrize(
    ("width", "height", "pixels_across"),
    [(720, 360, 3000), (1600, 1000, 4000), (4000, 1000, 8000)],
    ids=["a chart in full", "a page's worth", "still legible"],
)
def test_a_png_is_300_dpi_and_no_larger_than_it_needs_to_be(width, height, pixels_across):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"/>'
    picture = Image.open(io.BytesIO(svg_to_png(svg)))
    assert picture.width == pytest.approx(pixels_across, abs=1)
    assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)
