"""The line in a memory file that tells an agent to consult known issues. It is written only on a yes."""

import re

from correctionloop.unattended.launch import agent_command
from tracker import loading
from tracker.agents.install.clients import Client
from tracker.agents.install.plan import Step, TextFile
from tracker.loading.clients import user_memory_file

MARK = "<!-- correctionloop:consult -->"
_OUR_LINE = re.compile(rf"(?:^\n)?^.*{MARK}[ \t\r]*(?:\n|\Z)", re.MULTILINE)


def consult_line(command: str = "correctionloop") -> str:
    return (
        f"Before you work out a failure afresh, run `{command} suggest --error 'THE ERROR'`. "
        "What it lists is a hypothesis to verify here, never a command to replay."
    )


def memory_file(client: Client) -> TextFile:
    """The file that the client sends, which an override may hide the usual one behind."""
    return TextFile(user_memory_file(loading.Client(client.name), client.folder))


def has_consult_line(client: Client) -> bool:
    return MARK in memory_file(client).text


def add_consult_line(client: Client) -> list[Step]:
    file, line = memory_file(client), f"{consult_line(agent_command())} {MARK}"
    if MARK in file.text:
        text = re.sub(rf"^.*{MARK}", lambda _: line, file.text, flags=re.MULTILINE)
    else:
        text = file.text + ("" if not file.text else "\n" if file.text.endswith("\n") else "\n\n") + line + "\n"
    return file.write(text, f"write the consult line to {file.path}")


def remove_consult_line(client: Client) -> list[Step]:
    """From the usual file too, which got it before there was an override."""
    paths = dict.fromkeys([memory_file(client).path, client.folder / client.memory_file])
    return [step for path in paths for step in _remove_from(TextFile(path))]


def _remove_from(file: TextFile) -> list[Step]:
    text = _OUR_LINE.sub("", file.text)
    if file.text and not text and not file.path.is_symlink():
        return file.delete()
    return file.write(text, f"take the consult line out of {file.path}")
