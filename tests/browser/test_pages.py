import pytest

pytestmark = pytest.mark.browser


def test_the_dashboard_opens_with_its_sidebar(page):
    page.goto("/admin/")
    assert page.get_by_role("link", name="Dashboard").first.is_visible()
