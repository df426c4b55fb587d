"""A checkout's branches, package managers and scripts. Each is looked up once, and only if a line asks."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

from tracker.lib.git import default_branch
from tracker.loading.clients import json_object
from tracker.rules.tree import Tree, exists
from tracker.skillfiles.parse import text_if_readable

TRUNKS = ("main", "master", "trunk")
LOCK_FILES = {
    "package-lock.json": "npm",
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "uv.lock": "uv",
    "poetry.lock": "poetry",
    "pdm.lock": "pdm",
    "Pipfile.lock": "pipenv",
}
_MAKEFILES = ("Makefile", "makefile", "GNUmakefile")
_TARGETS = re.compile(r"^([\w%$][^:=#\n]*?)\s*::?(?!=)", re.MULTILINE)


class Repository(Tree):
    @classmethod
    def around(cls, folder: Path) -> "Repository":
        """The whole checkout that holds `folder`."""
        return cls(Tree(folder).repository or folder)

    @cached_property
    def _refs(self) -> list[str]:
        return self.git("for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes").split()

    @cached_property
    def branches(self) -> set[str]:
        return {ref.split("/", 3 if ref.startswith("refs/remotes/") else 2)[-1] for ref in self._refs}

    @cached_property
    def default_branch(self) -> str:
        return default_branch(self.repository) if self.repository else ""

    @cached_property
    def knows_every_branch(self) -> bool:
        """Not so for a clone of one branch, as CI makes, or a remote that was never fetched."""
        fetched = self.git("config", "--get-regexp", r"^remote\..*\.fetch$").splitlines()
        if self.git("rev-parse", "--is-shallow-repository").strip() == "true":
            return False
        return not fetched or (all("*" in line for line in fetched) and any("/remotes/" in ref for ref in self._refs))

    @cached_property
    def managers(self) -> dict[str, str]:
        """Each package manager that some part of the checkout uses, with the file that shows it."""
        found = {}
        for path, package in self._packages.items():
            if declared := re.match(r"(\w+)@", str(package.get("packageManager"))):
                found[declared[1]] = self.shown(path)
        for name, manager in LOCK_FILES.items():
            locks = self.by_name.get(name, [])
            for path in set(locks) - self.ignored(locks):
                found[manager] = min(found.get(manager, "~" * 999), self.shown(path), key=len)
        return found

    @cached_property
    def scripts(self) -> dict[str, str] | None:
        """The scripts of every package.json. None if there is none, or one cannot be read."""
        if not self._packages or not all(self._packages.values()):
            return None
        return {name: body for package in self._packages.values() for name, body in scripts_of(package).items()}

    @cached_property
    def make_targets(self) -> set[str] | None:
        """None if there is no Makefile, or one makes up targets that its text does not list."""
        texts = [text_if_readable(path) for name in _MAKEFILES for path in self.by_name.get(name, [])]
        targets = {name for text in texts for names in _TARGETS.findall(text) for name in names.split()}
        is_open = any(re.search(r"^-?include\s", text, re.MULTILINE) for text in texts)
        return None if not texts or is_open or any(name[0] in "$%" or name[-1] == "%" for name in targets) else targets

    def has_program(self, name: str) -> bool:
        """Yarn and Bun also run a dependency's program, or a file, by its name."""
        lists = (package.get(key) for package in self._packages.values() for key in ("dependencies", "devDependencies"))
        is_listed = any(name in each for listed in lists if isinstance(listed, dict) for each in listed)
        return is_listed or exists(self.root / "node_modules/.bin" / name) or exists(self.root / name)

    def shown(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    @cached_property
    def _packages(self) -> dict[Path, dict[str, Any]]:
        return {path: json_object(path) for path in self.by_name.get("package.json", [])}


def scripts_of(package: Any) -> dict[str, str]:
    scripts = package.get("scripts") if isinstance(package, dict) else None
    return {name: str(body) for name, body in scripts.items()} if isinstance(scripts, dict) else {}
