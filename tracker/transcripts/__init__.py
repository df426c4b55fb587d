"""Reads what coding agents and chat services write, into the plain dataclasses of `types`. Imports no Django."""

from tracker.transcripts.injected import OWN_CALL_MARKER
from tracker.transcripts.locations import candidate_files, project_files, signature, standard_folders
from tracker.transcripts.reading import read
from tracker.transcripts.types import (
    HumanMessage,
    NotATranscript,
    Reading,
    SkillLoad,
    ToolCall,
    Transcript,
    UnreadableTranscript,
)

__all__ = [
    "OWN_CALL_MARKER",
    "HumanMessage",
    "NotATranscript",
    "Reading",
    "SkillLoad",
    "ToolCall",
    "Transcript",
    "UnreadableTranscript",
    "candidate_files",
    "project_files",
    "read",
    "signature",
    "standard_folders",
]
