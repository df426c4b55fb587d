"""Builders for the records that each client writes."""

import itertools
import json

from tracker.transcripts import read

SESSION = "0a1b2c3d-0000-4000-8000-000000000001"
NOON = "2026-03-02T12:00:00.000Z"
# Built from parts, so that no scanner takes this file for a leak.
TOKEN = "ghp" + "_" + "a1B2c3D4e5" * 4
_ids = itertools.count()


def new_id():
    return f"00000000-0000-4000-8000-{next(_ids):012}"


def lines(records, **options):
    return "".join(json.dumps(record, ensure_ascii=False, **options) + "\n" for record in records)


def write(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(lines(records), encoding="utf-8")
    return path


def append(path, *records):
    with path.open("a", encoding="utf-8") as file:
        file.write(lines(records))


def only(path, **options):
    (transcript,) = read(path, **options).transcripts
    return transcript


def said(reading_or_path):
    reading = reading_or_path if hasattr(reading_or_path, "transcripts") else read(reading_or_path)
    return [message.text for transcript in reading.transcripts for message in transcript.messages]


def claude(kind, **fields):
    head = {"parentUuid": None, "isSidechain": False, "type": kind}
    return head | fields | {"uuid": new_id(), "timestamp": NOON, "sessionId": SESSION, "cwd": "/srv/bakery"}


def user(content, **fields):
    return claude("user", message={"role": "user", "content": content}, **fields)


def reply(text):
    return claude("assistant", message={"role": "assistant", "content": [{"type": "text", "text": text}]})


def use(call_id, name="Bash", **arguments):
    block = {"type": "tool_use", "id": call_id, "name": name, "input": arguments}
    return claude("assistant", message={"role": "assistant", "content": [block]})


def result(call_id, text, error=False, **fields):
    return user([{"tool_use_id": call_id, "type": "tool_result", "content": text, "is_error": error}], **fields)


def slash(name, arguments=""):
    return user(f"<command-name>/{name}</command-name>\n  <command-args>{arguments}</command-args>")


def queue(operation, content=None):
    return {"type": "queue-operation", "operation": operation, "timestamp": NOON, "content": content}


def queued(text, mode="prompt"):
    return claude("attachment", attachment={"type": "queued_command", "prompt": text, "commandMode": mode})


def refusal(call_id, reason):
    text = f"The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n{reason}"
    return result(call_id, text, True)


def codex(kind, at=NOON, **payload):
    return {"timestamp": at, "type": kind, "payload": payload}


def codex_header(**fields):
    return codex("session_meta", **{"id": SESSION, "cwd": "/srv/bakery", "source": "cli"} | fields)


def codex_item(role, *texts, at=NOON):
    content = [{"type": "input_text", "text": text} for text in texts]
    return codex("response_item", at, type="message", role=role, content=content)


def codex_prompt(text, at=NOON):
    return [codex_item("user", text, at=at), codex("event_msg", at, type="user_message", message=text)]


def codex_shell(call_id, command, output):
    arguments = json.dumps({"cmd": command})
    return [
        codex("response_item", type="function_call", name="exec_command", arguments=arguments, call_id=call_id),
        codex("response_item", type="function_call_output", call_id=call_id, output=output),
    ]


def claude_session():
    return [
        {"type": "permission-mode", "sessionId": SESSION},
        user("Add the rye loaf to the menu"),
        use("toolu_000000000001", "Skill", skill="menu"),
        result("toolu_000000000001", "Launching skill: menu"),
        user("Base directory for this skill: /srv/bakery/.claude/skills/menu\n\nRules", isMeta=True),
        reply("Rebuilding the menu."),
        use("toolu_000000000002", command="make menu"),
        queue("enqueue", "prices in € please"),
        result("toolu_000000000002", "Exit code 2\nno such target", True),
        queue("remove"),
        queued("prices in € please"),
        use("toolu_000000000003", command="rm -r out"),
        refusal("toolu_000000000003", "never delete out"),
        reply("Understood."),
        slash("menu", "sort by price"),
        reply("Sorted."),
        user("no, cheapest first\nalways"),
    ]


def codex_session():
    return [
        codex_header(),
        codex("event_msg", type="task_started"),
        codex_item("user", "<environment_context>\n<cwd>/srv/bakery</cwd>\n</environment_context>"),
        *codex_prompt("Add the rye loaf to the menu"),
        *codex_shell("call_000000000001", "cat .agents/skills/menu/SKILL.md", "Process exited with code 0\nOutput:\nx"),
        *codex_shell("call_000000000002", "make menu", "Wall time: 1\nProcess exited with code 2\nOutput:\nno target"),
        codex_item("assistant", "Rebuilt the menu."),
        *codex_prompt("no, cheapest first\nalways"),
    ]
