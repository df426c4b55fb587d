"""A shorter file that loses no rule unsaid."""

import itertools

import pytest
from django.urls import reverse

from tests.apply.helpers import closed, filed, files_in, fresh, project_with, scripted
from tests.factories import ClaudeChat
from tracker import apply, policy
from tracker.admin.base import page_url
from tracker.apply import drafts, jobs
from tracker.lib.errors import Refusal
from tracker.models import Job, Proposal

SORT = "- Always sort the imports by module name."
BILLING = "## Invoices\n\n" + "\n".join(
    f"- `invoices/{name}.py` builds the {name} part of each monthly statement, as [the guide](docs/guide.md) explains."
    for name in ("header", "totals", "taxes", "footer", "layout", "export")
)
MEMORY = f"""# Shop

{SORT}
- Run `git pull origin main` before you start.
- Never commit secrets.

## Style

- Write short functions.
{SORT}
- Keep every function brief.

Never:

- Print from library code
- Catch every exception

{BILLING}
"""


def line_of(text):
    return next(number for number, line in enumerate(MEMORY.split("\n"), 1) if text in line)


def step(action, *lines, text="", title="", paths=()):
    spans = [
        {"first": line_of(first), "last": line_of(last or first)}
        for first, _, last in (s.partition("…") for s in lines)
    ]
    return {"action": action, "lines": spans, "text": text, "title": title, "paths": list(paths), "why": "Because."}


@pytest.fixture
def root(db, home):
    return home / "shop"


@pytest.fixture
def memory(root):
    return project_with(root, {"CLAUDE.md": MEMORY})


def test_a_prune_merges_duplicates_and_mends_stale_facts_with_evidence(cli, root, memory):
    before, draft = files_in(root), cli("apply", memory.pk, "--prune", "--json").json
    stale, duplicate = (change["evidence"] for change in draft["changes"])
    assert ("`main`" in stale, "repeats line 3" in duplicate, files_in(root)) == (True, True, before)
    cli("apply", "--go", draft["proposal"])
    assert (root / "CLAUDE.md").read_text() == MEMORY.replace(f"functions.\n{SORT}", "functions.").replace(
        "main", "master"
    )
    assert "Nothing in CLAUDE.md" in cli("apply", memory.pk, "--prune").err
    cli("apply", "--undo", draft["proposal"])
    assert files_in(root) == before


def test_detail_that_conversations_never_needed_moves_and_the_move_is_dropped_whole(cli, root, memory, home):
    for number in range(10):
        ClaudeChat(home / f"chats/{number}.jsonl", cwd=root).user(f"fix page {number}").bash(f"ls web/{number}").agent(
            "Done."
        )
    cli("capture", home / "chats", "--no-judge")
    draft = cli("apply", memory.pk, "--prune", "--json").json
    assert draft["files"][1] == str(root / ".claude/rules/invoices.md")
    assert "0 of 10 conversations" in draft["changes"][2]["evidence"]
    assert '+  - "invoices/**"' in draft["diff"]
    assert "](../../docs/guide.md)" in draft["diff"]
    left = cli("apply", "--edit", draft["proposal"], "--number", 3, "--drop", "--json").json
    assert (len(left["files"]), "invoices" in left["diff"], [each["step"] for each in left["changes"]]) == (
        1,
        False,
        [1, 2],
    )


def test_a_models_merge_quotes_the_rules_that_it_rewords(memory, monkeypatch):
    model = scripted(
        monkeypatch,
        prune={"steps": [step("merge", "short functions", "function brief", text="- Keep functions short.")]},
    )
    proposal = drafts.prune(memory, actor="ada", model=model)
    assert "“Write short functions.” “Keep every function brief.”" in proposal.items.all()[1].evidence
    assert "## Style\n\n- Keep functions short.\n\nNever:" in proposal.after


@pytest.mark.parametrize(
    ("unsafe", "why"),
    [
        (step("remove", "commit secrets"), "guards against harm"),
        (step("move", "commit secrets", text="x", title="x"), "guards against harm"),
        (step("remove", "Never:"), "what introduces them"),
        (step("move", "Print from…Catch every", text="x", title="x"), "guards against harm"),
        (step("merge", "short functions", "commit secrets", text="- Write short functions."), "weaker than"),
        (step("merge", "short functions", "Print from", text="- Write short functions that print."), "weaker than"),
        (step("remove", "sort the imports"), "relies on them"),
        (step("merge", "short functions", "function brief", text="- See @~/.ssh/id"), "run or import"),
        (step("remove", "Shop") | {"lines": [{"first": 1, "last": 999}]}, "does not have"),
    ],
)
def test_an_unsafe_step_is_left_out_with_its_reason(memory, monkeypatch, unsafe, why):
    proposal = drafts.prune(memory, actor="ada", model=scripted(monkeypatch, prune={"steps": [unsafe]}))
    assert (why in proposal.items.last().note, proposal.items.last().edits) == (True, [])


