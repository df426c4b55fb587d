import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from audit.models import CONTRACT_FIELDS, PatternRun
from tests.audit.patterns.conftest import CLOCKS, PNPM
from tests.factories import make_correction, make_issue, make_project, make_skill
from tests.llm.fakes import FakeModel, use_model
from tracker import issues
from tracker.lib.markdown import inert
from tracker.llm.types import BadReply, ModelDown
from tracker.models import Guard
from tracker.wording import embedding


def names(found, kind="patterns"):
    return [pattern["name"].removesuffix(" here") for pattern in found[kind]]


def test_two_repositories_make_a_pattern_with_one_action_and_a_contract(cli, recurring):
    found = cli("patterns", "--json").json
    [pattern] = found["patterns"]
    assert {case["repo"] for case in pattern["evidence"]} == {"shop", "blog"}
    assert pattern["action"]["kind"] == "hook" and all(pattern["contract"][name] for name in CONTRACT_FIELDS)
    assert [each["title"] for each in found["seen_once"]] == ["Invoices are numbered by year"]


def test_the_report_is_private_and_says_that_no_model_was_used(cli, recurring, home):
    path = Path(cli("patterns", "--json").json["report"])
    parts = ("## Summary", "## Ranked patterns", "## Watch-list", "## Caveats", "No language model")
    assert path.is_relative_to(home / "data") and all(part in path.read_text() for part in parts)


def test_one_repository_is_only_watched(cli, learn):
    learn(shop=[PNPM, f"{PNPM} here"])
    found = cli("patterns", "--json").json
    assert (names(found), names(found, "watch_list"), found["watch_list"][0]["action"]) == ([], [PNPM], None)
    assert cli("patterns", "accept", found["watch_list"][0]["id"]).code == 1


def test_an_empty_database_gives_an_empty_report(cli):
    assert cli("patterns", "--json").json["patterns"] == []


def test_a_pattern_across_products_outranks_a_larger_one_within_a_product(cli, learn):
    learn(shop=[PNPM, CLOCKS], api=[PNPM], web=[PNPM], blog=[CLOCKS])
    assert names(cli("patterns", "--json").json) == [PNPM, CLOCKS]
    cli("patterns", "product", "Store", "shop", "api", "web")
    assert names(cli("patterns", "--json").json) == [CLOCKS, PNPM]


def test_lasting_corrections_count_with_learnings(cli, learn):
    learn(shop=[PNPM])
    make_correction(make_issue(title=PNPM), project=make_project("api"))
    make_correction(title=PNPM, project=make_project("web"))
    [pattern] = cli("patterns", "--json").json["patterns"]
    assert (pattern["repositories"], pattern["action"]["kind"], pattern["action"]["skill"]) == (2, "skill_edit", "deps")


def test_one_shape_is_found_under_different_topics(cli, learn, embeddings):
    learn(shop=["The import job swallowed the error and reported success"], blog=["Uploads failed silently for a week"])
    assert names(cli("patterns", "--json").json) == ["A failure stays silent"]


def test_shared_words_stand_in_for_missing_embeddings(cli, recurring, monkeypatch):
    monkeypatch.setattr(embedding, "_load", lambda: "No embeddings.")
    found = cli("patterns", "--json").json
    assert (names(found), found["judge"]) == ([PNPM], "words") and "No embeddings." in found["caveats"]


def test_what_a_rule_or_guard_covers_is_skipped(cli, learn):
    learn(shop=[PNPM, CLOCKS], blog=[PNPM, CLOCKS])
    issues.mark_saved(make_issue(title=PNPM), actor="tester")
    guard = Guard.objects.create(issue=make_issue(title=CLOCKS), command="true", origin="import")
    assert names(cli("patterns", "--json").json) == [CLOCKS]
    Guard.objects.filter(pk=guard.pk).update(outcome="clean")
    found = cli("patterns", "--json").json
    assert (names(found), sorted(names(found, "covered"))) == ([], [CLOCKS, PNPM])


def test_a_rule_in_another_project_covers_nothing(cli, recurring):
    issues.mark_saved(make_issue(make_skill(project=make_project("api")), title=PNPM), actor="tester")
    assert names(cli("patterns", "--json").json) == [PNPM]


def test_each_run_says_what_came_back_and_a_dismissal_lasts(cli, recurring, learn):
    [first] = cli("patterns", "--json").json["patterns"]
    cli("patterns", "dismiss", first["id"])
    learn(api=[PNPM])
    assert "1 of the last run's 1 pattern came back, 1 with new evidence." in cli("patterns").out
    found = cli("patterns", "--json").json
    assert (found["patterns"], found["dismissed"][0]["id"], found["grew"]) == ([], first["id"], 0)


@given(st.text("`\\<>a![]()|# ", max_size=14))
def test_imported_text_makes_no_markup(text):
    html = MarkdownIt().render(inert(f"{text}<b>![a](x){text}"))
    assert not any(tag in html for tag in ("<b>", "<img", "<a ", "<h"))


def grouping(request):
    lines = map(json.loads, request.prompt.split("\n")[1:])
    members = [line["n"] for line in lines if "pnpm" in line["title"]]
    return {"groups": [{"name": "Wrong tool", "shape": "npm ran.", "members": [*members, 99]}]}


