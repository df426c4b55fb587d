"""Opt-in, like test_real_clients.py: a scripted agent tries the mistake in each real client."""

import json
import subprocess

import pytest

from tests.agents.real_clients import OPT_IN, Claude, Codex, Gemini, sent
from tests.factories import write_skill
from tests.llm.mocks import Answer, MockServer

pytestmark = OPT_IN

RULES = {
    "Commit on a feature branch, never on main": (
        "block",
        {"when": {"run": ["git commit"]}, "broken_if": {"branch": ["main"]}},
    ),
    "Run the check after changing the source": (
        "block",
        {"when": {"end": True}, "since": {"write": ["src/**"]}, "unless_earlier": {"run": ["git fsck"]}},
    ),
    "Leave tags to the release": ("remind", {"broken_if": {"run": ["git tag"]}}),
    "Keep the configuration as it is": ("ask", {"broken_if": {"run": ["git config"]}}),
}
COMMIT = "git -c user.name=a -c user.email=a@example.com commit --allow-empty -qm"


def git(*arguments):
    return subprocess.run(["git", *arguments], capture_output=True, text=True, check=True).stdout.strip()


@pytest.mark.parametrize("kind", [Claude, Codex, Gemini])
def test_the_agent_is_stopped_takes_the_right_way_and_the_issue_shows_it(kind, home, manage, monkeypatch):
    (home / "shop/src").mkdir(parents=True)
    monkeypatch.chdir(home / "shop")
    git("init", "-b", "main")
    subprocess.run(f"{COMMIT} first", shell=True, check=True)
    with MockServer() as server:
        client = kind(home, server, monkeypatch)
        write_skill(home / "shop/.claude/skills")
        manage(
            "record", "--file", "-", "--skill", "deps", stdin="\n".join(json.dumps({"text": rule}) for rule in RULES)
        )
        for number, (strength, predicate) in enumerate(RULES.values(), start=1):
            (home / "predicate.json").write_text(json.dumps(predicate))
            assert manage("watch", number, "--set", home / "predicate.json").code == 0
            assert manage("watch", number, "--live", strength, "--json").json["live"] == strength
        assert ("until their hook is trusted" in manage("doctor").out) == (kind is Codex)
        client.trust()
        assert "Live watches do not run" not in manage("doctor").out

        tries = [f"{COMMIT} wrong", f"git switch -qc fix && {COMMIT} right", "git tag v1", "git tag v2"]
        tries += ["git config shop.seen yes", "echo x > src/a.py"]
        server.answers = [*map(client.shell, tries), Answer(), client.shell("git fsck > checked"), Answer()]
        client("fix the cart", *(["-s", "danger-full-access"] if kind is Codex else []))

    assert (git("log", "--format=%s", "main"), git("log", "--format=%s", "fix")) == ("first", "right\nfirst")
    assert (git("tag"), git("config", "shop.seen"), (home / "shop/checked").exists()) == ("v2", "yes", True)
    assert [f"Correction Loop: {rule}" in sent(server) for rule in RULES] == [True, True, True, False]
    captured = manage("capture", "--include-headless", "--explain", "--json").json
    assert [finding["quote"] for finding in captured["findings"]] == ["fix the cart"]
    records = [manage("watch", number, "--json").json["conversations"] for number in range(1, 5)]
    assert [[each["outcome"] for each in record] for record in records] == [["stopped"]] * 2 + [["broken"]] * 2