def test_whichever_steps_are_dropped_one_of_three_equal_rules_stays(cli, root):
    memory = project_with(
        root, {"CLAUDE.md": "".join(f"## {name}\n\n- Read {name} first.\n{SORT}\n\n" for name in "ABC")}
    )
    for dropped in itertools.product([False, True], repeat=2):
        Proposal.objects.all().delete()
        number = cli("apply", memory.pk, "--prune", "--json").json["proposal"]
        for position in itertools.compress((1, 2), dropped):
            cli("apply", "--edit", number, "--number", position, "--drop")
        after = Proposal.objects.get().after
        assert (f"A first.\n{SORT}" in after, f"B first.\n{SORT}" in after) == (True, dropped[0])


@pytest.mark.parametrize("action", ["merge", "move"])
def test_the_check_follows_a_rule_that_was_merged_or_moved(cli, root, monkeypatch, action):
    memory = project_with(root, {"CLAUDE.md": f"- Keep each module tiny.\n\n{BILLING}\n"})
    issue = filed(memory, "Label amounts with their currency", "say which currency", scenario="")
    closed(issue) if action == "merge" else apply.go(apply.draft(memory, actor="ada", section="Invoices"), actor="ada")
    last = len((root / "CLAUDE.md").read_text().splitlines())
    lines = (
        [{"first": 1, "last": 1}, {"first": last, "last": last}] if action == "merge" else [{"first": 3, "last": last}]
    )
    reply = {
        "action": action,
        "lines": lines,
        "text": "- Tiny modules; show money units.",
        "title": "bills",
        "paths": [],
        "why": "x",
    }
    proposal = drafts.prune(memory, actor="ada", model=scripted(monkeypatch, prune={"steps": [reply]}))
    apply.go(proposal, actor="ada", replay=False)
    assert "currency" not in (root / "CLAUDE.md").read_text()
    assert (cli("audit", "check").code, fresh(issue).saved_at is not None) == (0, True)
    (root / ("CLAUDE.md" if action == "merge" else ".claude/skills/bills/SKILL.md")).write_text("Gone.\n")
    assert (cli("audit", "check").code, fresh(issue).saved_at) == (1, None)


def test_past_the_budget_a_draft_that_adds_also_makes_room(cli, memory):
    issue = filed(memory)
    assert [change["issue"] for change in cli("apply", "--json").json["changes"]] == [issue.pk]
    policy.change("token_budget", 100, actor="ada")
    draft = cli("apply", "--json").json
    assert (draft["issues"], f"-{SORT}" in draft["diff"]) == ([issue.pk], True)
    assert any("past its budget" in warning for warning in draft["warnings"])


@pytest.mark.parametrize("with_model", [False, True])
def test_the_button_drafts_a_prune_whose_steps_can_be_dropped(admin_client, memory, monkeypatch, with_model):
    if with_model:
        scripted(monkeypatch, prune={"steps": []})
    assert ">Prune<" in admin_client.get(page_url(memory)).text
    admin_client.post(reverse("admin:proposal_prune"), {"skill": memory.pk})
    for job in Job.objects.all():
        jobs.run(job.pk)
    proposal = Proposal.objects.get()
    assert admin_client.get(page_url(proposal)).text.count("Drop this step") == 2
    admin_client.post(
        reverse("admin:proposal_edit", args=[proposal.pk]), {"number": 1, "drop": "", "seal": proposal.seal}
    )
    assert (fresh(proposal).after.count(SORT), "origin master" in proposal.after) == (2, True)


def test_a_file_on_another_machine_is_not_pruned(memory, home, monkeypatch):
    monkeypatch.setenv("CORRECTIONLOOP_HOME", str(home / "server"))
    with pytest.raises(Refusal, match="no file on this machine"):
        drafts.prune(memory, actor="ada", model=None)


@pytest.mark.parametrize("how", [["--prune"], []])
def test_a_dropped_step_stays_out_of_the_next_draft(cli, root, memory, how):
    filed(memory)
    policy.change("token_budget", 100, actor="ada")
    cli("apply", "--edit", cli("apply", memory.pk, *how, "--json").json["proposal"], "--number", 2, "--drop")
    (root / "CLAUDE.md").write_text(MEMORY.replace("# Shop", "# The shop"))
    diff = cli("apply", memory.pk, *how, "--json").json["diff"]
    assert ("origin master" in diff, f"-{SORT}" in diff) == (True, False)
