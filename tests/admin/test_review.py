import pytest

from tests.admin.cards import make_card
from tests.factories import make_correction, make_issue, make_project, make_skill
from tracker.corrections import triage
from tracker.models import Correction, Issue, Skill

pytestmark = pytest.mark.django_db
LIST = "/admin/tracker/correction/"
HOUSE = "/admin/corrections/house/"


def decide(correction, verb):
    return f"/admin/review/{correction.pk}/{verb}/"


def test_what_was_set_aside_can_be_found_and_shown_in_the_inbox(admin_client):
    aside = make_correction(quote="pin the charts", state="set_aside", reason="one_off", score=0.1)
    for n in range(15):
        make_card(f"rule {n}")
    assert list(admin_client.get(LIST, {"q": "charts"}).context["cl"].result_list) == [aside]
    page = admin_client.post(LIST, {"action": "move_up", "_selected_action": aside.pk}, follow=True)
    assert page.context["cards"][0].row.quotes.get().correction == triage.inbox()[0] == aside


def test_accept_files_under_the_edited_title_and_skill(post):
    make_skill("deploy")
    post(decide(make_correction(skill=make_skill()), "accept"), title="Deploy with pnpm", skill="deploy")
    assert list(Issue.objects.values_list("title", "skill")) == [("Deploy with pnpm", "deploy")]


def test_accept_with_the_skill_cleared_needs_a_new_skill(post):
    post(decide(make_correction(skill=make_skill()), "accept"), title="Use pnpm", skill="")
    assert Correction.objects.get().state == "needs_skill"


def test_accept_with_a_new_name_plans_the_skill(post):
    assert "no file yet" in post(decide(make_correction(), "accept"), skill="packages")
    assert Skill.objects.get(pk="packages").stage == "planned"


def test_a_second_decision_is_refused_and_plans_nothing(post):
    assert "already filed" in post(decide(make_correction(make_issue()), "accept"), skill="packages")
    assert not Skill.objects.filter(pk="packages").exists()


@pytest.mark.parametrize("typed", ["{pk}", "#{pk}", "#{pk} Use pnpm, not npm", "not npm"])
def test_same_as_takes_a_number_a_suggestion_or_words(post, typed):
    issue, correction = make_issue(), make_correction()
    post(decide(correction, "same"), issue=typed.format(pk=issue.pk))
    assert issue.corrections.get() == correction


def test_same_as_with_ambiguous_words_changes_nothing(post):
    make_issue(), make_issue()
    assert "Several issues match" in post(decide(make_correction(), "same"), issue="pnpm")
    assert Correction.objects.get().state == "review"


def test_a_rejection_is_kept_and_can_be_taken_back(admin_client, post):
    correction = make_correction()
    post(decide(correction, "reject"))
    assert list(admin_client.get(LIST, {"reason": "rejected"}).context["cl"].result_list) == [correction]
    post(decide(correction, "restore"))
    assert list(triage.inbox()) == [correction]


def test_a_group_becomes_one_issue_on_a_planned_skill(post):
    ids = [make_correction(state="needs_skill", group="g").pk for _ in range(2)]
    post(HOUSE, id=ids, home="skill", skill="packages")
    assert list(Issue.objects.values_list("skill", "skill__stage", "count")) == [("packages", "planned", 2)]


@pytest.mark.parametrize("place", ["user", "project"])
def test_a_general_habit_goes_to_a_memory_file_that_does_not_exist_yet(post, home, place):
    correction = make_correction(state="set_aside", reason="general", project=make_project())
    post(f"/admin/corrections/file/?id={correction.pk}", home=place)
    skill = Issue.objects.get().skill
    assert (skill.kind, skill.scope_kind) == ("memory", place)
    assert not list(home.rglob("CLAUDE.md"))


def test_a_rule_spread_over_skills_is_gathered_on_the_memory_file(post):
    spread = [make_correction(make_issue(make_skill(name)), group="g") for name in ("deps", "deploy")]
    spread.append(make_correction(state="needs_skill", group="g"))
    post(HOUSE, id=[correction.pk for correction in spread], home="user")
    assert list(Issue.objects.filter(status="open").values_list("skill__kind", "count")) == [("memory", 3)]


def test_a_triager_needs_no_more_than_the_change_permission(staff):
    staff("view_correction", "change_correction").post(decide(make_correction(), "reject"))
    assert Correction.objects.get().reason == "rejected"


def test_a_group_that_shares_only_a_suggested_name_is_one_issue_in_the_wording_sent(post):
    rules = ("Use pnpm", "Pnpm too")
    ids = [
        make_correction(state="needs_skill", suggested_name="packages", title=rule, quote=rule, rule_key=rule).pk
        for rule in rules
    ]
    post(HOUSE, id=ids, home="user", title="Install with pnpm")
    assert list(Issue.objects.values_list("title", "count")) == [("Install with pnpm", 2)]


@pytest.mark.parametrize("filed_before", [False, True])
def test_a_group_can_be_reworded_as_it_is_filed(post, filed_before):
    first = make_correction(make_issue(), group="g") if filed_before else make_correction(group="g")
    post(HOUSE, id=[first.pk, make_correction(group="g").pk], home="user", title="Install with\r\npnpm")
    assert list(Issue.objects.values_list("title", "expected", "count")) == [("Install with pnpm",) * 2 + (2,)]


def test_filing_a_selection_merges_no_rules_that_are_only_alike(post):
    rules = ("Use pnpm", "Never delete build, run pnpm clean")
    one, other = (make_correction(quote=rule, title=rule, rule_key=rule, group="g") for rule in rules)
    post(f"/admin/corrections/file/?id={one.pk}&id={other.pk}", home="user")
    assert set(Issue.objects.values_list("title", flat=True)) == set(rules)


def test_the_name_of_a_memory_file_never_plans_a_skill(post):
    here, nowhere = make_correction(project=make_project()), make_correction()
    post(decide(here, "accept"), skill="CLAUDE.md")
    post(decide(nowhere, "accept"), skill="CLAUDE.md")
    homes = Issue.objects.order_by("pk").values_list("skill__kind", "skill__scope_kind")
    assert list(homes) == [("memory", "project"), ("memory", "user")]


def test_your_own_memory_file_is_offered_before_it_exists(admin_client, post):
    issue = make_issue()
    [option] = admin_client.get("/admin/lookup/skills/", {"q": "claude"}).json()["options"]
    post(f"/admin/issues/reroute/?id={issue.pk}", skill=option["value"])
    assert Issue.objects.get().skill.kind == "memory"
