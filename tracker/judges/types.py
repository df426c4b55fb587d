"""What the pipeline hands a judge, and what it gets back. Imports no Django. All text is already redacted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

LOCAL = "local"
# The kind of a message that another person wrote on a pull request. Only a decision files or counts one.
REVIEW_COMMENT = "review"
# Whose rule it is: a kind of work (a skill's), a fact about the project, or a habit for any work.
Scope = Literal["skill", "project", "general"]
Gap = Literal["", "missing", "ignored", "not_fired"]


@dataclass(frozen=True, slots=True)
class SkillCard:
    """A place that a correction could be filed on."""

    name: str
    description: str
    body: str = ""
    # "skill", "command", "subagent", "rule" or "memory".
    kind: str = "skill"


@dataclass(frozen=True, slots=True)
class Recovery:
    """A command that failed, and another way that was then seen to work."""

    failed: str
    error: str
    worked: str
    # The agent's own words between the two.
    explanation: str = ""


@dataclass(frozen=True, slots=True)
class Case:
    """One message with its short context."""

    text: str
    # A reader's message kind; "recovery" for a `Recovery`; "stated" for a correction given to `record`.
    kind: str = "typed"
    prev_user: str = ""
    prev_assistant: str = ""
    prev_tools: tuple[str, ...] = ()
    # Names from `skills`, most recently loaded last.
    loaded: tuple[str, ...] = ()
    interrupted: bool = False
    rejected_tool: bool = False
    # Every place that this conversation could see. Cases of one project share one tuple.
    skills: tuple[SkillCard, ...] = ()
    # The person said outright that this is a lasting rule (`remember:`, `record`): word and route it, never drop it.
    stated: bool = False
    recovery: Recovery | None = None


@dataclass(slots=True)
class Finding:
    """One lasting correction in a message."""

    title: str
    scenario: str
    expected: str
    # The words of the message that carry this rule.
    excerpt: str = ""
    kind: Literal["user", "reality"] = "user"
    # Sure enough to file with no review.
    certain: bool = False
    scope: Scope = "skill"
    skill: str | None = None
    suggested_name: str = ""
    pattern_key: str = ""
    area: str = ""
    priority: str = "medium"
    gap: Gap = ""
    # The line of the skill that already states the rule.
    written_rule: str = ""
    # Why the first way failed, for a reality correction.
    cause: str = ""


@dataclass(slots=True)
class Judgement:
    # How likely the message is a lasting correction, from 0 to 1.
    score: float
    findings: list[Finding] = field(default_factory=list)
    # Where routing would send the message, also when it holds no finding.
    skill: str | None = None
    # The person pushed back, but only for this piece of work.
    one_off: bool = False
    # In a language that this judge cannot read.
    unreadable: bool = False
    # Findings thrown out for a quote that is not in the message or a skill that does not exist.
    discarded: int = 0


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule to compare: a new finding, an issue, or a correction that is not filed."""

    title: str
    quote: str
    pattern_key: str = ""


@dataclass(frozen=True, slots=True)
class Match:
    """How a rule relates to the earlier ones, each an index into the list it was compared with."""

    same: int | None = None
    likely: int | None = None
    conflicts: int | None = None


class Judge(Protocol):
    # Stored with each verdict: "local", or the model's setting.
    name: str
    # What went wrong or was left undone, in words for the user. The pipeline prints them.
    problems: list[str]
    # A call went wrong, which makes the capture exit 1.
    failed: bool

    def judge(self, cases: Sequence[Case]) -> Iterator[tuple[int, Judgement]]:
        """Yield (index, verdict) as each is ready. A case that is never yielded stays pending."""

    def match(self, new: Sequence[Rule], known: Sequence[Rule]) -> list[Match] | None:
        """Compare `new[i]` with `[*known, *new[:i]]`. None if it could not be done now."""


def is_model(judge: Judge) -> bool:
    """A language model costs money, words a rule itself, and reads again what only the local judge has seen."""
    return judge.name != LOCAL
