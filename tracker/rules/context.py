"""What a project's conversations carry before the first word, and the skills that never earn their share."""

from dataclasses import dataclass
from pathlib import Path

from django.db.models import Exists, OuterRef, Q, QuerySet

from correctionloop import home
from tracker.loading import Client, When, loaded_by, sends_descriptions, tokens
from tracker.models import Project, Skill, SkillCopy, SkillUse
from tracker.projects import project_roots
from tracker.skills.readers import usual_readers
from tracker.skills.shelf import current_text, shown

CALLED_BY_NAME = (Skill.Kind.SKILL, Skill.Kind.COMMAND, Skill.Kind.SUBAGENT)
NEVER_USED = Q(
    Exists(SkillCopy.objects.filter(skill=OuterRef("pk"), missing_since=None)),
    ~Exists(SkillUse.objects.filter(skill=OuterRef("pk"))),
    kind__in=CALLED_BY_NAME,
    merged_into=None,
)


@dataclass(frozen=True, slots=True)
class Cost:
    client: Client
    # Each file as it is shown, and its tokens. The skills' descriptions count as one.
    files: list[tuple[str, int]]

    @property
    def tokens(self) -> int:
        return sum(size for _, size in self.files)


def context_cost(project: Project) -> list[Cost]:
    """For each client that is used there. Empty if this machine has no checkout of it."""
    if (root := next(iter(project_roots(project)), None)) is None:
        return []
    costs = []
    for reader, _ in usual_readers(project).most_common():
        loaded = [file for file in loaded_by(reader.client, root, nested=False) if file.when == When.START]
        texts = {file.path.resolve(): (shown(file.path, root), current_text(file.path)[: file.cut]) for file in loaded}
        files = [(name, tokens(text)) for name, text in texts.values()]
        if described := _descriptions(project, reader.client, root):
            files.append(("Descriptions of skills", described))
        costs.append(Cost(reader.client, files))
    return costs


def never_used(project: Project | None = None) -> QuerySet[Skill]:
    """No captured conversation loaded these."""
    within = Q(project=project) | Q(project=None) if project else Q()
    return Skill.objects.filter(NEVER_USED, within).order_by("pk")


def _descriptions(project: Project, client: Client, root: Path) -> int:
    copies = SkillCopy.objects.filter(Q(project=None) | Q(project=project, root=str(root)), machine=home.machine_id())
    copies = copies.filter(missing_since=None, on_load_path=True, skill__kind__in=CALLED_BY_NAME)
    folders = {f".{client}"} if client == Client.CLAUDE else {f".{client}", ".agents"}
    listed = {
        name: f"{name}: {about or ''}" if sends_descriptions(client) else name
        for path, name, about in copies.values_list("path", "declared_name", "skill__what_it_does")
        if not folders.isdisjoint(Path(path).parts) or path.startswith(str(client.profile))
    }
    return tokens("\n".join(listed.values()))
