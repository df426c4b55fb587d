"""Chromium on the live admin. A conftest.py takes these with `from tests.browser.fixtures import *`."""

import os
import shutil

import pytest
from django.conf import settings
from django.test import Client

__all__ = ["browser", "page", "visitor"]

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# Chromium draws its own toolbar in processes of their own, which cost as much as our pages. This list replaces
# Playwright's, so the rows after the first repeat what that needs.
UNUSED = (
    "InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "DestroyProfileOnBrowserClose,DialMediaRouteProvider,HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,RenderDocument,Translate"
)
LEAN = [f"--disable-features={UNUSED}", "--disable-gpu", "--disable-site-isolation-trials"]


@pytest.fixture(scope="module")
def browser():
    """Scoped to a module, because Playwright's event loop must not outlive the browser tests."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on PATH.")
    from playwright.sync_api import sync_playwright

    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # That loop makes Django take the test for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=program, args=LEAN)
        yield chromium
        chromium.close()


@pytest.fixture
def visitor(browser, live_server, transactional_db):
    """A page that is not signed in. Any script error or failed request fails the test."""
    context = browser.new_context(base_url=live_server.url, viewport={"width": 1360, "height": 900})
    tab, errors = context.new_page(), []
    tab.on("pageerror", lambda error: errors.append(str(error)))
    tab.on("console", lambda line: line.type == "error" and errors.append(f"{line.text} ({line.location['url']})"))
    yield tab
    context.close()
    assert errors == []


@pytest.fixture
def page(visitor, live_server, admin_user):
    """Signed in as a superuser: page.goto("/admin/")."""
    client = Client()
    client.force_login(admin_user)
    name = settings.SESSION_COOKIE_NAME
    visitor.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
    return visitor


def press(page, key):
    """A key that sends a form."""
    page.locator(":focus").wait_for()
    with page.expect_navigation():
        page.keyboard.press(key)
