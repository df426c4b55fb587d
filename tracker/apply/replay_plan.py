"""Which issues a proposal's proof replays, and about what that costs. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max, QuerySet

from tracker.apply import changes
from tracker.apply.edited_files import instructions
from tracker.apply.model.replay import FEWEST_CALLS, MOST_CALLS
from tracker.guards.queries import fixed_issues
from tracker.lib.text import counted
from tracker.llm.prompts import count_tokens
from tracker.models import Issue, Proof, Proposal
from tracker.skillfiles.editing.diffs import changed_lines
from tracker.wording.tokens import stems

# Without a limit, each GO on a skill would cost more than the one before.
MOST_RECHECKS = 10
# A call's prompt, situation and answer, without the skill's text.
_TOKENS_PER_CALL = 800
_WORDS_IN_COMMON = 2


@dataclass(frozen=True, slots=True)
class ReplayPlan:
    own: list[Issue]
    rechecks: list[Issue]
    # Closed issues of the skill that are not replayed.
    left_out: int
    # At most.
    calls: int
    tokens: int

    @property
    def closed(self) -> int:
        return len(self.rechecks) + self.left_out

    def __str__(self) -> str:
        what = counted(len(self.own), "issue")
        if self.rechecks:
            some = f"{len(self.rechecks)} of " if self.left_out else ""
            what += f" and {some}{counted(self.closed, 'closed one')}"
        fewest = FEWEST_CALLS * (len(self.own) + len(self.rechecks))
        return f"{what}: {fewest:,} to {self.calls:,} model calls, at most about {self.tokens:,} tokens"


def plan(proposal: Proposal, own: Sequence[Issue], *, recheck_all: bool = False) -> ReplayPlan:
    closed = closed_issues(proposal, own)
    rechecks, left_out = (list(closed), 0) if recheck_all else _most_at_risk(proposal, closed)
    replays = len(own) + len(rechecks)
    # Each text is sent twice.
    tokens = replays * (MOST_CALLS * _TOKENS_PER_CALL + 2 * sum(map(count_tokens, instructions(proposal))))
    return ReplayPlan(list(own), rechecks, left_out, replays * MOST_CALLS, round(tokens, -3))


def own_issues(proposal: Proposal) -> list[Issue]:
    return [item.issue for item in proposal.items.select_related("issue") if item.issue and item.edits]


def closed_issues(proposal: Proposal, own: Sequence[Issue]) -> QuerySet[Issue]:
    """The skill's other issues whose fix the proposal could break."""
    closed = fixed_issues().filter(skill=proposal.skill_id, status=Issue.Status.CLOSED)
    return closed.exclude(pk__in=[issue.pk for issue in own]).order_by("pk")


def _most_at_risk(proposal: Proposal, closed: QuerySet[Issue]) -> tuple[list[Issue], int]:
    """All whose lines are changed; up to the limit, those on the same subject, then the longest unchecked."""
    titles = dict(closed.values_list("pk", "title"))
    if len(titles) <= MOST_RECHECKS:
        return list(closed), 0
    rewritten = set(changes.issues_losing_lines(proposal)) & set(titles)
    removed, added = changed_lines(*instructions(proposal))
    subject = set(stems(" ".join(removed + added)))
    replays = Proof.objects.filter(issue__skill=proposal.skill_id, level=Proof.Level.BEHAVIOR)
    # Leaving out its own proofs gives a trial, the GO and a resumed GO the same choice.
    earlier = replays.exclude(proposal=proposal) if proposal.pk else replays
    last_replay = dict(earlier.order_by().values_list("issue").annotate(Max("pk")))

    def rank(pk: int) -> tuple[bool, int, int, int]:
        shared = min(len(subject.intersection(stems(titles[pk]))), _WORDS_IN_COMMON)
        return pk not in rewritten, -shared, last_replay.get(pk, 0), pk

    chosen = sorted(titles, key=rank)[: max(MOST_RECHECKS, len(rewritten))]
    rows = Issue.objects.in_bulk(chosen)
    return [rows[pk] for pk in chosen], len(titles) - len(chosen)
