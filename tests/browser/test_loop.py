"""The admin in Chromium, as a person uses it."""

import pytest
from playwright.sync_api import expect

from tests.admin.population import populate
from tests.apply.helpers import filed, live_skill
from tests.browser.fixtures import press
from tests.factories import ClaudeChat, make_issue, make_project, write_skill
from tracker import apply
from tracker.admin.base import page_url
from tracker.models import Issue, Skill
from tracker.serving.signin import new_link

pytestmark = pytest.mark.browser


def test_from_capture_to_a_closed_issue(visitor, live_server, cli, home):
    skill_file = write_skill(home / ".claude" / "skills")
    original = skill_file.read_text()
    chat = ClaudeChat(home / ".claude" / "projects" / "shop" / "one.jsonl")
    chat.user("add lodash").skill("deps").bash("npm install lodash").agent("I added lodash with npm.")
    chat.user("remember: always add packages with pnpm, never npm")
    assert cli("capture").code == 0

    visitor.goto(new_link(live_server.url))
    visitor.get_by_role("link", name="pnpm").click()
    expect(visitor.locator("blockquote")).to_contain_text("always add packages with pnpm")
    shown = visitor.locator("ins span").all_text_contents()
    assert skill_file.read_text() == original

    visitor.get_by_role("button", name="GO", exact=True).click()
    expect(visitor.locator("header").get_by_text("Saved, awaiting proof")).to_be_visible()
    expect(visitor.locator("#apply")).to_be_focused()
    assert skill_file.read_text().splitlines() == [*original.splitlines(), *shown]
    assert "pnpm" in shown[-1]
    assert Issue.objects.get().is_open

    visitor.get_by_role("button", name="Confirm and close").click()
    expect(visitor.get_by_text("Closed, stated proof")).to_be_visible()
    assert Skill.objects.get(pk="deps").open_issues == 0


def test_issues_are_closed_in_bulk_from_the_list(page):
    make_issue(), make_issue(title="Pin Helm charts")
    page.goto("/admin/tracker/issue/")
    page.locator("#action-toggle").check()
    expect(page.locator("option[value=reopen]")).to_be_disabled()
    page.locator("select[name=action]").select_option("wont_fix")
    page.locator("button[name=index]").click()
    page.get_by_label("Why").fill("By design")
    press(page, "Enter")
    expect(page.get_by_text("Closed 2 issues as won't fix.")).to_be_visible()
    assert page.url.endswith("/admin/tracker/issue/")


def test_the_project_is_chosen_by_keyboard_and_go_waits_for_a_typed_edit(page, home):
    _, last = make_project("blog"), make_project("shop")
    issue = filed(live_skill(write_skill(home / ".claude" / "skills")))
    page.goto(page_url(apply.draft(issue.skill, actor="ada")))
    page.get_by_label("Show one project").press("ArrowDown")
    page.keyboard.press("ArrowDown")
    press(page, "Enter")
    expect(page.locator(".cl-chosen")).to_have_value(str(last.pk))

    page.locator("[name=cell]").first.fill("Always")
    page.get_by_role("button", name="GO", exact=True).click()
    expect(page.locator(".cl-go:invalid")).to_be_focused()
    assert Issue.objects.get().saved_at is None


def test_a_phone_needs_no_sideways_scrolling(page):
    populate(12, 2, text="W" * 150)
    page.set_viewport_size({"width": 390, "height": 800})
    for url in ("/admin/", "/admin/inbox/", "/admin/settings/", "/admin/jobs/", page_url(Issue.objects.earliest("pk"))):
        page.goto(url)
        expect(page.locator(".cl-page")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, url
