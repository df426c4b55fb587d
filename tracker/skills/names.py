"""A skill's key, which never changes, and the other names that it answers to."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import chain, count

from django.db import transaction

from tracker.lib.redact import redact
from tracker.lib.text import one_line, storable
from tracker.models import CatalogueLock, Skill, SkillAlias

# Leaves room in a 255-character key for a scope and a number.
MAX_NAME = 128
_MAX_SCOPE = 100


def find_skill(name: str) -> Skill | None:
    """The skill with this key, else the only one with this alias; after a merge, the one that was kept."""
    name = storable(name).strip()
    if skill := Skill.objects.filter(pk=name).first():
        return surviving(skill)
    for matches in (Skill.objects.filter(pk__iexact=name), Skill.objects.filter(aliases__name__iexact=name)):
        if found := {surviving(skill) for skill in matches}:
            return found.pop() if len(found) == 1 else None
    return None


def surviving(skill: Skill) -> Skill:
    while skill.merged_into is not None:
        skill = skill.merged_into
    return skill


@contextmanager
def naming() -> Iterator[None]:
    """A transaction in which nobody else adds, names or merges a skill."""
    with transaction.atomic():
        CatalogueLock.objects.select_for_update().get_or_create(pk=1)
        yield


def called(plugin: str, name: str) -> str:
    """`name` as an agent is given it, and fit to be a key."""
    name = name if not plugin or name.startswith(f"{plugin}:") else f"{plugin}:{name}"
    printable = "".join(filter(str.isprintable, one_line(name[: MAX_NAME * 4])))
    return redact(printable)[:MAX_NAME].strip() or "unnamed"


def free_key(name: str, scope: str, taken: Container[str], *, scoped: bool = False) -> str:
    """The plain name, else name@scope, else that with a number. `taken` is lower-case: SQL Server ignores case."""
    qualified = f"{name}@{one_line(scope)[:_MAX_SCOPE].replace('/', '-')}"
    candidates = chain([] if scoped else [name], [qualified], (f"{qualified}-{number}" for number in count(2)))
    return next(key for key in candidates if key.lower() not in taken)


def keys_starting(name: str) -> set[str]:
    return {key.lower() for key in Skill.objects.filter(pk__istartswith=name).values_list("pk", flat=True)}


def add_aliases(skill: Skill, *names: str) -> None:
    for name in dict.fromkeys(names):
        if name and name != skill.pk and not skill.aliases.filter(name=name, command_key="").exists():
            SkillAlias.objects.create(skill=skill, name=name)
