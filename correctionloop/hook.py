"""What agents' hooks and the scheduler run. Imports no Django, and nothing outside the standard library.

    python -I -S hook.py DATA_FOLDER start|end|failure    an agent's hook, with its JSON on standard input
    python -I -S hook.py DATA_FOLDER capture|surface      the nightly and the morning job
    python -I -S hook.py DATA_FOLDER run ARGUMENT...      any command, on the settings that `install` kept

Users' settings and crontabs hold these lines, so the file's place and its arguments must not change.
Imports are inside the functions because an agent waits for them.
"""

import json
import os
import sys


def on_start(payload: dict[str, object]) -> None:
    from tracker.agents.unattended.jobs import fetch_brief

    if payload.get("source") != "compact" and (brief := fetch_brief()):
        _reply("SessionStart", brief, systemMessage=brief)


def on_end(payload: dict[str, object]) -> None:
    from tracker.agents.unattended.queue import announce

    if isinstance(path := payload.get("transcript_path"), str) and path:
        announce(path)


def on_failure(payload: dict[str, object]) -> None:
    from tracker.agents.unattended.reminder import reminder_for

    if reminder := reminder_for(payload):
        _reply("AfterTool" if "tool_response" in payload else "PostToolUseFailure", reminder)


EVENTS = {"start": on_start, "end": on_end, "failure": on_failure}


def _reply(event: str, context: str, **shown_to_person: str) -> None:
    output = {"hookEventName": event, "additionalContext": context}
    print(json.dumps({"hookSpecificOutput": output, **shown_to_person}), flush=True)


def _read_payload() -> dict[str, object]:
    try:
        payload = json.loads(sys.stdin.buffer.read().decode("utf-8-sig", "surrogateescape"))
    except ValueError:
        return {}
    return payload if isinstance(payload, dict) else {}


def _answer(event: str) -> None:
    """Never raises: whatever is wrong here, the agent carries on."""
    try:
        # Our own calls to a model are conversations too, and must not start a capture.
        if os.environ.get("CORRECTIONLOOP_OWN_CALL") != "1":
            EVENTS[event](_read_payload())
    except Exception as error:
        from tracker.agents.unattended.log import record_crash

        record_crash("capture" if event == "end" else "", error)


def main(arguments: list[str]) -> int:
    if len(arguments) < 2:
        print(__doc__, file=sys.stderr)
        return 1
    folder, action, *rest = arguments
    os.environ["CORRECTIONLOOP_HOME"] = folder
    if action in EVENTS:
        _answer(action)
        return 0
    from tracker.agents.unattended import jobs

    if action == "run":
        return jobs.run_for_agent(rest)
    if action in jobs.JOBS:
        return jobs.JOBS[action]()
    print(__doc__, file=sys.stderr)
    return 1


if __name__ == "__main__":
    from pathlib import Path

    sys.path.append(str(Path(__file__).resolve().parent.parent))
    sys.exit(main(sys.argv[1:]))
