"""Where a rule should live: in a file that the corrected client reads when it matters, and that nothing overwrites."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from django.conf import settings

from correctionloop import home
from tracker.lib.errors import BadInput
from tracker.loading import Client, When, loaded_by, owner_of, real_file
from tracker.loading.clients import OVERRIDE, user_memory_file
from tracker.loading.links import stands_for
from tracker.models import Conversation, Correction, Issue, Project, Skill, SkillCopy
from tracker.projects import project_roots
from tracker.projects import surviving as surviving_project
from tracker.skillfiles import find, layout
from tracker.skillfiles.walk import is_file
from tracker.skills.memory import Home, WhoseFile, memory_file_name
from tracker.skills.names import find_skill
from tracker.skills.places import Place, Scope, place_of
from tracker.skills.profiles import profiles_here
from tracker.skills.readers import Reader, paths_behind, readers_behind, readers_of, usual_readers


def home_of(corrections: Iterable[Correction], project: Project | None) -> Home:
    """The project's memory file, or with None the person's own, for the rule that these corrections state."""
    said = list(corrections)
    paths = paths_behind(said, project_roots(project)) if project else []
    return _choose(project, readers_behind(said), paths, _speaker(correction.owner for correction in said))


def home_for(project: Project | None, *, conversations: Iterable[Conversation] = (), paths: Sequence[str] = ()) -> Home:
    """`paths` are the files that the rule is about, from the top of the checkout."""
    heard = list(conversations)
    return _choose(project, readers_of(heard), paths, _speaker(conversation.owner for conversation in heard))


def memory_name(project: Project | None) -> str:
    """The name of the skill that `memory_skill` would give. Writes nothing."""
    return home_for(project).name


def memory_skill(project: Project | None, filename: str | None = None, *, person: str = "") -> Skill:
    """The project's memory file, or with None a person's: the one named, else the one that their client reads."""
    if project is None and person not in ("", home.person()):
        own = Skill.objects.filter(scope_kind=Skill.ScopeKind.USER, scope=person)
        if not own.exists() and not Conversation.objects.filter(owner=person).exists():
            raise WhoseFile(f"No memory file of {person} is known, as they have captured nothing. Name the file.")
    return _choose(project, Counter(), (), person, filename).skill()


def skill_named(name: str, project: Project | None = None, *, person: str = "") -> Skill | None:
    """As `find_skill`, but a bare `CLAUDE.md` is that memory file, and so is a key that was only offered."""
    if file := memory_file_name(name):
        if not (project or person) and settings.PUBLIC_URL:
            raise WhoseFile(f"This server is shared, so say whose {file} you mean: {file}@PERSON or {file}@PROJECT.")
        return memory_skill(project, file, person=person)
    if skill := find_skill(name):
        return skill
    file, _, whose = name.strip().partition("@")
    offers = _offers(memory_file_name(file), whose, project) if memory_file_name(file) else ()
    return next((offer.skill() for offer in offers if offer.name.lower() == name.strip().lower()), None)


def _offers(file: str, whose: str, project: Project | None) -> Iterator[Home]:
    """The homes with this file name that may have been proposed before they had a row."""
    if project and _relatives(project, file):
        yield _choose(project, Counter(), (), "", file)
    if _relatives(None, file):
        yield _choose(None, Counter(), (), "", file)
        for profile in profiles_here():
            yield _of_user([], Counter([Reader(Client(profile.client), Path(profile.path))]))
        if Conversation.objects.filter(owner=whose).exists():
            yield _choose(None, Counter(), (), whose, file)


def lasting_file(copy: SkillCopy, issues: Sequence[Issue] = ()) -> Path:
    """The file to edit for this copy: past a link or a bare import, and the source of a generated one."""
    path = Path(copy.path)
    if issues and path.name == "AGENTS.md" and is_file(path.with_name(OVERRIDE)):
        readers = readers_behind(list(Correction.objects.filter(issue__in=issues[:500])))
        path = path.with_name(OVERRIDE) if all(reader.client == Client.CODEX for reader in readers) else path
    path = stands_for(path, Path(copy.root) if copy.root else path.parent)
    owner = owner_of(path)
    return owner.source if owner and owner.source else path


def _speaker(owners: Iterable[str]) -> str:
    people = Counter(filter(None, owners))
    return "" if not people or home.person() in people else people.most_common(1)[0][0]


def _choose(
    project: Project | None, readers: Counter[Reader], paths: Sequence[str], person: str, filename: str | None = None
) -> Home:
    project = project and surviving_project(project)
    if not (relatives := _relatives(project, filename)):
        names = ", ".join(dict.fromkeys(PurePosixPath(relative).name for relative in _relatives(project, None)))
        raise BadInput(f"{filename!r} is not a memory file. Choose one of {names}.")
    readers = Counter() if filename else readers or usual_readers(project, person)
    if project is None:
        is_here = person in ("", home.person())
        return _of_user(relatives, readers) if is_here else _elsewhere(Scope.of_user(person), relatives, readers)
    scope = Scope.of_project(project)
    if (root := next(iter(project_roots(project)), None)) is None:
        return _elsewhere(scope, relatives, readers)
    path, why = _read_by_most(root, readers, paths) if readers else (_first_there(root, relatives), "")
    relative = stands_for(path, root).relative_to(root).as_posix()
    place = Place(find.describe(root / relative, relative, Skill.Kind.MEMORY), scope, str(root), project.pk)
    return Home(scope, relative, place, why or f"It holds the rules for all work in {project.name}.")


def _relatives(project: Project | None, filename: str | None) -> list[str]:
    known = layout.PROJECT_MEMORY_FILES if project else layout.USER_MEMORY_FILES
    return [relative for relative in known if filename in (None, relative, PurePosixPath(relative).name)]


def _first_there(root: Path, relatives: list[str]) -> Path:
    path = root / next((relative for relative in relatives if is_file(root / relative)), relatives[0])
    return root / OVERRIDE if path.name == "AGENTS.md" and is_file(root / OVERRIDE) else path


def _read_by_most(root: Path, readers: Counter[Reader], paths: Sequence[str]) -> tuple[Path, str]:
    """Of the memory files that the most corrected client reads, the one that serves most of the others too."""
    files = {reader: _memory_files(reader, root, paths) for reader in readers}
    first = readers.most_common(1)[0][0]
    if not files[first]:
        return root / first.client.memory_file, f"{first.client.label} reads none of the project's files yet."

    def served(path: Path) -> list[Reader]:
        real = real_file(stands_for(path, root))
        return [reader for reader in readers if real in map(real_file, files[reader])]

    def standing(path: Path) -> tuple[int, ...]:
        relative, order = path.relative_to(root).as_posix(), layout.PROJECT_MEMORY_FILES
        rank = order.index(relative) if relative in order else len(order) * (path.parent == root) - len(path.parts)
        return -sum(readers[reader] for reader in served(path)), rank

    best = min(files[first], key=standing)
    who = " and ".join(dict.fromkeys(reader.client.label for reader in served(best) or [first]))
    folder = best.parent.relative_to(root).as_posix()
    when = "in every conversation" if folder.startswith(".") else f"when working in {folder}"
    return best, f"{who} {'read' if ' and ' in who else 'reads'} it {when}."


def _memory_files(reader: Reader, root: Path, paths: Sequence[str]) -> list[Path]:
    loaded = loaded_by(reader.client, root, profile=reader.profile, nested=bool(paths))
    own = [file for file in loaded if file.path.is_relative_to(root)]
    return [
        file.path
        for file in own
        if file.path.name in (*layout.NESTED_MEMORY_FILES, "copilot-instructions.md")
        or (file.path.parent == root and file.path.suffix == ".md" and not file.via)
        if file.when == When.START or all(file.applies_to([f"{path.rstrip('/*')}/."]) for path in paths)
    ]


def _of_user(relatives: list[str], readers: Counter[Reader]) -> Home:
    reader = next((reader for reader, _ in readers.most_common() if reader.client != Client.CURSOR), None)
    if reader:
        path = user_memory_file(reader.client, reader.profile or reader.client.profile)
    else:
        paths = [layout.user_path(relative) for relative in relatives]
        path = next(filter(is_file, paths), paths[0])
        path = user_memory_file(Client.CODEX, path.parent) if path.parent == Client.CODEX.profile else path
    place = place_of(path, Skill.Kind.MEMORY, None)
    why = f"{reader.client.label} reads it in every project." if reader else "It holds the rules for all of your work."
    return Home(place.scope, place.file.relative, place, why)


def _elsewhere(scope: Scope, relatives: list[str], readers: Counter[Reader]) -> Home:
    """For files that only another machine has: by what is on record."""
    known = Skill.objects.filter(identity__in=[scope.identity(relative) for relative in relatives])
    if readers:
        client = readers.most_common(1)[0][0].client
        names = {Client.CLAUDE: ("CLAUDE.md", "AGENTS.md"), Client.CODEX: (OVERRIDE, "AGENTS.md")}
        wanted = names.get(client, (client.memory_file, "copilot-instructions.md"))
        own = [each for each in relatives if scope.project_id or each.startswith(f".{client}/")] or relatives
        relatives = [each for name in wanted for each in own if PurePosixPath(each).name == name] or own
    on_record = set(known.values_list("relative_path", flat=True))
    usual = next((relative for relative in relatives if not relative.endswith(OVERRIDE)), relatives[0])
    why = f"It holds the rules for all {'work in ' if scope.project_id else 'the work of '}{scope.label}."
    return Home(scope, next(filter(on_record.__contains__, relatives), usual), None, why)
