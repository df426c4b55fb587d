"""Telling what a shell command is for, from its words alone. Nothing here runs one."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from tracker.actions.shell import commands
from tracker.lib.text import one_line
from tracker.wording.tokens import word_set

_SHELL_TOOL = re.compile(r"bash|shell|terminal|^exec(?:ute)?(?:_command)?$|^run_?command", re.IGNORECASE)
_OUTPUT_TRIMMING = re.compile(r"\s2>(?:&1|\s?/dev/null)|\s\|\s*(?:head|tail|cat)\b[^|;&]*")
_LOOKING = word_set("""
    cat cd echo file find grep head ls nl printenv printf pwd rg sleep sort stat tail test tree true type uniq wc
    which where whoami command ps lsof diff du [
""")
_LOOKING_WITH = re.compile(
    r"git (?:-C \S+ )?(?:status|log|diff|show|branch|remote|rev-parse|ls-files|grep)\b"
    r"|sed -n|.* (?:--help|-h|--version)$"
)
_RUNNERS = word_set("run exec sudo env npx bunx uvx uv poetry pipenv bundle mise time timeout -m")
# Programs whose names are a letter apart without either being a slip.
_PROGRAMS = word_set("npm pnpm npx pnpx pip pipx uv uvx bun bunx sed gsed awk gawk make gmake cmake grep ggrep egrep")
_JOBS = {
    name: job
    for job, names in {
        "test": "test tests pytest vitest jest mocha unittest tox nox rspec nextest check",
        "install": "install i ci add sync",
        "lint": "lint eslint ruff flake8 golangci-lint clippy",
        "format": "fmt format prettier black gofmt",
        "types": "tsc typecheck mypy pyright",
        "build": "build compile",
    }.items()
    for name in names.split()
}


def is_shell(tool: str) -> bool:
    return bool(_SHELL_TOOL.search(tool)) and not re.search("output|kill", tool, re.IGNORECASE)


def substance(command: str) -> str:
    """The command without the parts that only trim its output."""
    return one_line(_OUTPUT_TRIMMING.sub("", command[:2000]))


def is_inspection(command: str) -> bool:
    """Whether it only looks around."""
    return not any(map(_acts, _steps(command)))


def is_preparation(command: str) -> bool:
    """Whether it could clear the way for another command, as an install can and a check cannot."""
    return not is_inspection(command) and _job(_terms(command)) in ("", "install", "build")


def is_typo(failed: str, worked: str) -> bool:
    """Whether the two differ by one misspelled word."""
    before, after = substance(failed).split(), substance(worked).split()
    changed = [pair for pair in zip(before, after, strict=False) if pair[0] != pair[1]]
    if len(before) != len(after) or len(changed) != 1:
        return False
    wrong, right = changed[0]
    if {wrong, right} <= _PROGRAMS or _unversioned(wrong) == _unversioned(right) or right == f"./{wrong}":
        return False
    if len(wrong) < 3 or (wrong in right and len(right) - len(wrong) > 1):
        return False
    return sorted(wrong) == sorted(right) or SequenceMatcher(None, wrong, right).ratio() >= 0.8


def same_purpose(failed: str, worked: str, *, hints: str = "") -> bool:
    """Whether `worked` looks like another way to do what `failed` tried. `hints` is the error, which may name it."""
    if is_inspection(worked) and not is_inspection(failed):
        return False
    ours, theirs = _terms(failed), _terms(worked)
    if not ours or not theirs:
        return False
    if len(theirs) > 1 and substance(worked) in hints:
        return True
    if (job := _job(ours)) != _job(theirs) and job:
        return False
    if ours[0] == theirs[0] and len(ours) > 1 and ours[1].isalpha() and ours[1] not in theirs and not job:
        return False
    kept = len(set(ours) & set(theirs))
    return bool(job) or set(ours[1:] or ours) <= set(theirs) or kept * 3 >= len(set(ours)) * 2


@lru_cache(maxsize=1024)
def steps(command: str) -> list[list[str]]:
    """The words of each simple command, its wrappers included."""
    return [words for step in commands(_OUTPUT_TRIMMING.sub("", command[:2000])) if (words := [*step.via, *step.words])]


def _steps(command: str) -> list[str]:
    return [" ".join(words) for words in steps(command)]


def _acts(step: str) -> bool:
    return step.partition(" ")[0] not in _LOOKING and not _LOOKING_WITH.match(step)


def _terms(command: str) -> list[str]:
    """The programs and arguments of the steps that do something, without flags, settings and folders."""
    steps = _steps(command)
    words = " ".join(list(filter(_acts, steps)) or steps).split()
    names = (word.strip("\"'").rstrip("/").rpartition("/")[2] for word in words if word[0] != "-" and "=" not in word)
    return [_unversioned(name) for name in names if name and name not in _RUNNERS]


def _job(terms: list[str]) -> str:
    if not terms or terms[0] in ("git", "gh"):
        return ""
    return next((_JOBS[name] for term in terms[:3] if (name := term.partition(":")[0]) in _JOBS), "")


def _unversioned(word: str) -> str:
    return re.sub(r"(?<=[a-z])[\d.]+$", "", word)
