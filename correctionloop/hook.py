"""What agents' hooks and the scheduler run. Imports no Django, and nothing outside the standard library.

    python -I -S hook.py DATA_FOLDER start|end|failure    an agent's hook, with its JSON on standard input
    python -I -S hook.py DATA_FOLDER capture|surface      the nightly and the morning job
    python -I -S hook.py DATA_FOLDER run ARGUMENT...      any command, on the settings that `install` kept

Users' settings and crontabs hold these lines, so the file's place and its arguments must not change.
Imports are inside the functions because an agent waits for them.
"""

# ruff: noqa: PTH120

import os
import sys


def on_start(given: bytes) -> None:
    from correctionloop.unattended.jobs import fetch_brief
    from correctionloop.unattended.payload import parse_payload, reply

    if parse_payload(given).get("source") != "compact" and (brief := fetch_brief()):
        reply("SessionStart", brief, show_person=True)


def on_end(given: bytes) -> None:
    from correctionloop.unattended.announce import announce

    folder = os.environ["CORRECTIONLOOP_HOME"]
    announce(folder, given, worker=[sys.executable, "-I", "-S", __file__, folder, "drain"])


def on_failure(given: bytes) -> None:
    from correctionloop.unattended.payload import parse_payload, reply
    from correctionloop.unattended.reminder import reminder_for

    payload = parse_payload(given)
    if reminder := reminder_for(payload):
        reply("AfterTool" if "tool_response" in payload else "PostToolUseFailure", reminder)


EVENTS = {"start": on_start, "end": on_end, "failure": on_failure}


def _answer(event: str) -> None:
    """Never raises: whatever is wrong here, the agent carries on."""
    try:
        # Our own calls to a model are conversations too, and must not start a capture.
        if os.environ.get("CORRECTIONLOOP_OWN_CALL") != "1":
            EVENTS[event](sys.stdin.buffer.read())
    except Exception as error:
        from correctionloop.unattended.log import record_crash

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
    from correctionloop.unattended import jobs

    if action == "drain":
        # The agent may wait for any pipe that the hook inherited from it.
        os.closerange(3, 256)
    if action == "run":
        return jobs.run_for_agent(rest)
    if action in jobs.JOBS:
        return jobs.JOBS[action]()
    print(__doc__, file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.path.append(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
    sys.exit(main(sys.argv[1:]))
