"""A package manager that the project does not use, and a script that it does not have."""

import difflib
import json
import re
from collections.abc import Collection, Iterator

from tracker.rules.facts.claims import Claim, Spoken
from tracker.rules.facts.repository import Repository, scripts_of

_FAMILIES = (("npm", "pnpm", "yarn", "bun"), ("uv", "poetry", "pdm", "pipenv"))
_ANY = "|".join(name for family in _FAMILIES for name in family)
_COMMAND = re.compile(
    rf"(?<![\w./@-])({_ANY}) (install|i|ci|sync|add|remove|uninstall|run|test|start|build|dev|lint)(?![\w-])"
    r"(?P<rest>[^`#&|;\n]*)"
)
_CHOICE = re.compile(rf"(?i:\buses? |\bpackage manager\W{{1,6}}(?:is )?)[`*]*({_ANY})(?![\w-])(?! [a-z]+`)")
_NOT_THE_PROJECTS = re.compile(r"(?:^|\s)(?:-g|--global)\b|^\s*\S+\.[cm]?[jt]sx?\b")
_SCRIPT = re.compile(r"(?<![\w./@-])(npm|pnpm|yarn|bun) run (?:-s |--silent )?([a-z][\w:-]*\w)(?![\w:/*<{$-]|\.\w)")
_BARE_SCRIPT = re.compile(r"(?:^\s*|`|&& )(pnpm|yarn|bun) ((?:build|dev|lint|typecheck|format|\w+:)[\w:-]*)(?=`|\s|$)")
_TARGET = re.compile(r"(?:^\s*(?:\$ )?|`|&& )(make) ([a-z][\w-]*)(?=`|\s*$|\s+(?:#|&&|\w+=))")
_COMMITS_SEARCHED = 30


def wrong_managers(spoken: Spoken, repository: Repository) -> Iterator[Claim]:
    commands = [found for found in _COMMAND.finditer(spoken.text) if not _NOT_THE_PROJECTS.search(found["rest"])]
    for found in (*commands, *_CHOICE.finditer(spoken.text)):
        name = found[1]
        family = next(family for family in _FAMILIES if name in family)
        used = [manager for manager in family if manager in repository.managers]
        if len(used) != 1 or name in used or not spoken.vouches_for(found.start(1)):
            continue
        truth = used[0]
        why = f"The project uses {truth} ({repository.managers[truth]}), not {name}."
        if spoken.names(truth):
            # "Use npm, not pnpm" is wrong, but swapping one word would not mend it.
            if not spoken.vouches_for(re.search(rf"(?<![\w-]){truth}\b", spoken.text).start()):  # type: ignore[union-attr]
                yield Claim(name, truth, why, found.span(1))
        elif found.re is _CHOICE:
            yield Claim(name, truth, why, found.span(1), truth)
        else:
            yield Claim(name, truth, why, (found.start(), found.end(2)), _translated(truth, found[2], found["rest"]))


def _translated(manager: str, verb: str, rest: str) -> str:
    """The same command in that manager's words."""
    if verb in ("install", "i", "ci", "sync", "add"):
        in_code = rest.split()[:2] if not re.match(r" (?:to|and|first|before|after|in|for)\b", rest) else []
        adds = verb == "add" or any(word[0] != "-" for word in in_code)
        if manager in ("npm", "pipenv"):
            return f"{manager} install"
        return f"{manager} {'add' if adds else 'sync' if manager == 'uv' else 'install'}"
    if verb in ("remove", "uninstall"):
        return f"{manager} {'uninstall' if manager in ('npm', 'pipenv') else 'remove'}"
    # `bun test` and `bun build` are Bun's own, and npm knows only two scripts by name.
    needs_run = verb != "run" and (manager == "bun" or (manager == "npm" and verb not in ("test", "start")))
    return f"{manager} run {verb}" if needs_run else f"{manager} {verb}"


def wrong_scripts(spoken: Spoken, repository: Repository) -> Iterator[Claim]:
    for pattern in (_SCRIPT, _BARE_SCRIPT, _TARGET):
        for found in pattern.finditer(spoken.text):
            runner, name = found.groups()
            known = repository.make_targets if runner == "make" else repository.scripts
            if known is None or name in known or not spoken.vouches_for(found.start(1)) or "if-present" in spoken.text:
                continue
            if runner == "make":
                truth, why = _lookalike(name, known), f"No Makefile has a target `{name}`"
            elif runner != "npm" and (repository.has_program(name) or (runner, name) == ("bun", "build")):
                continue
            else:
                truth = _renamed_script(name, repository) or _lookalike(name, known)
                why = f"No package.json has a script `{name}`"
            yield Claim(name, truth, f"{why}: it is `{truth}`." if truth else f"{why}.", found.span(2), truth)


def _renamed_script(name: str, repository: Repository) -> str:
    """The one script that now runs what this one ran, in the last package.json that had it."""
    commits = repository.git("log", f"-{_COMMITS_SEARCHED}", "--format=%H", "--", "package.json").split()
    for commit in commits:
        try:
            then = scripts_of(json.loads(repository.git("cat-file", "blob", f"{commit}:./package.json")))
        except ValueError:
            continue
        if name in then:
            heirs = [heir for heir, body in (repository.scripts or {}).items() if body == then[name]]
            return heirs[0] if len(heirs) == 1 else ""
    return ""


def _lookalike(name: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(name, known, n=2, cutoff=0.88)
    return close[0] if len(close) == 1 else ""
