"""Makes the manual's pictures from a fresh demo: python -m tests.browser.pictures"""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import tests.isolation  # noqa: F401

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
# The pages show paths, so the same ones on every machine.
FOLDER = Path(tempfile.gettempdir()) / "example"


def open_issue(page, site, words):
    page.goto(f"{site}/admin/tracker/issue/?show=all")
    page.get_by_role("link", name=words).first.click()
    page.wait_for_load_state("networkidle")


def take_pictures(page, link):
    site = link.partition("/sign-in/")[0]
    page.goto(link)
    for name, address in (("dashboard", "/admin/"), ("inbox", "/admin/inbox/")):
        page.goto(site + address, wait_until="networkidle")
        page.screenshot(path=IMAGES / f"{name}.png")
    open_issue(page, site, "pnpm here")
    page.set_viewport_size({"width": 1280, "height": 1400})
    page.screenshot(path=IMAGES / "issue.png")
    open_issue(page, site, "straight to main")
    page.locator("#record").screenshot(path=IMAGES / "record.png")


def main():
    import django

    FOLDER.mkdir()
    try:
        os.environ.update(CORRECTIONLOOP_HOME=str(FOLDER), DJANGO_SETTINGS_MODULE="correctionloop.settings")
        django.setup()
        from tests.browser.fixtures import PROGRAMS
        from tracker.serving.demo import launch_demo

        link = launch_demo()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, PROGRAMS))))
            take_pictures(browser.new_page(viewport={"width": 1280, "height": 900}), link)
    finally:
        shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main()
