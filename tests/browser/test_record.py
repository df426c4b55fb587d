"""A rule's whole life in Chromium: corrected, fixed, proven by real use, and broken again."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.factories import ClaudeChat, write_skill
from tracker.admin.base import page_url
from tracker.models import Issue

pytestmark = pytest.mark.browser


def test_from_a_correction_to_an_observed_proof_and_on_to_reopened(page, cli, home):
    write_skill(home / ".claude" / "skills")
    chats = home / ".claude" / "projects" / "shop"

    def chat(command, minutes):
        start = timezone.now() + timedelta(minutes=minutes)
        return ClaudeChat(chats / f"{minutes}.jsonl", start=start).user(f"task {minutes}").skill("deps").bash(command)

    def then(*commands, start):
        for minutes, command in enumerate(commands, start):
            chat(command, minutes).agent("Done.")
        assert cli("capture").code == 0
        page.reload()

    chat("npm install left-pad", -90).agent("Added.")
    chat("npm install lodash", -60).agent("I added lodash.").user("remember: use pnpm, not npm")
    assert cli("capture").code == 0
    page.goto(page_url(Issue.objects.get()))
    record, standing = page.locator("#record"), page.locator(".cl-page > header")
    expect(record).to_contain_text("Kept 0 of 2 chances so far.")

    page.get_by_role("button", name="GO", exact=True).click()
    expect(record).to_contain_text("It needs 3 more kept chances")

    record.get_by_role("link", name="Edit the predicate").click()
    page.locator("[name='broken_if-values']").first.fill("yarn")
    expect(page.locator("#preview")).to_contain_text("never caught a breach")
    page.get_by_role("link", name="Cancel").click()

    then("pnpm add zod", "pnpm add dayjs", "pnpm install", start=1)
    expect(standing).to_contain_text("Closed, observed proof")
    expect(record).to_contain_text("Kept 3 of 3 chances, against 0 of 2 before the fix.")

    then("npm install ky", "npm install got", start=10)
    expect(standing).to_contain_text("Reopened")
    record.locator(".cl-marks [tabindex='0']").focus()
    for key, command in (("ArrowLeft", "npm install ky"), ("ArrowRight", "npm install got")):
        page.keyboard.press(key)
        expect(record.locator(".cl-evidence:visible")).to_contain_text(command)

    record.get_by_role("button", name="This one was fine").click()
    expect(standing).to_contain_text("Closed, observed proof")
    expect(page.get_by_role("status")).to_be_in_viewport()
