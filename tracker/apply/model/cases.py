"""An issue as a model sees it."""

from dataclasses import dataclass
from typing import Any

from tracker.apply.model.requests import filled
from tracker.lib.text import clip, clip_start
from tracker.skillfiles.editing.edits import Edit


@dataclass(frozen=True, slots=True)
class RelatedLine:
    """A passage of another file that bears on the issue's rule."""

    file: str
    is_loaded: bool
    note: str
    # Addresses the passage. Its `new` is the same text, or that text with its wrong facts mended.
    edit: Edit


@dataclass(frozen=True, slots=True)
class Case:
    """One issue, with the correction that has the most context."""

    title: str
    quote: str = ""
    detail: str = ""
    prev_user: str = ""
    prev_assistant: str = ""
    prev_tools: tuple[str, ...] = ()
    # The skill was not loaded when the mistake was made.
    failed_to_fire: bool = False
    other_quotes: tuple[str, ...] = ()
    failed_wordings: tuple[str, ...] = ()
    rejections: tuple[str, ...] = ()
    # The wording that this draft replaces, and must not weaken.
    standing: str = ""
    # Why the rule failed, with what shows it.
    diagnosis: str = ""
    related: tuple[RelatedLine, ...] = ()
    exceptions: tuple[str, ...] = ()
    hooks: tuple[str, ...] = ()
    breaches: tuple[str, ...] = ()

    def story(self) -> dict[str, Any]:
        return filled(
            person_had_asked=clip(self.prev_user, 2000),
            agent_tool_calls=clip_start("; ".join(self.prev_tools), 1500),
            agent_then_said=clip_start(self.prev_assistant, 2000),
            correction=clip(self.quote, 2000),
            change_wanted=self.title if self.title != self.quote else "",
            detail=clip(self.detail, 2000),
        )