def verdict(**changes):
    action = {"action_kind": "rule", "action": "Use pnpm.", "skill": None, "preventability": "partly"}
    named = {"members": [1, 2], "name": "The wrong package manager", "shape": "npm ran.", "covered_by": []}
    return named | action | {"contract": dict.fromkeys(CONTRACT_FIELDS, "Said.")} | changes


def test_the_model_names_and_checks_the_clusters(cli, recurring, monkeypatch, tmp_path):
    model = use_model(monkeypatch, FakeModel(patterns=grouping, pattern_check=verdict(skill="../x")))
    [pattern] = cli("patterns", "--json").json["patterns"]
    assert (pattern["name"], pattern["score"], pattern["action"]["skill"]) == ("The wrong package manager", 8, None)
    assert all(str(tmp_path) not in request.prompt for request in model.requests)


@pytest.mark.parametrize("changes", [{"members": [1]}, {"covered_by": [1]}])
def test_the_check_can_throw_a_cluster_out_or_find_it_covered(cli, recurring, monkeypatch, changes):
    issues.mark_saved(make_issue(title="Install with pnpm"), actor="tester")
    use_model(monkeypatch, FakeModel(patterns=grouping, pattern_check=verdict(**changes)))
    found = cli("patterns", "--json").json
    assert (found["patterns"], len(found["covered"])) == ([], len(changes.get("covered_by", [])))


def test_a_large_corpus_is_read_in_parts_whose_groups_are_joined(cli, learn, monkeypatch):
    learn(**{name: [f"{PNPM} in {name}"] for name in ("shop", "blog", "api", "web")})
    monkeypatch.setattr("audit.patterns.judging.REQUEST_CHARACTERS", 200)

    def everything(request):
        return {"groups": [{"name": "pnpm", "shape": "x", "members": [1, 2]}]}

    use_model(monkeypatch, FakeModel(patterns=everything, pattern_check=verdict(members=[1, 2, 3, 4])))
    assert cli("patterns", "--json").json["patterns"][0]["repositories"] == 4


def test_a_model_that_is_down_records_no_run(cli, recurring, monkeypatch):
    use_model(monkeypatch, FakeModel(patterns=ModelDown("No key.")))
    result = cli("patterns")
    assert (result.code, PatternRun.objects.exists()) == (1, False) and "No key." in result.err


def test_a_failed_check_is_said_out_loud(cli, recurring, monkeypatch):
    use_model(monkeypatch, FakeModel(patterns=grouping, pattern_check=BadReply("Cut off.")))
    result = cli("patterns", "--json")
    assert (result.code, names(result.json)) == (1, ["Wrong tool"]) and "did not check" in result.err


def corrected(title, project, scenario="When asked to add lodash and tidy up the cart module", skill=None):
    issue = make_issue(skill, title=title)
    make_correction(issue, quote=f"remember: {title}", scenario=scenario, project=make_project(project))


def test_unrelated_rules_from_one_situation_are_no_pattern(cli):
    corrected("Store timestamps in UTC", "shop")
    corrected("Delete feature flags once they are rolled out", "blog")
    assert names(cli("patterns", "--json").json) == []


def test_a_correction_becomes_a_rule_where_its_skill_is_one_projects_own(cli):
    title, skill = "Link the ticket in the description", make_skill(project=make_project("shop"))
    for project in ("shop", "blog"):
        corrected(title, project, "When opening a pull request", skill)
    [pattern] = cli("patterns", "--json").json["patterns"]
    assert (pattern["action"]["kind"], pattern["shape"]) == ("rule", f"When opening a pull request: {title}")


def test_a_rule_for_one_case_does_not_cover_its_shape(cli, learn, embeddings):
    uploads = "Uploads failed silently for a week"
    learn(shop=["The import job swallowed the error and reported success"], blog=[uploads])
    issues.mark_saved(make_issue(title=uploads), actor="tester")
    assert names(cli("patterns", "--json").json) == ["A failure stays silent"]


def test_what_the_check_narrows_to_one_repository_has_no_action(cli, learn, monkeypatch):
    learn(shop=[PNPM, f"{PNPM} here"], blog=["Blog posts mention pnpm"])

    def shop_only(request):
        lessons = map(json.loads, filter(lambda line: '"repo"' in line, request.prompt.split("\n")))
        return verdict(members=[lesson["n"] for lesson in lessons if PNPM in lesson["title"]])

    use_model(monkeypatch, FakeModel(patterns=grouping, pattern_check=shop_only))
    [watched] = cli("patterns", "--json").json["watch_list"]
    assert (watched["action"], cli("patterns", "accept", watched["id"]).code) == (None, 1)


def test_members_beyond_the_checked_sample_still_count(cli, learn, monkeypatch):
    learn(shop=[f"{PNPM} in {name}" for name in ("CI", "docs", "hooks")], blog=[PNPM])
    monkeypatch.setattr("audit.patterns.judging.CHECKED_MEMBERS", 2)
    use_model(monkeypatch, FakeModel(patterns=grouping, pattern_check=verdict()))
    assert len(cli("patterns", "--json").json["patterns"][0]["evidence"]) == 4
