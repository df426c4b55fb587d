"""Backticked paths and links that lead nowhere."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from audit.garden import wording
from audit.garden.findings import Document, Flaw, Kind
from audit.garden.markdown import Mention
from tracker.rules.tree import Tree, exists

# A path into one of these is about the skill itself, or about the agent set-up, even when the folder is gone.
SKILL_FOLDERS = frozenset({"scripts", "references", "reference", "assets"})
SET_UP_FOLDERS = frozenset({"rules", "agents", "hooks", "skills", "scripts"})
_MANY = 4
# GitHub resolves `../../issues` from a README to the repository's pages.
_HOSTED_PAGES = frozenset({"issues", "pulls", "wiki", "releases", "discussions", "actions", "blob", "tree", "security"})


def dead_references(document: Document, mentions: list[Mention], tree: Tree) -> list[Flaw]:
    """Each dead path once, at its first mention."""
    dead: dict[str, tuple[Flaw, list[Path]]] = {}
    for mention, written in _claims(mentions, document):
        if written not in dead and (reference := _Reference(document, mention, written, tree)).is_dead():
            dead[written] = reference.finding(), list(reference.candidates.values())
    ignored = tree.ignored(path for _, paths in dead.values() for path in paths)
    return _by_missing_folder([finding for finding, paths in dead.values() if ignored.isdisjoint(paths)], document)


def _by_missing_folder(findings: list[Flaw], document: Document) -> list[Flaw]:
    """A skill that was copied without its `references` folder has one fault, however many paths lead there."""
    groups: dict[str, list[Flaw]] = defaultdict(list)
    for finding in findings:
        folder = finding.token.rpartition("/")[0]
        is_gone = folder and document.kind == "skill" and not exists(document.path.parent / folder)
        groups[f"{folder}/" if is_gone and not finding.replacement else finding.token].append(finding)
    kept = []
    for folder, group in groups.items():
        if len(group) < _MANY:
            kept += group
        else:
            detail = f"the folder is missing, and with it {', '.join(finding.token for finding in group)}"
            kept.append(replace(group[0], token=folder, detail=detail))
    return kept


def _claims(mentions: list[Mention], document: Document) -> Iterator[tuple[Mention, str]]:
    judged = [
        (mention, path, wording.claims_it_exists(mention, portable=document.portable))
        for mention in mentions
        for path in wording.paths_in(mention)
    ]
    # A file that the document says to create is not missing where it goes on to use it.
    excused = {path for _, path, is_claim in judged if not is_claim}
    for mention, path, is_claim in judged:
        if is_claim and (path not in excused or mention.form == "link"):
            yield mention, path


class _Reference:
    def __init__(self, document: Document, mention: Mention, written: str, tree: Tree) -> None:
        self.document, self.mention, self.written, self.tree = document, mention, written, tree
        self.path = wording.OWN_FOLDER.sub("", written, count=1)
        self.folder = document.path.parent
        self.own_area = self.folder if document.kind == "skill" else tree.root
        # Writers count from the file, from the project, and from any folder between.
        top = tree.repository or tree.root
        bases = [self.folder, *(folder for folder in self.folder.parents if folder.is_relative_to(top))]
        self.candidates = {base: Path(os.path.normpath(base / self.path)) for base in bases}

    def is_dead(self) -> bool:
        if any(map(exists, self.candidates.values())) or exists(self.document.path.resolve().parent / self.path):
            return False
        if self.path.startswith("../") and not self._stays_in_sight():
            return False
        if self.mention.form != "code" or self.path != self.written:
            return True
        if self._was_there():
            return "/" in self.path or not self.tree.ending_in(self.path, within=self.own_area)
        return self._is_about_this_tree() and not self._is_shorthand()

    def finding(self) -> Flaw:
        kind = Kind.DEAD_PATH if self.mention.form == "code" else Kind.DEAD_LINK
        replacement, detail = self._new_place()
        return Flaw(self.document.relative, self.mention.line, kind, self.written, detail, replacement)

    def _stays_in_sight(self) -> bool:
        if next((part for part in self.path.split("/") if part != ".."), "") in _HOSTED_PAGES:
            return False
        return self.candidates[self.folder].is_relative_to(self.tree.repository or self.tree.root)

    def _was_there(self) -> bool:
        own = [path for base, path in self.candidates.items() if base == self.folder or not self.document.portable]
        return any(map(self.tree.once_held, own))

    def _is_about_this_tree(self) -> bool:
        first, _, rest = self.path.removeprefix("./").partition("/")
        names_a_file = "." in Path(self.path).name.lstrip(".")
        if first == "..":
            return self.path.endswith(".md")
        if not rest:
            own_page = self.document.kind == "skill" and first.endswith(".md") and first.islower()
            return own_page and (self.path.startswith("./") or wording.sends_the_reader(self.mention))
        if self.document.kind == "skill" and (exists(self.folder / first) or (first in SKILL_FOLDERS and names_a_file)):
            return True
        if self.document.portable:
            return first in SET_UP_FOLDERS and any(exists(base / first) for base in self.candidates)
        if not names_a_file and any(self._has_suffixed_twin(path) for path in self.candidates.values()):
            return False
        return (first in SET_UP_FOLDERS and names_a_file) or any(exists(base / first) for base in self.candidates)

    def _is_shorthand(self) -> bool:
        """`models/user.py` for `app/models/user.py`, or a file of another skill that is named beside it."""
        section = f"{self.mention.heading} {self.document.lines[self.mention.line - 1]}".replace(self.written, "")
        for path in self.tree.ending_in(self.path, within=self.tree.root):
            owner = path.parents[len(Path(self.path).parts) - 1]
            if path.is_relative_to(self.own_area) or owner.name in section:
                return True
        return False

    @staticmethod
    def _has_suffixed_twin(path: Path) -> bool:
        """`src/config` as an import names `src/config.ts`."""
        return exists(path.parent) and any(path.parent.glob(f"{path.name}.*"))

    def _new_place(self) -> tuple[str, str]:
        for base, path in self.candidates.items():
            if moved := self.tree.renamed(path):
                return self._spelled(moved, base), "it was renamed"
        in_use = [base for base, path in self.candidates.items() if exists(path.parent) and path.parent != base]
        for base in in_use or [self.own_area if self.mention.form == "code" else self.folder]:
            path = Path(os.path.normpath(base / self.path))
            if (moved := self.tree.lookalike(path, within=self.own_area)) and moved != self.document.path:
                return self._spelled(moved, base), "it seems to have been renamed"
        return "", ""

    def _spelled(self, moved: Path, base: Path) -> str:
        """The new path in the writer's own style."""
        relative = Path(os.path.relpath(moved, base)).as_posix()
        dot = "./" if self.path.startswith("./") and not relative.startswith("../") else ""
        slash = "/" if self.path.endswith("/") else ""
        return f"{self.written.removesuffix(self.path)}{dot}{relative}{slash}"
