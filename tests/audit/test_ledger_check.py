import json

import pytest

RULE = {"id": "lrn-1", "file": "CLAUDE.md", "section": "Build", "text": "Use pnpm to add packages"}


@pytest.fixture
def project(home):
    root = home / "project"
    (root / ".learnings").mkdir(parents=True)
    (root / "CLAUDE.md").write_text("## Build\n\n- Use pnpm to add packages <!-- self-improvement-loop:lrn-1 -->\n")
    return root


def ledger(project, *entries, encoding="utf-8", end="\n"):
    path = project / ".learnings/ledger.jsonl"
    lines = [entry if isinstance(entry, str) else json.dumps({"id": "lrn-1", **entry}) for entry in entries]
    path.write_bytes(end.join([*lines, ""]).encode(encoding))
    return path


def check(cli, path, *flags):
    return cli("audit", "check", "--ledger", path, "--json", *flags)


def test_it_needs_no_database_and_leaves_nothing(manage, project, home):
    path = ledger(project, {"rule": RULE, "guard": {"cmd": "test -f CLAUDE.md"}})
    result = manage("audit", "check", "--ledger", path, "--approve", "all", DATABASE_URL="nonsense://")
    assert (result.code, result.out.splitlines()[-1]) == (0, "Guards: 1 clean. Saved rules: 1 standing.")
    assert not (home / "data").exists()


def test_an_unapproved_guard_is_reported_and_not_run(cli, project):
    result = check(cli, ledger(project, {"guard": {"cmd": "touch ran; false"}}))
    assert (result.code, result.json["unapproved"]) == (0, ["lrn-1"])
    assert not (project / "ran").exists()


def test_a_code_approves_one_exact_command(cli, project):
    path = ledger(project, {"guard": {"cmd": "false"}})
    approval = check(cli, path).json["guards"][0]["approval"].split()
    assert check(cli, path, *approval).code == 1
    ledger(project, {"guard": {"cmd": "false; touch ran"}})
    assert check(cli, path, *approval).json["ran"] == 0


def test_a_guard_approved_on_this_machine_runs(shop):
    shop.guarded("test -d .git")
    (shop.root / ".learnings").mkdir()
    assert check(shop.cli, ledger(shop.root, {"guard": {"cmd": "test -d .git"}})).json["passed"] == 1


@pytest.mark.parametrize(
    ("text", "code", "state"),
    [("- Prefer pnpm <!-- ratchet:lrn-1 -->", 0, "edited"), ("Nothing.", 1, "deleted")],
)
def test_only_a_deleted_rule_fails(cli, project, text, code, state):
    (project / "CLAUDE.md").write_text(text)
    result = check(cli, ledger(project, {"rule": RULE}))
    assert (result.code, result.json["rules"][0]["state"]) == (code, state)


def test_a_broken_guard_and_an_abandoned_entry_fail_nothing(cli, project):
    path = ledger(project, {"guard": {"cmd": "no-such-program"}}, {"status": "wont_fix", "guard": {"cmd": "false"}})
    result = check(cli, path, "--approve", "all")
    assert (result.code, result.json["broken_guards"], result.json["ran"]) == (0, ["lrn-1"], 1)


def test_a_file_outside_the_project_is_not_read(cli, project, home):
    (home / "notes.md").write_text(RULE["text"])
    result = check(cli, ledger(project, {"rule": RULE | {"file": "../notes.md"}}))
    assert result.json["homes"]["unreachable"] == ["lrn-1"]


@pytest.mark.parametrize("line", ["<<<<<<< HEAD", "[1]", '{"id": "x", "guard": "false"}', '{"name": "other"}'])
def test_a_bad_line_is_named_and_the_rest_is_checked(cli, project, line):
    result = check(cli, ledger(project, line, {"rule": RULE}))
    assert (result.code, result.json["homes"]["checked"], result.json["ok"]) == (2, 1, False)
    assert "line 1" in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_ledger_saved_on_windows_reads_the_same(cli, project, encoding):
    assert check(cli, ledger(project, {"rule": RULE}, encoding=encoding, end="\r\n")).json["rules"][0]["state"] == "ok"


def test_a_missing_ledger_is_an_error(cli, project):
    assert check(cli, project / "none.jsonl").code == 2


def test_an_exported_ledger_checks_the_same_guards_and_rules(shop):
    shop.guarded()
    path = shop.root / ".learnings/ledger.jsonl"
    shop.ok("export", "ledger", path)
    assert check(shop.cli, path, "--approve", "all", "--strict").code == 0
    shop.break_guard()
    shop.remove_lines()
    result = check(shop.cli, path, "--approve", "all")
    assert (result.code, len(result.json["regressed"]), len(result.json["homes"]["deleted"])) == (1, 1, 1)


def test_a_rule_from_an_ingested_ledger_is_checked_in_its_home(cli, project):
    entry = {"summary": "npm was used", "pattern_key": "npm-used", "status": "watching", "rule": RULE}
    cli("ingest", ledger(project, entry | {"id": "lrn-0a1b2c3d"}))
    assert cli("audit", "check", "--json").json["rules"][0]["state"] == "ok"
    (project / "CLAUDE.md").write_text("## Build\n")
    assert [cli("audit", "check").code for _ in range(2)] == [1, 1]


def test_an_empty_ledger_does_not_pass_in_silence(cli, project):
    assert "nothing was checked" in check(cli, ledger(project)).err
    assert check(cli, ledger(project), "--strict").code == 1
