"""Writes Claude Code and Codex transcripts of any size, with the proportions of real ones.

Real transcripts have some 160 KB per human message, nearly all of it tool output: about 8 tool calls and
40 lines each, results of very uneven size, and one call in twenty failing. Few failures teach anything. Of the
messages, 11% are lasting corrections and 18% one-off ones.

    python -m tests.bench.generate_transcripts FOLDER [--megabytes 500] [--messages 3000]
"""

import argparse
import json
import os
import random
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

MESSAGES_PER_FILE = 12
SKILLS = ("deps", "release", "changelog", "testing", "migrations")
NOUNS = "parser cache router schema queue report importer worker session index layout client invoice ledger".split()  # noqa: SIM905
VERBS = "add fix rename split document test remove review profile simplify".split()  # noqa: SIM905
PROMPTS = (
    "{verb} the {noun} and then look at the {other}",
    "why does the {noun} fail when the {other} is empty? I saw it twice today, in build {number}",
    "ok, commit that and {verb} the {other} next",
    "can you {verb} the {noun}? It has grown since change {number}, and the {other} depends on it in a few places",
    "looks good. Now the {other}, same approach as for the {noun}",
)
ONE_OFF = "that broke the {noun}, revert the part about the {other}"
LASTING = "no, always {verb} the {noun} before you touch the {other}"


def generate(folder, megabytes=500, messages=None, seed=0, real=()):
    """Fills `folder` and returns the files. There are 6 human messages per megabyte unless `messages` is given.

    `real` holds rows of a messages.jsonl, whose texts and replies take the place of made-up ones.
    """
    messages = messages or max(1, round(6 * megabytes))
    rng = random.Random(seed)
    code = _source_code(rng)
    paths = []
    for number, first in enumerate(range(0, messages, MESSAGES_PER_FILE)):
        writer = (Codex if number % 4 == 3 else Claude)(Path(folder), rng, code, number)
        writer.path.parent.mkdir(parents=True, exist_ok=True)
        with writer.path.open("w", encoding="utf-8") as writer.file:
            writer.begin()
            for turn in range(1, min(MESSAGES_PER_FILE, messages - first) + 1):
                index = first + turn - 1
                writer.turn(turn * megabytes * 1e6 / messages, *real[index : index + 2])
        os.utime(writer.path, (writer.clock.timestamp(),) * 2)
        paths.append(writer.path)
    return paths


def _source_code(rng):
    lines = (
        f'{number % 900:6}→    {rng.choice(NOUNS)}_{rng.choice(NOUNS)} = {rng.choice(VERBS)}("{rng.choice(NOUNS)}", 3)'
        for number in range(8000)
    )
    return "\n".join(lines)


class Writer:
    def __init__(self, folder, rng, code, number):
        self.rng, self.code, self.size = rng, code, 0
        self.clock = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=3 * number)
        self.session = self.new_id()
        self.cwd = f"/home/dev/{NOUNS[number % 5]}"
        self.path = folder / self.relative_path()

    def new_id(self):
        return str(uuid.UUID(int=self.rng.getrandbits(128), version=4))

    def write(self, record):
        self.clock += timedelta(seconds=2)
        record["timestamp"] = self.clock.strftime("%Y-%m-%dT%H:%M:%S.000Z")
        line = json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n"
        self.size += len(line.encode())
        self.file.write(line)

    def sentence(self, shapes=PROMPTS):
        noun, other = self.rng.sample(NOUNS, 2)
        number = self.rng.randrange(10_000)
        return self.rng.choice(shapes).format(verb=self.rng.choice(VERBS), noun=noun, other=other, number=number)

    def prose(self, sentences):
        return ". ".join(self.sentence() for _ in range(sentences))

    def output(self, median):
        size = min(int(self.rng.lognormvariate(0, 1.6) * median), 200_000)
        start = self.rng.randrange(len(self.code) - size)
        return self.code[start : start + size]

    def failure(self):
        return self.output(400) + ("\n1 failed, 12 passed" if self.rng.random() < 0.95 else "")

    def turn(self, until, real=None, next_real=None):
        [opening] = self.rng.choices(([LASTING], [ONE_OFF], PROMPTS), (11, 18, 71))
        made_up = f"{self.sentence(opening)}. {self.prose(self.rng.choice((0, 0, 1, 2)))}".strip()
        self.prompt(real["text"] if real else made_up)
        if self.rng.random() < 0.1:
            self.load(self.rng.choice(SKILLS))
        while self.size < until:
            if self.rng.random() < 0.35:
                self.think(self.prose(8))
                self.say(self.prose(2))
            self.tool(failed=self.rng.random() < 0.05)
        self.say((next_real and next_real["prev_assistant"]) or self.prose(self.rng.randint(3, 25)))

    def command(self):
        return f"pytest tests/test_{self.rng.choice(NOUNS)}.py -k {self.rng.choice(VERBS)} 2>&1 | tail -40"


