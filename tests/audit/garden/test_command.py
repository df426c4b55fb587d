import pytest

from tests.factories import make_issue, write_skill
from tests.llm.fakes import FakeModel, use_model
from tests.skillfiles.files import put
from tracker import issues
from tracker.llm.types import ModelError
from tracker.models import Issue, Proposal
from tracker.skills import Catalogue


@pytest.fixture
def root(tmp_path):
    write_skill(
        tmp_path / "shop/.claude/skills", description="Add packages with npm.", body="Always run npm install.\n"
    )
    return tmp_path / "shop"


def claims(*found):
    """A model that finds these in the skill, and nothing in any other file."""
    return FakeModel(garden=lambda request: {"claims": list(found) if "deps/SKILL.md" in request.prompt else []})


def claim(words, **fields):
    return {"claim": words, "source": "CLAUDE.md", "evidence": "Use pnpm", "edit": "pnpm"} | fields


def test_a_tidy_folder_passes_without_a_database(manage, root, home):
    result = manage("garden", root, DATABASE_URL="sqlite:////nowhere/at/all.sqlite3")
    assert (result.code, result.out) == (0, "PASS: 1 file checked.\n")


def test_a_finding_is_file_line_kind_and_token_and_exit_1(cli, root):
    put(root / "CLAUDE.md", "# Shop\n\nSee `rules/gone.md`.\n")
    result = cli("garden", root)
    assert result.code == 1 and result.out.startswith("CLAUDE.md:3  DEAD-PATH  rules/gone.md  [")
    assert not Issue.objects.exists()


def test_advice_alone_passes(cli, root):
    write_skill(root / ".claude/skills", "lint")
    put(root / "CLAUDE.md", "## Skills\n\n- `deps`\n")
    result = cli("garden", root, "--json")
    assert (result.code, result.json["findings"], result.json["advice"][0]["token"]) == (0, [], "lint")


def test_a_folder_with_nothing_to_check_says_so(cli, home):
    assert "No skill, memory file" in cli("garden").err


def test_any_finding_becomes_an_issue_once(cli, root):
    put(root / "README.md", "See [the guide](gone.md).")
    [finding] = cli("garden", root, "--json").json["findings"]
    for chosen in (finding["id"], "all"):
        filed = cli("garden", root, "--json", "--file-issue", chosen).json["findings"][0]["issue"]
    issue = Issue.objects.get()
    assert (issue.pk, issue.skill_id, issue.title) == (
        filed,
        "README.md@shop",
        "Mend or remove the dead link to gone.md",
    )
    assert Catalogue(None).cards == ()
    assert cli("garden", root, "--file-issue", "0000").code == 2


def test_renamed_paths_get_one_diff_that_only_go_saves(cli, root):
    text = "Run `scripts/pin_all.py`.\n\nRead [guide.md](guide.md), not `old/guide.md`.\n\nRun `scripts/pin_all.py`.\n"
    path = write_skill(root / ".claude/skills", body=text)
    put(path.parent / "scripts/pin-all.py")
    put(path.parent / "references/guide.md")
    before = path.read_text()
    [proposal] = cli("garden", root, "--propose", "--json").json["proposals"]
    cli("garden", root, "--propose")
    assert (path.read_text(), Proposal.objects.count(), Issue.objects.count()) == (before, 1, 2)
    assert cli("apply", "--go", proposal["proposal"]).code == 0
    mended = before.replace("pin_all", "pin-all").replace("[guide.md](", "[references/guide.md](references/")
    assert path.read_text() == mended
    assert cli("garden", root).code == 0


def test_the_model_lists_only_claims_that_it_can_quote(cli, root, monkeypatch):
    put(root / "CLAUDE.md", "Use pnpm, never npm.")
    invented = claim("run yarn"), claim("Always", evidence="Use bun"), claim("Always", source="nowhere")
    use_model(monkeypatch, claims(claim("npm install"), claim("packages with npm"), *invented))
    result = cli("garden", root, "--json")
    listed = [(found["line"], found["token"], found["needs_contract"]) for found in result.json["advice"]]
    assert (result.code, listed) == (0, [(6, "npm install", False), (3, "packages with npm", True)])


def test_the_model_is_shown_proven_rules_but_no_secret_or_absolute_path(cli, root, monkeypatch):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    write_skill(root / ".claude/skills", body=f"Sign in with {token}.")
    issues.record_proof(make_issue(), level="stated", verdict="passed", actor="tester")
    model = use_model(monkeypatch, claims())
    cli("garden", root, "--no-model")
    assert model.requests == []
    cli("garden", root)
    [request] = model.requests
    assert "Use pnpm, not npm" in request.prompt and token not in request.prompt and str(root) not in request.prompt


def test_a_model_that_fails_is_no_pass(cli, root, monkeypatch):
    put(root / "CLAUDE.md", "Use pnpm, never npm.")
    use_model(monkeypatch, FakeModel(garden=ModelError("not signed in")))
    result = cli("garden", root)
    assert result.code == 1 and "PASS" not in result.out and "not signed in" in result.err


def test_the_newest_contract_files_are_shown_to_the_model(cli, root, monkeypatch):
    for day in range(1, 7):
        put(root / f"quality_reports/harness_changes/2026-01-0{day}_change.md", f"Contract of day {day}")
    model = use_model(monkeypatch, claims())
    cli("garden", root)
    assert "day 6" in model.requests[0].prompt and "day 1" not in model.requests[0].prompt


def test_an_issue_about_a_description_asks_for_a_contract_and_gets_no_diff(cli, root):
    write_skill(root / ".claude/skills", description="Adds. " * 200)
    cli("garden", root, "--file-issue", "all", "--propose")
    assert "change contract" in Issue.objects.get().what_to_change and not Proposal.objects.exists()
