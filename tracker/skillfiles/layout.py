"""Where each agent keeps its skills, commands, subagents, rules and memory."""

import os
from pathlib import Path

MEMORY_FILES = ("CLAUDE.md", "AGENTS.md", "GEMINI.md")
NESTED_MEMORY_FILES = (*MEMORY_FILES, "CLAUDE.local.md", "AGENTS.override.md")

# What a folder of this name holds, inside an agent's folder such as `.claude`.
KIND_OF_FOLDER = {
    "skills": "skill",
    "skill": "skill",
    "commands": "command",
    "command": "command",
    "prompts": "command",
    "agents": "subagent",
    "agent": "subagent",
    "rules": "rule",
    "instructions": "rule",
}

PROJECT_AGENT_FOLDERS = (".claude", ".agents", ".codex", ".gemini", ".cursor", ".github", ".opencode", ".windsurf")

# In the order in which a rule with no other home is offered to them.
PROJECT_MEMORY_FILES = (
    "CLAUDE.md",
    ".claude/CLAUDE.md",
    "AGENTS.md",
    "GEMINI.md",
    ".github/copilot-instructions.md",
    "CLAUDE.local.md",
    "AGENTS.override.md",
)

# Each is one file, or for Cline a folder of them.
PROJECT_RULES = (".cursorrules", ".windsurfrules", ".clinerules")

USER_MEMORY_FILES = (
    ".claude/CLAUDE.md",
    ".codex/AGENTS.md",
    ".codex/AGENTS.override.md",
    ".gemini/GEMINI.md",
    ".config/opencode/AGENTS.md",
    ".copilot/copilot-instructions.md",
)


def is_loaded_in_project(relative: str) -> bool:
    """Whether some agent reads the file at this path from the top of a project."""
    first, second, *_ = [*relative.split("/"), ""]
    in_collection = first in PROJECT_AGENT_FOLDERS and second in KIND_OF_FOLDER
    return in_collection or first in PROJECT_RULES or relative in PROJECT_MEMORY_FILES


def user_agent_folders() -> dict[str, Path]:
    """Each agent's folder by its usual path under the home folder, which stays its name when a variable moves it."""
    home = Path.home()
    return {
        ".claude": _moved("CLAUDE_CONFIG_DIR", home / ".claude"),
        ".agents": home / ".agents",
        ".codex": _moved("CODEX_HOME", home / ".codex"),
        ".gemini": _moved("GEMINI_CLI_HOME", home) / ".gemini",
        ".cursor": home / ".cursor",
        ".copilot": _moved("COPILOT_HOME", home / ".copilot"),
        ".config/opencode": _moved("XDG_CONFIG_HOME", home / ".config") / "opencode",
    }


def user_path(relative: str) -> Path:
    """Where a path such as `.claude/CLAUDE.md` is on this machine."""
    for name, folder in user_agent_folders().items():
        if relative.startswith(f"{name}/"):
            return folder / relative.removeprefix(f"{name}/")
    return Path.home() / relative


def _moved(variable: str, usual: Path) -> Path:
    chosen = os.environ.get(variable)
    return Path(chosen).expanduser().absolute() if chosen else usual
