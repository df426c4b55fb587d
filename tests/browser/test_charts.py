from datetime import UTC, datetime

import pytest

from tests.factories import make_correction

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("width", [390, 1360])
def test_a_charts_note_stands_below_its_labels(page, width):
    for year in (2024, 2025):
        make_correction(said_at=datetime(year, 6, 2, tzinfo=UTC), state="review")
    page.set_viewport_size({"width": width, "height": 900})
    page.goto("/admin/")
    label = page.locator(".cl-chart-column span").last.bounding_box()
    assert page.locator(".cl-chart figcaption").bounding_box()["y"] >= label["y"] + label["height"]
