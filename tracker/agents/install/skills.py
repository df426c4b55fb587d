"""Copies of the plugin's skills in a client's own skills folder."""

import re
from pathlib import Path

from correctionloop.unattended.launch import agent_command
from tracker.agents.install.clients import Client
from tracker.agents.install.plan import Plan, TextFile
from tracker.lib.text import fingerprint

PLUGIN = Path(__file__).resolve().parent.parent / "plugin"
_COMMAND_SENTENCE = "`correctionloop` is the installed command (in a checkout, `python manage.py`)."
_SEAL = re.compile(r"\n<!-- correctionloop:installed (\w+) -->\n\Z")


def plan_skills(client: Client, *, remove: bool) -> Plan:
    plan = Plan()
    for source in sorted(PLUGIN.glob("skills/*/SKILL.md")):
        name = source.parent.name
        file = TextFile(client.folder / "skills" / name / "SKILL.md")
        if file.exists and not _is_untouched(file.text):
            plan.notes.append(f"{file.path} is yours or has your edits, so it stays as it is.")
        elif remove:
            plan.steps += file.delete(with_empty_folder=True)
        else:
            plan.steps += file.write(_copy_of(source, client), f"write the skill {name} to {file.path}")
    return plan


def _copy_of(source: Path, client: Client) -> str:
    command = agent_command(powershell=client.uses_powershell)
    here = f"Wherever `correctionloop` stands below, type this in its place:\n\n    {command}"
    text = source.read_text(encoding="utf-8").replace(_COMMAND_SENTENCE, here)
    return f"{text}\n<!-- correctionloop:installed {fingerprint(text)[:12]} -->\n"


def _is_untouched(text: str) -> bool:
    seal = _SEAL.search(text)
    return seal is not None and seal[1] == fingerprint(text[: seal.start()])[:12]
