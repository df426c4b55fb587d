"""What agents' hooks and the scheduler run. Imports no Django, and nothing outside the standard library.

    python -I -S hook.py DATA_FOLDER start|end|failure    an agent's hook, with its JSON on standard input
    python -I -S hook.py DATA_FOLDER watch CLIENT         the live watches' hook, likewise
    python -I -S hook.py DATA_FOLDER capture|surface      the nightly and the morning job
    python -I -S hook.py DATA_FOLDER run ARGUMENT...      any command, on the settings that `install` kept

Users' settings and crontabs hold these lines, so the file's place and its arguments must not change.
Imports are inside the functions because an agent waits for them.
"""

# ruff: noqa: PTH120

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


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


def on_watch(given: bytes, client: str) -> None:
    from correctionloop.live.responding import respond

    sys.stdout.buffer.write(respond(os.environ["CORRECTIONLOOP_HOME"], client, given))
    sys.stdout.buffer.flush()


EVENTS: "dict[str, Callable[..., None]]" = {"start": on_start, "end": on_end, "failure": on_failure, "watch": on_watch}
# The job that a crash in an event's hook has cost.
LOST_JOBS = {"end": "capture", "watch": "watch"}


def _answer(event: str, arguments: list[str]) -> None:
    """Never raises: whatever is wrong here, the agent carries on."""
    try:
        # Our own calls to a model are conversations too, and must not start a capture.
        if os.environ.get("CORRECTIONLOOP_OWN_CALL") != "1":
            EVENTS[event](sys.stdin.buffer.read(), *arguments)
    except Exception as error:
        from correctionloop.unattended.log import record_crash

        record_crash(LOST_JOBS.get(event, ""), error)


def main(arguments: list[str]) -> int:
    if len(arguments) < 2:
        print(__doc__, file=sys.stderr)
        return 1
    folder, action, *rest = arguments
    os.environ["CORRECTIONLOOP_HOME"] = folder
    if action in EVENTS:
        _answer(action, rest[:1] if action == "watch" else [])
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
    code = main(sys.argv[1:])
    if sys.argv[2:3] == ["watch"]:
        # Every tool call waits for this one, and an orderly shutdown takes a sixth of its time.
        os._exit(code)
    sys.exit(code)
