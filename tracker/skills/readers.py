"""Who has to read a rule: the clients that were corrected, and the files that they were working on."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from correctionloop import home
from tracker.loading import Client, client_of
from tracker.models import Conversation, Correction, Project
from tracker.skills.profiles import profile_used, profiles_here

_RECENT = 50
_NAMED_PATH = re.compile(r"(?<![\w/:.~-])(?:\./|@)?((?:[\w.-]+/)+[\w.*-]*)")
_WRITES = re.compile(r"(?:Edit|MultiEdit|Write|write_file|replace|apply_patch|edit|create)\b:? *(\S+)")
# A rule about these is about the whole project, whichever file was open when it was said.
_WHOLE_PROJECT = re.compile(
    r"\b(?:git|commit\w*|branch\w*|push\w*|merg\w+|PRs?|pull request|releas\w+|everywhere|anywhere|repo\w*|project"
    r"|ask|answer\w*|repl(?:y|ies)|summar\w+|plan\w*)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Reader:
    client: Client
    # None for the one that is in use now.
    profile: Path | None = None


def readers_of(conversations: Iterable[Conversation], agents: Iterable[str] = ()) -> Counter[Reader]:
    """`agents` are those that recorded a correction themselves."""
    profiles, found = cache(profiles_here), Counter(Reader(client) for agent in agents if (client := client_of(agent)))
    for conversation in conversations:
        if client := client_of(conversation.agent):
            profile = profile_used(conversation, profiles())
            found[Reader(client, Path(profile.path) if profile else None)] += 1
    return found


def usual_readers(project: Project | None, person: str = "") -> Counter[Reader]:
    """For a rule that no conversation is known for: the clients lately used there, or by that person."""
    own = {"project": project} if project else {"owner": person or home.person()}
    return readers_of((), Conversation.objects.filter(**own).order_by("-pk").values_list("agent", flat=True)[:_RECENT])


def readers_behind(corrections: Sequence[Correction]) -> Counter[Reader]:
    conversations = {correction.conversation for correction in corrections[:_RECENT] if correction.conversation}
    ordered = sorted(conversations, key=lambda conversation: conversation.pk)
    return readers_of(ordered, (correction.agent for correction in corrections if not correction.conversation_id))


def paths_behind(corrections: Sequence[Correction], roots: Sequence[Path]) -> list[str]:
    """The files that the rule is about: those that it names, else those just written. Empty if any has none."""
    found = [_paths_of(correction, roots) for correction in corrections[:_RECENT]]
    return [path for paths in found for path in paths] if all(found) else []


def _paths_of(correction: Correction, roots: Sequence[Path]) -> list[str]:
    said = f"{correction.title} {correction.quote[:1000]}"
    named = [path for path in _NAMED_PATH.findall(said) if roots and (roots[0] / path.partition("/")[0]).is_dir()]
    if named or _WHOLE_PROJECT.search(said):
        return [path.rstrip(".") for path in named]
    written = [Path(found[1]) for call in correction.context.get("prev_tools", ()) if (found := _WRITES.match(call))]
    inside = [path.relative_to(root) for path in written for root in roots if path.is_relative_to(root)]
    return [path.as_posix() for path in (*inside, *(path for path in written if not path.is_absolute()))]
