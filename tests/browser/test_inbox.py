"""The inbox and its forms, by keyboard."""

import pytest
from playwright.sync_api import expect

from audit.models.patterns import CONTRACT_FIELDS
from audit.patterns.contracts import write_contract
from tests.admin.cards import make_card
from tests.browser.fixtures import press
from tests.factories import make_issue, make_skill
from tracker.admin.base import page_url
from tracker.models import Decision, Issue

pytestmark = pytest.mark.browser


def test_the_inbox_is_worked_through_by_keyboard(page):
    issue = make_issue(title="Pin Helm charts")
    for n in range(5):
        make_card(f"Rule {n}", skill=make_skill())
    page.goto("/admin/inbox/")
    order = [field.input_value() for field in page.locator(".cl-rule").all()]
    expect(page.locator(".cl-case").first).to_be_focused()

    page.keyboard.type("jjj")
    press(page, "r")
    expect(page.locator(".cl-case:focus .cl-rule")).to_have_value(order[4])
    press(page, "u")
    press(page, "a")
    assert Issue.objects.latest("pk").title == order[3]

    expect(page.locator(".cl-case:focus")).to_be_visible()
    page.keyboard.press("e")
    page.keyboard.press("End")
    page.keyboard.type(" as usual")
    press(page, "Enter")
    assert Issue.objects.latest("pk").title == f"{order[4]} as usual"

    expect(page.locator(".cl-case:focus")).to_be_visible()
    page.keyboard.type("ohelm")
    expect(page.locator("datalist option[value*='Pin Helm charts']")).to_be_attached()
    press(page, "Enter")
    assert issue.corrections.get().quote == order[2]


def test_a_refused_card_comes_back_as_typed_and_a_double_click_files_once(page):
    make_card("first rule", "first rule", "first rule")
    row = make_card("always use pnpm", "pin the charts")
    page.goto("/admin/inbox/")
    card = page.locator(f"#card-{row.pk}")
    card.locator(".cl-rule").fill("Install with pnpm")
    card.get_by_role("checkbox", name="pin the charts").uncheck()
    card.get_by_label("Lives in").fill("two words")
    press(page, "Enter")

    expect(card.get_by_role("alert")).to_contain_text("cannot name a skill")
    expect(card.locator(".cl-rule")).to_have_value("Install with pnpm")
    expect(card.get_by_role("checkbox", name="pin the charts")).not_to_be_checked()
    expect(card.get_by_label("Lives in")).to_be_focused()
    card.get_by_label("Lives in").fill("packages")
    card.get_by_role("button", name="Accept").dblclick()
    expect(page.get_by_role("status")).to_contain_text("Filed on")
    assert (list(Issue.objects.values_list("title", "count")), Decision.objects.count()) == (
        [("Install with pnpm", 1)],
        1,
    )


def test_enter_chooses_no_verdict_and_a_double_click_records_one(page):
    contract = write_contract(make_issue(), dict.fromkeys(CONTRACT_FIELDS, "The lock file stays."), actor="tester")
    page.goto(page_url(contract))
    page.get_by_label("Sample size").fill("15 sessions")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Reverted").dblclick()
    expect(page.get_by_role("status")).to_be_visible()
    assert list(contract.results.values_list("verdict", "sample")) == [("reverted", "15 sessions")]


def test_the_user_page_fits_a_laptop(page, admin_user):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(page_url(admin_user))
    page.get_by_text("Single permissions").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280
