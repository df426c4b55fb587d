import subprocess
import sys
from urllib.request import HTTPCookieProcessor, build_opener

from tests.conftest import MANAGE
from tests.factories import write_skill
from tracker.serving.server import LINK_PREFIX


def test_the_demo_serves_its_own_issues_and_touches_none_of_the_users(home):
    write_skill(home / ".claude" / "skills", "private-skill")
    command = [sys.executable, str(MANAGE), "demo", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            link = next(line for line in demo.stdout if line.startswith(LINK_PREFIX)).removeprefix(LINK_PREFIX)
            browser, site = build_opener(HTTPCookieProcessor()), link.partition("/sign-in/")[0]
            browser.open(link.strip())
            issues = browser.open(f"{site}/admin/tracker/issue/").read().decode()
            closed = browser.open(f"{site}/admin/tracker/issue/?show=closed").read().decode()
            skills = browser.open(f"{site}/admin/tracker/skill/").read().decode()
        finally:
            demo.kill()
    assert "pnpm" in issues
    assert "Closed, observed proof" in closed
    assert "changelog" in skills
    assert "private-skill" not in skills
    assert not (home / "data" / "correctionloop.sqlite3").exists()
