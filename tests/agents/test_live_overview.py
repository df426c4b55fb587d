from django.urls import reverse

from tests.agents.live_helpers import ON_MAIN, go_live
from tests.factories import make_project
from tracker.agents.live import switching


def test_the_overview_follows_the_project_filter_and_resumes_what_it_paused(shop, admin_client):
    issue = go_live(shop, ON_MAIN)
    pause, resume = (reverse(f"admin:live_{name}", args=[issue.pk]) for name in ("pause", "resume"))
    admin_client.post(pause)
    assert resume in admin_client.get("/admin/live/").text
    admin_client.post(resume, {"seal": switching.paused(issue).seal})
    assert pause in admin_client.get("/admin/live/").text
    admin_client.post("/admin/project/", {"project": make_project("blog").pk})
    elsewhere = admin_client.get("/admin/live/").text
    assert (pause in elsewhere, "Other projects have 1 live" in elsewhere) == (False, True)
