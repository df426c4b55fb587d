"""The admin in Chromium, as a person uses it."""

import pytest
from playwright.sync_api import expect

from tests.admin.population import populate
from tests.factories import ClaudeChat, make_correction, make_issue, make_skill, write_skill
from tracker.admin.base import page_url
from tracker.models import Correction, Issue, Skill
from tracker.serving.signin import new_link

pytestmark = pytest.mark.browser


def press(page, key):
    """A key that sends a form."""
    expect(page.locator(":focus")).to_be_visible()
    with page.expect_navigation():
        page.keyboard.press(key)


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
    assert skill_file.read_text().splitlines() == [*original.splitlines(), *shown]
    assert "pnpm" in shown[-1]
    assert Issue.objects.get().is_open

    visitor.get_by_role("button", name="Confirm and close").click()
    expect(visitor.get_by_text("Closed, stated proof")).to_be_visible()
    assert Skill.objects.get(pk="deps").open_issues == 0


def test_the_inbox_is_worked_through_by_keyboard(page):
    issue = make_issue(title="Pin Helm charts")
    rows = [make_correction(skill=make_skill(), title=f"Rule {n}", rank=-n) for n in range(4)]
    Correction.objects.filter(pk=rows[2].pk).update(likely_issue=issue)

    def states():
        return [(row.state, row.issue and row.issue.title) for row in Correction.objects.order_by("pk")]

    page.goto("/admin/review/")
    expect(page.locator(".cl-case").first).to_be_focused()
    page.keyboard.press("j")
    press(page, "r")
    press(page, "s")
    assert states()[:3] == [("review", None), ("set_aside", None), ("filed", "Pin Helm charts")]
    press(page, "u")
    assert states()[2] == ("review", None)

    expect(page.locator(".cl-case").first).to_be_focused()
    page.keyboard.press("e")
    page.keyboard.press("End")
    page.keyboard.type(" as usual")
    page.keyboard.press("Escape")
    press(page, "a")
    assert states()[0] == ("filed", "Rule 0 as usual")

    expect(page.locator(".cl-case").first).to_be_focused()
    page.keyboard.type("jshelm")
    expect(page.locator("datalist option[value*='Pin Helm charts']")).to_be_attached()
    press(page, "Enter")
    assert states()[3] == ("filed", "Pin Helm charts")


def test_issues_are_closed_in_bulk_from_the_list(page):
    make_issue(), make_issue(title="Pin Helm charts")
    page.goto("/admin/tracker/issue/")
    page.locator("#action-toggle").check()
    page.locator("select[name=action]").select_option("wont_fix")
    page.locator("button[name=index]").click()
    page.get_by_label("Why").fill("By design")
    press(page, "Enter")
    expect(page.get_by_text("Closed 2 issues as won't fix.")).to_be_visible()
    assert page.url.endswith("/admin/tracker/issue/")


def test_a_phone_needs_no_sideways_scrolling(page):
    populate(12, 2, text="W" * 150)
    page.set_viewport_size({"width": 390, "height": 800})
    for url in ("/admin/", "/admin/review/", "/admin/needs-skill/", page_url(Issue.objects.earliest("pk"))):
        page.goto(url)
        expect(page.locator(".cl-page")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, url


def test_enter_in_the_rule_accepts_it(page):
    make_correction(skill=make_skill())
    page.goto("/admin/review/")
    page.get_by_label("Rule").fill("Add packages with pnpm")
    press(page, "Enter")
    assert Issue.objects.get().title == "Add packages with pnpm"
