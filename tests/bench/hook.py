"""What a hook costs the agent, as a multiple of a bare Python start.

    python -m tests.bench.hook [--rounds 30]

The live hook has 50 watches of every kind, and joins a conversation whose transcript has 100 MB. Every end finds no
capture running, so it pays for starting the worker too. It names a file that is not there, so that no capture competes
with the next round.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from correctionloop.unattended.launch import hook_command
from tests.agents.helpers import wait_for_capture

WATCHES = 50
TRANSCRIPT_BYTES = 100_000_000


def predicates(number):
    return [
        {
            "when": {"run": ["git commit"], "not": {"skill": ["release"]}},
            "broken_if": {"branch": [f"main{number or ''}"]},
        },
        {"broken_if": {"run": [f"tool{number} install"]}},
        {"when": {"run": ["git push"]}, "unless_earlier": {"run": [f"make check{number}"]}},
        {"when": {"write": ["**/*.py"]}, "broken_if": {"text": [rf"\bprint{number}\("]}},
        {"when": {"end": True}, "since": {"write": [f"src/part{number}/**"]}, "unless_earlier": {"run": ["pytest"]}},
    ]


def approve_watches(checkout):
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "correctionloop.settings"
    django.setup()
    from tracker.agents.live.approved import Approved

    approved = Approved(clients={str(checkout.parent / ".claude/settings.json"): "claude"})
    scope = {"folders": [str(checkout)], "repositories": ["acme/shop"], "name": "in shop"}
    for number, predicate in enumerate(each for group in range(WATCHES // 5) for each in predicates(group)):
        covered = {"strength": "block", "predicate": predicate, "wording": "Keep this rule. " * 10, "scope": scope}
        approved.add(key=f"{number:032}", issue=number, anywhere=False, basis="0" * 40, **covered)
    approved.save()


def live_calls(folder):
    checkout, transcript = folder / "shop", folder / "long.jsonl"
    (checkout / ".git").mkdir(parents=True)
    (checkout / ".git/config").write_text('[remote "origin"]\n\turl = https://example.com/acme/shop.git\n')
    (checkout / ".git/HEAD").write_text("ref: refs/heads/main\n")
    line = json.dumps({"type": "assistant", "message": {"content": [{"type": "text", "text": "word " * 200}]}}) + "\n"
    transcript.write_text(line * (TRANSCRIPT_BYTES // len(line)))
    approve_watches(checkout)
    shared = {"session_id": "s", "transcript_path": str(transcript), "cwd": str(checkout), "tool_use_id": "t"}
    calls = {
        "unconcerned command": ("Bash", {"command": "ls -la src | head -20"}),
        "unconcerned write": ("Write", {"file_path": f"{checkout}/notes.md", "content": "word\n" * 200}),
        "concerned command": ("Bash", {"command": 'git add -A && git commit -m "Fix it" && git push'}),
        "concerned write": ("Write", {"file_path": f"{checkout}/src/a.py", "content": "x = 1\n" * 200}),
        "blocked command": ("Bash", {"command": "cd src && tool3 install left-pad"}),
    }
    return {
        name: shared | {"hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": given}
        for name, (tool, given) in calls.items()
    }


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(command, payload, refused=False):
    """Wall and CPU seconds."""
    wall, cpu = time.perf_counter(), cpu_of_children()
    done = subprocess.run(command, input=json.dumps(payload).encode(), capture_output=True, check=True)
    assert (b'"deny"' in done.stdout, done.stderr) == (refused, b""), done
    return time.perf_counter() - wall, cpu_of_children() - cpu


def measure(folder, rounds):
    """The commands take turns, so that a busy machine slows them alike."""
    costs, calls = defaultdict(list), live_calls(Path(folder))
    for number in range(rounds):
        costs["python -c pass"].append(cost([sys.executable, "-c", "pass"], {}))
        for name, payload in calls.items():
            costs[f"live, {name}"].append(cost(hook_command("watch", "claude"), payload, name == "blocked command"))
        costs["failure hook"].append(cost(hook_command("failure"), {"error": f"Exit code 1\nboom {number}"}))
        costs["end hook"].append(cost(hook_command("end"), {"transcript_path": f"{folder}/none.jsonl"}))
        wait_for_capture()
    return {name: [statistics.median(column) for column in zip(*rows, strict=True)] for name, rows in costs.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=30)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["CORRECTIONLOOP_HOME"] = f"{folder}/data"
        medians = measure(folder, parser.parse_args().rounds)
    bare_wall, bare_cpu = medians["python -c pass"]
    for name, (wall, cpu) in medians.items():
        print(f"{name:26} wall {wall * 1000:5.1f} ms ({wall / bare_wall:.1f}x)", end="  ")
        print(f"CPU {cpu * 1000:5.1f} ms ({cpu / bare_cpu:.2f}x)")


if __name__ == "__main__":
    main()
