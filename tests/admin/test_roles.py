"""Every action and button, for every role, against the table in docs/deployment.md."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission, User
from django.core.management.sql import emit_post_migrate_signal
from django.db import transaction
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.urls import resolve, reverse

from tests.admin.population import pages, populate, with_every_state
from tests.factories import make_issue
from tracker import issues
from tracker.admin import extensions
from tracker.admin.base import page_url
from tracker.models import Guard, Issue
from tracker.serving.team.roles import FIRST_LISTED

ROLES = ["Viewer", "Triager", "Approver", "Superuser"]
MANUAL = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text(encoding="utf-8")
LEAST_ROLE = dict(re.findall(rf"^\| (.+) \| ({'|'.join(ROLES)}) \|$", MANUAL, re.MULTILINE))
# By the table's words: our routes that take a POST, and as MODEL.VERB the forms and actions of Django's lists.
TASKS = {
    "Read the pages": "health_refresh project_choose",
    "Decide the inbox": """repeat_file repeat_same_as repeat_reject repeat_draft repeat_bring_back decision_undo
        corrections_house
        correction_accept correction_same_as correction_reject correction_restore correction_file
        correction.move_up correction.file correction.reject rule_issue note_issue""",
    "Edit, move, snooze, reopen and archive issues": """issue_edit issue_reroute issue_snooze issue_wake issue_reopen
        issue_unmerge issue_waive issue_verify health_rollup
        issue.reroute issue.snooze issue.wake_all issue.reopen issue.unmerge""",
    "Merge or won't-fix an issue with no guard or live watch": "issue_merge issue_wont_fix issue.merge issue.wont_fix",
    "Plan skills; draft, edit and replay changes": """skill.add proposal_draft proposal_redraft proposal_edit
        proposal_reject proposal_prove issue_replay issue_extract watch_draft watch_read
        skill_remove rules_measure proposal_prune""",
    "Score runs, decide patterns, write contracts": """scores_record scores_score pattern_accept pattern_dismiss
        issue_contract contract_result contract_take_back pattern_bring_back""",
    "Start capture, patterns or garden": "capture_start chore_patterns chore_garden",
    "Give GO, undo it, close on a proof": """issue_go proposal_go proposal_undo issue_confirm
        proposal_branch_go proposal_branch_check proposal_branch_give_up""",
    "Set watches and guards": """issue_enforce guard_retire guards_check guard_self_test guard_close
        watch_edit watch_accept watch_remove watch_excuse watch_unexcuse
        live_go live_narrow live_pause live_resume live_remove live_withdraw live_share live_shared""",
    "Merge skills; merge or exclude projects": "skill_merge project_merge skill.merge project.merge project.change",
    "Change thresholds, add lessons, export, open Doctor": """settings_thresholds health_tune health_threshold
        lesson_add chore_export doctor_refresh doctor_counters""",
    "Choose the model, change this machine's settings, ingest, start the demo": """model_choose settings_machine
        chore_ingest demo_start project_reviews""",
    "Manage accounts": """user.add user.change user.delete_selected group.add group.change group.delete_selected""",
}
pytestmark = pytest.mark.django_db
admin.autodiscover()


class Admitted(Exception):
    pass


@pytest.fixture(params=ROLES)
def person(request):
    user = User.objects.create(username="member", is_staff=True, is_superuser=request.param == "Superuser")
    user.groups.set(Group.objects.filter(name=request.param))
    client = Client()
    client.force_login(user)
    client.user, client.role = user, request.param
    return client


@pytest.fixture
def admits(monkeypatch):
    """Whether a route lets a POST through to its view, which is not run."""

    def admit(request, respond):
        if request.method == "POST":
            raise Admitted
        return respond()

    def ask(client, url):
        try:
            with transaction.atomic():
                client.post(url)
        except Admitted:
            return True
        return False

    monkeypatch.setattr("tracker.admin.base.once", admit)
    return ask


def test_the_table_and_this_test_name_the_same_tasks():
    assert set(LEAST_ROLE) == set(TASKS)


def test_a_role_may_do_exactly_what_the_table_says(person, admits, rf):
    routes = {route.name: "/admin/" + re.sub(r"<[^>]+>", "1", str(route.pattern)) for route in extensions.routes}
    allowed = {name for name, url in routes.items() if admits(person, url)}
    request = rf.get("/")
    request.user = person.user
    for model, page in admin.site._registry.items():
        verbs = {"add": page.has_add_permission(request), "change": page.has_change_permission(request)}
        verbs |= dict.fromkeys(page.get_actions(request), True)
        allowed |= {f"{model._meta.model_name}.{verb}" for verb, may in verbs.items() if may}
    rank = ROLES.index
    documented = (TASKS[task] for task, least in LEAST_ROLE.items() if rank(least) <= rank(person.role))
    assert allowed == set(" ".join(documented).split())


@pytest.mark.parametrize("person", ROLES[:-1], indirect=True)
def test_no_page_offers_a_button_or_a_link_that_refuses(person, admits, short_inbox):
    populate(12, 2)
    start = [reverse("admin:index"), *with_every_state()]
    addresses = {name: url for name, url in pages().items() if " tab " not in name}
    found = {url: person.get(url) for url in {*start, *addresses.values()}}
    open_to_all = [url for name, url in addresses.items() if re.search(r"changelist|page", name)]
    assert [url for url in open_to_all if found[url].status_code >= 400 and not re.search("auth|tasks", url)] == []
    html = {url: page.text for url, page in found.items() if page.status_code == 200}
    links, forms = {}, {}
    for url, text in html.items():
        for target in re.findall(r'<a\b[^>]*\bhref="(/admin/[^"#]*)', text):
            links.setdefault(resolve(urlsplit(unescape(target)).path).url_name, (unescape(target), url))
        for form in re.findall(r'<form\b[^>]*\bmethod="post".*?</form>', text, re.DOTALL):
            for target in re.findall(r'action="(/admin/[^"]*)', form) if "<button" in form else []:
                forms.setdefault(resolve(urlsplit(target).path).url_name, (target, url))
    del forms["logout"]
    assert len(links) > 20
    assert [link for link in links.values() if (found.get(link[0]) or person.get(link[0])).status_code == 403] == []
    assert [form for form in forms.values() if not admits(person, form[0])] == []


@pytest.mark.parametrize("person", ["Triager", "Approver"], indirect=True)
@pytest.mark.parametrize("action", ["wont_fix", "merge"])
def test_only_an_approver_closes_an_issue_that_has_a_guard(person, action):
    other, issue = make_issue(), make_issue()
    Guard.objects.create(issue=issue, command="true")
    url, may = f"/admin/issues/{action}/?id={issue.pk}", person.role == "Approver"
    assert (url in person.get(page_url(issue)).text) == may
    barred = re.search(r'id="barred-actions"[^>]*>(.*?)<', person.get("/admin/tracker/issue/").text)[1]
    assert json.loads(barred)[action] == ([] if may else [str(issue.pk)])
    assert ("Only an Approver can close it" in person.get(url).text) != may
    person.post(url, {"keep": other.pk})
    assert Issue.objects.get(pk=issue.pk).is_open != may


@pytest.mark.parametrize("person", ["Triager", "Approver"], indirect=True)
def test_only_an_approver_is_offered_to_say_that_a_fix_held(person):
    issues.mark_saved(issue := make_issue(), actor="tester")
    for url in (page_url(issue), "/admin/health/lists/watch/"):
        assert ('value="held"' in person.get(url).text) == (person.role == "Approver")


@pytest.mark.parametrize(("upgrades", "taken_back"), [(True, {"change_project", "view_event"}), (False, set())])
def test_only_the_upgrade_narrows_a_group_and_keeps_what_a_person_granted(upgrades, taken_back):
    triager = Group.objects.get(name="Triager")
    granted = {"change_project", "view_event", "view_user", "go_proposal", "add_guard", "delete_issue"}
    triager.permissions.add(*Permission.objects.filter(codename__in=granted))
    before = set(triager.permissions.values_list("codename", flat=True))
    plan = [(MigrationLoader(None).get_migration(*FIRST_LISTED), False)] if upgrades else []
    emit_post_migrate_signal(0, False, "default", plan=plan)
    assert before - set(triager.permissions.values_list("codename", flat=True)) == taken_back