class Claude(Writer):
    parent = None

    def relative_path(self):
        return Path("projects", self.cwd.replace("/", "-"), f"{self.session}.jsonl")

    def begin(self):
        self.write({"type": "permission-mode", "permissionMode": "default", "sessionId": self.session})

    def record(self, kind, **fields):
        head = {"parentUuid": self.parent, "isSidechain": False, "type": kind}
        self.parent = self.new_id()
        tail = {"uuid": self.parent, "userType": "external", "entrypoint": "cli", "cwd": self.cwd}
        self.write(head | fields | tail | {"sessionId": self.session, "version": "2.1.300", "gitBranch": "main"})

    def user(self, content, **fields):
        self.record("user", message={"role": "user", "content": content}, **fields)

    def assistant(self, block):
        usage = {f"{kind}_tokens": 1234 for kind in ("input", "output", "cache_read_input", "cache_creation_input")}
        usage |= {"cache_creation": {"ephemeral_1h_input_tokens": 0, "ephemeral_5m_input_tokens": 0}, "speed": "fast"}
        message = {"model": "claude", "id": f"msg_{self.new_id()}", "type": "message", "role": "assistant"}
        message |= {"content": [block], "stop_reason": None, "stop_sequence": None, "usage": usage}
        self.record("assistant", message=message, requestId=f"req_{self.new_id()}")

    def prompt(self, text):
        self.record("system", subtype="turn_duration", durationMs=1200)
        self.user(text, origin={"kind": "human"}, promptSource="typed")

    def think(self, text):
        self.assistant({"type": "thinking", "thinking": text, "signature": self.rng.randbytes(400).hex()})

    def say(self, text):
        self.assistant({"type": "text", "text": text})

    def use(self, name, arguments, result, details, failed=False):
        call_id = f"toolu_{self.rng.getrandbits(96):024x}"
        self.assistant({"type": "tool_use", "id": call_id, "name": name, "input": arguments})
        if self.rng.random() < 0.4:
            self.record("attachment", attachment={"type": "hook_success", "toolUseID": call_id, "stdout": ""})
        block = {"tool_use_id": call_id, "type": "tool_result", "content": result, "is_error": failed}
        self.user([block], toolUseResult=details)

    def load(self, name):
        self.use("Skill", {"skill": name}, f"Launching skill: {name}", {"commandName": name})
        body = f"Base directory for this skill: {self.cwd}/.claude/skills/{name}\n\n{self.prose(40)}"
        self.user([{"type": "text", "text": body}], isMeta=True)

    def tool(self, failed):
        path, kind = f"{self.cwd}/src/{self.rng.choice(NOUNS)}.py", self.rng.random()
        if failed:
            text = f"Exit code 1\n{self.failure()}"
            self.use("Bash", {"command": self.command()}, text, f"Error: {text}", failed)
        elif kind < 0.45:
            text = self.output(500)
            self.use("Bash", {"command": self.command(), "description": "Run it"}, text, {"stdout": text})
        elif kind < 0.75:
            text = self.output(2500)
            self.use("Read", {"file_path": path}, text, {"file": {"filePath": path, "content": text}})
        else:
            change = {"file_path": path, "old_string": self.output(150), "new_string": self.output(250)}
            details = change | {"originalFile": self.output(5000), "structuredPatch": self.output(400).split("\n")}
            self.use("Edit", change, f"The file {path} has been updated.", details)


class Codex(Writer):
    def relative_path(self):
        return Path(
            "sessions", f"{self.clock:%Y/%m/%d}", f"rollout-{self.clock:%Y-%m-%dT%H-%M-%S}-{self.session}.jsonl"
        )

    def record(self, kind, **payload):
        self.write({"timestamp": None, "type": kind, "payload": payload})

    def begin(self):
        self.record("session_meta", id=self.session, cwd=self.cwd, source="cli", base_instructions=self.prose(150))

    def prompt(self, text):
        self.record("turn_context", cwd=self.cwd, model="gpt", user_instructions=self.prose(20))
        self.record("response_item", type="message", role="user", content=[{"type": "input_text", "text": text}])
        self.record("event_msg", type="user_message", message=text, images=[])

    def think(self, text):
        self.record("response_item", type="reasoning", summary=[], encrypted_content=self.rng.randbytes(900).hex())

    def say(self, text):
        self.record("event_msg", type="agent_message", message=text)
        self.record("response_item", type="message", role="assistant", content=[{"type": "output_text", "text": text}])

    def load(self, name):
        self.tool(failed=False, command=f"cat .agents/skills/{name}/SKILL.md")

    def tool(self, failed, command=None):
        call_id, command = f"call_{self.rng.getrandbits(96):024x}", command or self.command()
        text = self.failure() if failed else self.output(1800)
        arguments = json.dumps({"cmd": command, "workdir": self.cwd, "max_output_tokens": 4000})
        self.record("response_item", type="function_call", name="exec_command", arguments=arguments, call_id=call_id)
        if self.rng.random() < 0.3:
            ended = {"call_id": call_id, "command": ["/bin/zsh", "-lc", command], "exit_code": int(failed)}
            self.record("event_msg", type="exec_command_end", aggregated_output=text, **ended)
        output = f"Wall time: 0.2 seconds\nProcess exited with code {int(failed)}\nOutput:\n{text}"
        self.record("response_item", type="function_call_output", call_id=call_id, output=output)
        usage = {f"{kind}_tokens": 12345 for kind in ("input", "cached_input", "output", "reasoning_output", "total")}
        self.record("event_msg", type="token_count", info={"total_token_usage": usage, "last_token_usage": usage})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--megabytes", type=float, default=500)
    parser.add_argument("--messages", type=int)
    arguments = parser.parse_args()
    print(len(generate(arguments.folder, arguments.megabytes, arguments.messages)), "files")
