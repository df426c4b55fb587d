import pytest
from django.utils import timezone

from tests.apply.helpers import drafted, fix, fresh, scripted, work
from tests.factories import ClaudeChat
from tracker.admin.base import page_url
from tracker.models import Job

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_go_proof_closed_relapse_reopened(page, cli, issue, path, home, monkeypatch):
    from playwright.sync_api import expect

    scripted(monkeypatch, draft=drafted(fix("with npm", "with pnpm", forbidden_call="npm install")))
    panel = page.locator("#apply")
    page.goto(page_url(issue))
    page.get_by_role("button", name="Have the model draft it").click()
    expect(panel.get_by_role("status")).to_contain_text("Drafting", timeout=20_000)
    work()
    expect(panel.locator("ins", has_text="Install packages with pnpm.")).to_be_visible(timeout=20_000)

    page.get_by_role("button", name="GO", exact=True).click()
    expect(panel.get_by_role("status")).to_contain_text("Proving", timeout=20_000)
    assert ("with pnpm" in path.read_text(), fresh(issue).status) == (True, "open")
    page.evaluate("window.isSamePage = true")
    Job.objects.filter(kind=Job.Kind.PROVE).update(state=Job.State.RUNNING, message="Half way")
    expect(panel.get_by_role("status")).to_contain_text("Half way", timeout=20_000)
    assert page.evaluate("window.isSamePage")
    Job.objects.filter(kind=Job.Kind.PROVE).update(state=Job.State.QUEUED)
    work()
    expect(page.get_by_text("Closed, behavior proof")).to_be_visible(timeout=20_000)
    expect(page.locator("#proofs .cl-trial")).to_have_count(2)

    monkeypatch.setenv("CORRECTIONLOOP_MODEL", "none")
    for name in ("later", "again"):
        chat = ClaudeChat(home / "chats" / f"{name}.jsonl", cwd=home, start=timezone.now())
        chat.user(f"add a package {name}").skill("deps").bash("npm install left-pad").agent("Installed.")
    assert cli("capture", home / "chats").code == 0
    page.reload()
    expect(page.locator("header .cl-badge", has_text="Reopened")).to_be_visible()
    expect(panel).to_contain_text("It came back")
    assert cli("surface", "--json").json["candidates"][0]["reasons"] == ["reopened"]
