"""The deterministic pass. It needs no database and no model, and writes nothing."""

from collections.abc import Iterator
from pathlib import Path

from audit.garden.facts import other_pages, wrong_facts
from audit.garden.findings import Document, Flaw, Kind, Report
from audit.garden.indexes import index_drift
from audit.garden.markdown import Outline
from audit.garden.references import dead_references
from audit.garden.specification import broken_frontmatter
from tracker.lib.errors import BadInput
from tracker.lib.text import decode, sniff_encoding
from tracker.rules.facts import Repository
from tracker.rules.tree import Tree, exists
from tracker.skillfiles import find, layout
from tracker.skillfiles.parse import UnreadableSkill, name_from_path, parse_skill, read_bytes
from tracker.skillfiles.walk import SUPPORT_FOLDERS, Spot, Walker

_INDEX_FILES = ("_INDEX.md", "INDEX.md", "_index.md", "index.md", "README.md")
_TEST_FOLDERS = frozenset({"fixtures", "testdata", "__fixtures__", "tests", "test"})


def scan(root: Path) -> Report:
    root = root.expanduser().resolve()
    if not root.is_dir():
        raise BadInput(f"{root} is not a folder.")
    tree, report = Tree(root), Report(root)
    repository = Repository.around(root)
    _read_documents(tree, report)
    if not report.documents:
        report.warnings.append(f"No skill, memory file, rules file or README was found under {root}.")
    series = {}
    for document in report.documents:
        outline = Outline(document.parsed.body, document.parsed.body_start)
        series[document.relative] = outline.series
        dead = dead_references(document, outline.mentions, tree)
        report.findings += [*dead, *wrong_facts(document, repository, dead)]
        if document.kind == "skill":
            is_checkout = document.path.parent == tree.repository
            report.findings += broken_frontmatter(document, folder_is_checkout=is_checkout)
    report.findings += index_drift(series, report.documents)
    for page in list(other_pages(report)):
        if flaws := wrong_facts(page, repository, []):
            report.documents.append(page)
            report.findings += flaws
    report.findings.sort(key=lambda finding: (finding.file, finding.line, finding.token))
    return report


def _read_documents(tree: Tree, report: Report) -> None:
    places: dict[Path, tuple[Path, str, bool]] = {}
    for path, kind, portable in _places(tree, report):
        real = path.resolve()
        # Of two paths to one file, the file's own is the one to report.
        if real not in places or (path == real and places[real][0] != real):
            places[real] = path, kind, portable
    vendored = _vendored([path for path, _, _ in places.values()], tree)
    for path, kind, portable in sorted(place for place in places.values() if place[0] not in vendored):
        relative = path.relative_to(tree.root).as_posix()
        try:
            raw = read_bytes(path)
        except UnreadableSkill as error:
            report.findings.append(Flaw(relative, 1, Kind.UNREADABLE, path.name, str(error)))
            continue
        text, name = decode(raw), name_from_path(path)
        parsed, marked = parse_skill(text, fallback_name=name), bool(sniff_encoding(raw[:64])[1])
        report.documents.append(Document(path, relative, kind, name, text, parsed, marked, portable))


def _vendored(paths: list[Path], tree: Tree) -> set[Path]:
    """What git ignores, such as a build's copy of the skills, unless an agent loads it or we were sent there."""
    if tree.ignored([tree.root]):
        return set()
    return tree.ignored(path for path in paths if path.parent != tree.root and not _in_agent_folder(path, tree.root))


def _places(tree: Tree, report: Report) -> Iterator[tuple[Path, str, bool]]:
    """Each file to read, its kind, and whether it is written for other people's projects."""
    root = tree.root
    listing = find.in_folder(root)
    if listing.files:
        report.warnings += listing.problems
    walker = Walker()
    for name in ("rules", "agents"):
        walker.documents(Spot.at(root / name), layout.KIND_OF_FOLDER[name])
    is_home = root in layout.user_agent_folders().values()
    for file in (*listing.files, *walker.files):
        path = Path(file.path)
        if _TEST_FOLDERS.isdisjoint(path.relative_to(root).parts[:-2]) or _in_agent_folder(path, root):
            for_this_project = file.kind == "memory" or _in_agent_folder(path, tree.repository or root)
            yield path, file.kind, is_home or not for_this_project
    for name in (*layout.MEMORY_FILES, "CLAUDE.md.example", "AGENTS.md.example"):
        for path in tree.by_name.get(name, []):
            if (SUPPORT_FOLDERS | _TEST_FOLDERS).isdisjoint(path.relative_to(root).parts):
                yield path, "memory", is_home or name.endswith(".example")
    for path in root.iterdir():
        if path.name.lower() in ("readme.md", "readme.markdown"):
            yield path, "readme", False
    collections = {Path(file.path).parent.parent for file in listing.files if file.kind == "skill"}
    for path in sorted(folder / name for folder in collections for name in _INDEX_FILES):
        if path.is_relative_to(root) and exists(path):
            yield path, "index", False


def _in_agent_folder(path: Path, top: Path) -> bool:
    first = path.relative_to(top).parts[0]
    return first in layout.PROJECT_AGENT_FOLDERS or first in layout.PROJECT_RULES
