"""The twenty ways in which people spoil a learning ledger. Each is impossible here, or is caught."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from tests.audit.conftest import GUARD, fresh, reopenings
from tests.audit.helpers import age, fixed
from tests.factories import ClaudeChat, make_issue, write_skill
from tracker import issues
from tracker.admin.base import page_url
from tracker.models import Correction, Issue, Proposal, ProposalItem


def doctor(cli, part="problems"):
    return [problem["kind"] for problem in cli("doctor", "--json").json[part]]


def test_logging_every_failed_command(shop):
    chat = ClaudeChat(shop.root.parent / "chat.jsonl", cwd=shop.root).user("add lodash").skill("deps")
    chat.bash("gti status", "gti: command not found", error=True).bash("git status")
    chat.bash("pnpm test", "1 test failed", error=True).tool("Edit", {"file_path": "a.js"}).bash("pnpm test")
    assert shop.ok("capture", chat.agent("Done.").path)["messages"] == 1
    assert not Issue.objects.exists()


def test_a_free_text_pattern_key(shop):
    shop.filed("Use pnpm to add packages", "--key", "fixed the thing")
    assert doctor(shop.cli) == ["vague_key"]


def test_hand_writing_an_id(shop):
    with pytest.raises(CommandError, match="unrecognized arguments: --id"):
        call_command("record", "Use pnpm", "--id", "lrn-20250917-001")
    first = shop.filed("Use pnpm", "--key", "npm-used", "--task", "1")
    assert shop.filed("Add packages with pnpm", "--key", "npm-used", "--task", "2") == first


def test_promoting_on_first_occurrence(shop):
    shop.filed("Pin exact versions")
    assert shop.ok("surface")["candidates"] == []
    assert shop.saved().events.filter(action="override").count() == 1


def test_copying_the_whole_incident_into_the_rule(shop):
    story = "Yesterday the build broke for two hours and we lost the release window because of the lockfile."
    before = shop.skill.read_text()
    shop.saved("Use pnpm to add packages", "--kind", "reality", "--cause", story)
    assert story not in shop.skill.read_text().removeprefix(before)
    assert story in next((shop.skill.parent / "references").iterdir()).read_text()


def test_skipping_the_watch_predicate(shop):
    issue = shop.filed()
    proposal = shop.ok("apply", "deps")["proposal"]
    assert shop.cli("apply", "--edit", proposal, "--watch", " ").code != 0
    shop.ok("apply", "--go", proposal)
    assert fresh(issue).watch.strip()


def test_promoting_with_no_target(cli):
    issue = make_issue()
    assert cli("apply", "deps").code == 1
    assert cli("audit", "verify", issue.pk, "--result", "held").code == 1
    assert cli("audit", "stats", "--json").json["funnel"]["applied"] == 0


def test_writing_the_rule_to_two_homes(shop):
    write_skill(shop.root / ".claude/skills", "setup", "Set up a new checkout.")
    for skill in ("deps", "setup"):
        shop.closed("Use pnpm to add packages", "--key", "npm-used", skill=skill)
    assert doctor(shop.cli) == ["two_homes"]


def test_never_checking_promoted_rules(shop):
    issue = shop.closed()
    age(100)
    assert "stale_watch" in doctor(shop.cli, "warnings")
    assert shop.ok("audit", "stats")["due_for_probe"]["issues"][0]["watch"] == issue.watch
    assert "probe" in shop.cli("brief").out


def test_promoting_the_same_wording_after_a_failure(shop):
    issue = shop.closed()
    shop.ok("audit", "verify", issue.pk, "--result", "recurred")
    shop.ok("apply", "deps")
    first, second = (item.edits[0]["new"] for item in ProposalItem.objects.order_by("pk"))
    assert first != second


def test_deleting_stale_entries(shop, admin_client):
    issue = shop.closed()
    age(31)
    assert shop.ok("audit", "rollup")["archived"] == [issue.pk]
    assert admin_client.post(page_url(issue).replace("change", "delete"), {"post": "yes"}).status_code == 403
    assert issue.pk in [each["id"] for each in shop.cli("tracker", "issues", "deps", "--status", "all").json]
    assert (shop.filed(), fresh(issue).status, fresh(issue).archived_at) == (issue, "open", None)


def test_two_rows_for_one_problem(shop):
    keep, drop = shop.filed("Use pnpm", "--key", "npm-used"), shop.filed("Leave the lockfile to one tool")
    issues.edit(drop, actor="tester", pattern_key="NPM_used")
    assert doctor(shop.cli) == ["duplicate"]
    issues.merge(keep, drop, actor="tester")
    assert (doctor(shop.cli), fresh(keep).count, Correction.objects.count()) == ([], 2, 2)


def test_never_running_doctor(cli):
    make_issue(pattern_key="bug")
    assert "doctor finds 1 problem" in cli("audit", "stats").err


def test_leaving_the_reminder_unwired(cli):
    assert "unwired" in doctor(cli, "warnings")


def test_a_rule_that_keeps_holding_never_becomes_a_skill(shop):
    issue = shop.closed("Use pnpm to add packages", "--key", "add-with-pnpm")
    for _ in range(3):
        shop.ok("audit", "verify", issue.pk, "--result", "held")
    assert [each["id"] for each in shop.ok("audit", "stats")["keeps_holding"]["issues"]] == [issue.pk]
    proposal = shop.ok("audit", "extract", issue.pk)["proposal"]
    skeleton = shop.root / ".claude/skills/add-with-pnpm/SKILL.md"
    assert not skeleton.exists()
    shop.ok("apply", "--go", proposal)
    assert all(part in skeleton.read_text() for part in ("name: add-with-pnpm", "Use pnpm", "held 3 times", "TODO"))
    assert shop.ok("audit", "stats")["keeps_holding"]["count"] == 0


def test_leaving_a_rule_as_prose_when_it_could_be_a_command(shop):
    issue = shop.closed()
    assert "prevention_debt" in doctor(shop.cli, "warnings")
    shop.ok("audit", "enforce", issue.pk, "--cmd", GUARD)
    assert shop.ok("audit", "stats")["prevention_debt"]["count"] == 0


def test_hand_editing_a_rule_into_a_file(shop):
    issue = shop.filed()
    shop.skill.write_text(shop.skill.read_text() + "\nUse pnpm to add packages, never npm.\n")
    shop.ok("apply", "--confirm", issue.pk)
    assert (Proposal.objects.count(), shop.check().json["homes"]["checked"]) == (0, 1)
    shop.remove_lines()
    assert [shop.check().code for _ in range(2)] == [1, 1]
    assert reopenings(issue) == 1


def test_treating_a_broken_guard_as_a_regression(shop):
    (shop.root / "guard.sh").write_text("exit 0\n")
    issue = shop.guarded("sh guard.sh")
    (shop.root / "guard.sh").unlink()
    result = shop.check()
    assert (result.code, result.json["broken_guards"], fresh(issue).status) == (0, [issue.pk], "closed")


def test_treating_all_verification_as_equal(shop):
    issue = shop.closed()
    steps = [("probe", "--result", "held"), ("enforce", "--cmd", GUARD), ("verify", "--result", "held")]
    for (action, *flags), level in zip(steps, ("behavior", "artifact", "artifact"), strict=True):
        shop.ok("audit", action, issue.pk, *flags)
        assert shop.ok("audit", "stats")["proofs"][level] == 1


def test_leaving_thresholds_as_constants(cli):
    for _ in range(4):
        fixed("recurred")
    Issue.objects.update(status="closed")
    make_issue(kind="reality", count=3, last_heard_at=timezone.now() - timedelta(days=1))
    assert len(cli("surface", "--json").json["candidates"]) == 1
    assert cli("audit", "tune", "--apply", "--json").json["history"][0]["value"] == 4
    assert cli("surface", "--json").json["candidates"] == []
