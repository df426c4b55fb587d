import json
import os

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.actions.building import store
from tests.agents.live_helpers import NO_STASH, TESTS_FIRST, go_live, issue_in
from tests.factories import ClaudeChat, make_conversation
from tracker import watches
from tracker.projects import project_for
from tracker.rules.hooks import bearing_on, existing_hooks, times_fired
from tracker.rules.hooks.existing import Call

HOOKIFY = "---\nname: {name}\nenabled: {on}\nevent: bash\naction: {action}\npattern: {pattern}\n---\n\n{text}\n"
GUARD = {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"command": '"$CLAUDE_PROJECT_DIR"/guard.sh'}]}]}}


def put(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)


def hookify(folder, name, pattern, text="Not here.", action="block", on="true"):
    put(folder, f".claude/hookify.{name}.local.md", HOOKIFY.format(**locals()))


def covering(shop, rule, predicate):
    return [each.hook.name for each in bearing_on(existing_hooks(shop), rule, predicate) if each.covers]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".claude/settings.json", json.dumps({"permissions": {"deny": ["Bash(git stash:*)"]}})),
        (".claude/settings.local.json", json.dumps({"permissions": {"ask": ["Bash(git stash *)"]}})),
        (".claude/settings.json", json.dumps(GUARD)),
        (".codex/rules/mine.rules", 'prefix_rule(pattern=["git", ["stash", "clean"]], decision="forbidden")'),
        (".gemini/policies/a.toml", '[[rule]]\ncommandPrefix = "git stash"\ndecision = "deny"'),
        (".gemini/settings.json", "// mine\n" + json.dumps(GUARD).replace("PreToolUse", "BeforeTool")),
    ],
)
def test_each_kind_is_read_never_run_and_covers_only_its_own_rule(shop, name, text):
    put(shop, name, text)
    put(shop, "guard.sh", f"touch {shop}/ran\ngrep -qE 'git\\s+stash' && exit 2\n")
    assert len(covering(shop, "Commit your work", NO_STASH)) == 1
    assert covering(shop, "Use pnpm", {"broken_if": {"run": ["npm install"]}}) == []
    assert not (shop / "ran").exists()


def test_a_hook_on_the_same_call_covers_a_rule_only_if_it_is_about_it(shop):
    hookify(shop, "sign-off", r"^git\s+push", "Add a sign-off line.", "warn")
    assert covering(shop, "Run pytest before a push", TESTS_FIRST) == []
    hookify(shop, "gate", r"^git\s+push", "Did you run pytest?", "warn")
    hookify(shop, "old-gate", r"^git\s+push", "Run pytest before each push.", on="false")
    assert covering(shop, "Run pytest before a push", TESTS_FIRST) == ["gate"]


def test_patterns_keep_their_lookaheads_and_cannot_hang(shop):
    hookify(shop, "a-remove", r"^rm\s+(?!-rf\s+(dist|build)\b)")
    hookify(shop, "b-slow", "(.*)*(.*)*x$")
    remove, slow = existing_hooks(shop)
    assert [remove.acts_on(Call("Bash", command)) for command in ("rm a.py", "rm -rf dist", "ls")] == [
        True,
        False,
        False,
    ]
    assert not slow.acts_on(Call("Bash", "a" * 5000))


def test_our_own_hook_is_not_listed_and_an_unreadable_file_is(shop):
    go_live(shop, NO_STASH)
    put(shop, ".claude/settings.json", "{broken")
    assert [(hook.file, hook.event) for hook in existing_hooks(shop)] == [(".claude/settings.json", "cannot be read")]


def test_a_refusal_that_names_no_hook_is_put_down_to_the_one_that_matches(shop, home, cli):
    hookify(shop, "no-merge", r"^gh\s+pr\s+merge")
    hookify(shop, "no-stash", r"git\s+stash")
    hookify(shop, "review", r"gh pr create", action="warn")
    chat = ClaudeChat(home / "chat.jsonl", cwd=shop).user("merge it")
    chat.tool("Bash", {"command": "gh pr merge 7"}, "Hook PreToolUse:Bash denied this tool", error=True)
    warning = {"type": "hook_system_message", "hookEvent": "PreToolUse", "content": "**[review]**\nReview first."}
    chat.add("attachment", None, attachment=warning)
    cli("capture", chat.path, "--no-judge")
    hooks = existing_hooks(shop)
    fired = times_fired(hooks, project_for(shop).conversations.all())
    assert [fired[hook] for hook in hooks] == [1, 0, 1]


def test_the_issue_says_that_a_covered_rule_is_still_broken(shop, admin_client):
    hookify(shop, "no-stash", r"git\s+stash", action="warn")
    issue = issue_in(shop, NO_STASH, "Never use git stash")
    store(conversation := make_conversation(project=issue.project, started_at=timezone.now()), "git stash")
    watches.keep_up([conversation.pk])
    os.utime(shop / ".claude/hookify.no-stash.local.md", (0, 0))
    shown = admin_client.get(reverse("admin:tracker_issue_change", args=[issue.pk])).content.decode()
    assert "hookify rule no-stash covers this rule, and it was still broken in 1 conversation" in shown
    assert "no-stash" in admin_client.get(reverse("admin:live")).content.decode()
