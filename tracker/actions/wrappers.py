"""Finds the program that a simple command really runs, behind what stands before it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Each with its options that take a value.
WRAPPERS = {
    "sudo": ("-u", "-g", "-h", "-p", "-C", "-D", "-R", "-T", "-U", "--user", "--group"),
    "doas": ("-u", "-C"),
    "env": ("-u", "-C", "--unset", "--chdir"),
    "time": ("-f", "-o"),
    "timeout": ("-s", "-k", "--signal", "--kill-after"),
    "gtimeout": ("-s", "-k", "--signal", "--kill-after"),
    "nice": ("-n",),
    "ionice": ("-c", "-n"),
    "stdbuf": ("-i", "-o", "-e"),
    "xargs": ("-I", "-n", "-P", "-L", "-d", "-s", "-a", "-E"),
    "watch": ("-n",),
    "exec": ("-a",),
    "command": (),
    "builtin": (),
    "nohup": (),
    "setsid": (),
    "caffeinate": ("-t", "-w"),
    "rtk": (),
}
SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "powershell"})
_GIT_OPTIONS_WITH_VALUES = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env")
_LAUNCHING = (
    ("uv", "run"), ("poetry", "run"), ("pipenv", "run"), ("pdm", "run"), ("hatch", "run"), ("bundle", "exec"),
    ("pnpm", "exec"), ("pnpm", "dlx"), ("npm", "exec"), ("yarn", "exec"), ("mise", "exec"), ("doppler", "run"),
    ("op", "run"), ("python", "-m"), ("python3", "-m"), ("npx",), ("bunx",), ("uvx",), ("dotenv",),
)  # fmt: skip
LAUNCHERS = frozenset(opening[0] for opening in _LAUNCHING)


def program(word: str) -> str:
    return word.rpartition("/")[2].removesuffix(".exe") or word


def is_assignment(word: str) -> bool:
    name, sign, _ = word.partition("=")
    return bool(sign) and name.isidentifier()


def unwrap(words: list[str]) -> tuple[list[str], list[str]]:
    """What stood before the program, and the program with its arguments."""
    start, count = 0, len(words)
    while start < count:
        name = program(words[start])
        if "=" in words[start] and is_assignment(words[start]):
            start += 1
        elif name in WRAPPERS and words[start : start + 2] not in (["command", "-v"], ["command", "-V"]):
            words[start] = name
            start = _after_options(words, start + 1, WRAPPERS[name]) + name.endswith("timeout")
        elif name == "git":
            end = _after_options(words, start + 1, _GIT_OPTIONS_WITH_VALUES)
            return words[:start] + words[start + 1 : end], [words[start], *words[end:]]
        else:
            break
    return words[:start], words[start:]


def _after_options(words: Sequence[str], start: int, with_values: tuple[str, ...]) -> int:
    while start < len(words) and words[start].startswith("-"):
        start += 2 if words[start] in with_values else 1
    return start


def script_in(words: Sequence[str]) -> str | None:
    """What `sh -c` or `eval` is given to run."""
    name = program(words[0])
    if name == "eval":
        return " ".join(words[1:])
    if name in SHELLS:
        for position, word in enumerate(words[1:-1], 2):
            if word == "-Command" or (word[:1] == "-" and word[1:2] != "-" and len(word) < 6 and "c" in word):
                return words[position]
    return None


def launched(words: Sequence[str]) -> Sequence[str]:
    """The command that `uv run`, `npx` or `python -m` starts; empty for any other."""
    opening = (program(words[0]), *words[1:2]) if words else ()
    for launcher in _LAUNCHING:
        if opening[: len(launcher)] == launcher:
            rest = list(words[len(launcher) :])
            if "--" in rest and (rest[0][0:1] == "-" or launcher[0] == "mise"):
                return rest[rest.index("--") + 1 :]
            return rest[_after_options(rest, 0, ("--with", "--python", "--project", "--group", "--extra", "-p")) :]
    return ()
