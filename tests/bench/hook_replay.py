"""Replays whole histories through the live hook, and compares what it does with the preview.

    python -m tests.bench.hook_replay DATA_FOLDER [--home FOLDER]

DATA_FOLDER/histories holds the histories, lay_out.py and watches.jsonl. Each call reaches the hook as Claude Code would
send it, in this process. The worktrees that are gone are made again, and before each call the checkout is put on the
branch that the log shows. A blocked call still has its result, since the history went on.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# The branch rule of the person whose own /release command commits on the main branch.
RELEASING = [{"skill": ["release"]}, {"text": ["(?i)\\b(?:release|bump)\\b.{0,40}\\bv?\\d+\\.\\d+\\.\\d+"]}]
RELEASE_COMMIT = re.compile(r"(?i)git commit[^\n]*(?:\n[^\n]*)?\bv?\d+\.\d+\.\d+")


def set_up(histories, home):
    """The checkout of each history, captured."""
    os.environ.update(HOME=str(home), CORRECTIONLOOP_HOME=str(home / "data"), CORRECTIONLOOP_ENV_FILES="")
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "correctionloop.settings"
    checkouts = {}
    for source in sorted(histories.glob("*/source.json")):
        command = [sys.executable, histories / "lay_out.py", source.parent, home]
        checkouts[source.parent.name] = Path(subprocess.check_output(command, text=True).strip())
    import django
    from django.core.management import call_command

    django.setup()
    with Path(os.devnull).open("w") as nowhere:
        call_command("capture", "--no-judge", stdout=nowhere, stderr=nowhere)
    return checkouts


def switch_on(rule, checkout):
    from tests.agents.live_helpers import go_live

    predicate = rule["predicate"]
    if (checkout / ".claude/commands/release.md").exists() and "branch" in predicate.get("broken_if", {}):
        predicate["when"]["not"] = RELEASING
    return go_live(checkout, predicate, title=rule["rule"])


def put_on(folder, branch, checkout):
    from tracker.actions.places import Places

    root = Path(Places(folder, []).root)
    if not (root / ".git").exists():
        (root / ".git").mkdir(parents=True)
        (root / ".git/config").write_text((checkout / ".git/config").read_text())
    (root / ".git/HEAD").write_text(f"ref: refs/heads/{branch}\n" if branch else "")


def branch_before(actions):
    """What git printed for a commit is surer than the client's note, unless the call switched first."""
    for action in actions:
        if list(action.words[:2]) in (["git", "checkout"], ["git", "switch"]):
            break
        if list(action.words[:2]) == ["git", "commit"]:
            return action.branch
    return actions[0].branch


def replay(path, checkout):
    """The calls that the hook refused, by id."""
    from correctionloop.live.watcher import calls_in
    from tests.agents.live_helpers import Chat
    from tracker import transcripts
    from tracker.actions.history import actions_in

    for transcript in transcripts.read(path).transcripts:
        logged = {call[0].call: call for call in calls_in(actions_in(transcript)[0])}
        os.environ["CLAUDE_PROJECT_DIR"] = transcript.cwd
        put_on(transcript.cwd, transcript.branch, checkout)
        chat = Chat(Path(transcript.cwd), session_id=transcript.native_id)
        for event in sorted([*transcript.messages, *transcript.tool_calls], key=lambda event: event.line):
            if isinstance(event, transcripts.HumanMessage):
                chat.say(event.text)
                continue
            cwd, actions = event.cwd or transcript.cwd, logged.get(event.native_id)
            if actions and actions[0].own and event.tool == "Bash":
                put_on(cwd, branch_before(actions), checkout)
            given = event.arguments or {"skill" if event.tool == "Skill" else "input": event.input}
            call = chat.call(given, event.tool, tool_use_id=event.native_id, cwd=cwd)
            if chat.send("before", **call):
                yield event.native_id, event.input
            if not event.refused_by and event.result is not None:
                chat.send("failed" if event.error else "after", **call, tool_response={"stdout": event.result})


def measure(histories, home):
    checkouts = set_up(histories, home)
    from tracker.agents.live.preview import previews
    from tracker.agents.live.terms import terms_of
    from tracker.models import Firing
    from tracker.projects import project_for
    from tracker.watches.firings import take_in

    rules = list(map(json.loads, (histories / "watches.jsonl").read_text().splitlines()))
    issues = [switch_on(rule, checkouts[rule["history"]]) for rule in rules]
    expected = [previews(terms_of(issue), latest=None)["block"].calls for issue in issues]
    refused = {}
    for checkout in checkouts.values():
        ids = set(project_for(checkout).conversations.values_list("native_id", flat=True))
        for path in sorted(path for path in home.glob(".claude/projects/*/*.jsonl") if path.stem in ids):
            refused.update(replay(path, checkout))
    take_in()
    for rule, issue, calls in zip(rules, issues, expected, strict=True):
        previewed = {call.action.call: call.action.command for call in calls}
        fired = set(Firing.objects.filter(watch__issue=issue).values_list("call_id", flat=True))
        print(f"{rule['history']}: {rule['rule']}: preview {len(previewed)}, hook {len(fired)}")
        for call in fired ^ previewed.keys():
            print(f"  only the {'hook' if call in fired else 'preview'}: {(refused | previewed)[call][:200]!r}")
        for call in fired if "not" in rule["predicate"].get("when", {}) else ():
            if RELEASE_COMMIT.search(refused[call]):
                print(f"  blocked, with a version in its subject: {refused[call][:300]!r}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path, help="keep the laid-out histories in this empty folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(options.data.resolve() / "histories", (options.home or Path(folder)).resolve())


if __name__ == "__main__":
    main()
