"""Every number opens exactly its rows."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from tests.admin.cards import make_card
from tests.admin.population import populate, with_every_state
from tests.factories import make_issue, make_project, make_skill
from tracker import issues
from tracker.models import CaptureRun, Event, Issue, Project, SourceFile

pytestmark = pytest.mark.django_db


def rows_at(client, url):
    context = client.get(url).context
    return context["cl"].result_count if "cl" in context else context["page"].paginator.count


def numbered_links(html):
    found = re.findall(
        r'<a\b[^>]*href="(/admin/[^"]*)"[^>]*>(?:<b>|[^<\d]*<span class="cl-badge">)?(\d+)(?:<| files?<)', html
    )
    return [(unescape(url), int(number)) for url, number in found]


@pytest.mark.parametrize("one_project", [False, True])
def test_each_number_on_the_dashboard_and_the_inbox_is_the_size_of_its_list(
    admin_client, post, short_inbox, one_project
):
    populate(60, 12)
    with_every_state()
    failed = make_issue()
    issues.mark_saved(failed, actor="tester")
    issues.record_proof(failed, level="behavior", verdict="failed", actor="tester")
    make_card("pin the charts", "pin them", state="needs_skill", suggested_name="helm")
    for n, reason in enumerate(["subagent"] * 3 + ["headless"] * 2):
        SourceFile.objects.create(key=f"k{n}", machine="m", path=f"/{n}", skip_reason=reason)
    CaptureRun.objects.create(
        machine="m", finished_at=timezone.now(), summary={"skipped": {"subagent": 1, "headless": 2}}
    )
    if one_project:
        post("/admin/project/", project=Project.objects.first().pk)
    links = numbered_links(admin_client.get("/admin/").text + admin_client.get("/admin/inbox/").text)
    assert len(links) >= 10
    sizes = {url: rows_at(admin_client, url) for url in dict(links)}
    assert [(url, sizes[url]) for url, _ in links] == links


def test_more_skills_unfolds_exactly_the_others_that_need_a_rewrite(admin_client):
    for n in range(10):
        make_issue(make_skill(f"skill-{n}"), count=3)
    make_issue(make_skill("skill-quiet"))
    shown, folded = admin_client.get("/admin/").text.split("2 more skills")
    names = [re.findall(r">(skill-\w+)</a>", part) for part in (shown, folded.partition("</details>")[0])]
    assert (len(names[1]), sorted(names[0] + names[1])) == (2, [f"skill-{n}" for n in range(10)])


def test_health_follows_the_project_filter(admin_client, post):
    shop, blog = make_project("shop"), make_project("blog")
    for project in (shop, blog, blog):
        issues.record_proof(make_issue(project=project), level="stated", verdict="passed", actor="tester")
    long_ago = timezone.now() - timedelta(days=999)
    Issue.objects.update(saved_at=long_ago, closed_at=long_ago, last_heard_at=long_ago)
    Event.objects.update(at=long_ago)
    post("/admin/project/", project=shop.pk)
    stats = admin_client.get("/admin/health/").context["stats"]
    assert (stats.funnel["proven"], stats.proofs["stated"], stats.watch_list.count) == (1, 1, 1)
    assert rows_at(admin_client, "/admin/health/lists/watch/") == 1
    assert "Archived 1 issue." in post("/admin/health/rollup/")
