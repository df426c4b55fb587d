"""The catalogue of skills in the database, kept in step with the files on this machine."""

from tracker.skills.catalogue import Catalogue
from tracker.skills.copies import link_to_versions, refresh_copy, version_at, writable_copy
from tracker.skills.homes import home_for, home_of, memory_name, memory_skill, skill_named
from tracker.skills.memory import Home, WhoseFile
from tracker.skills.merging import merge_skills
from tracker.skills.names import find_skill
from tracker.skills.planning import plan_skill, register_file, remove_planned
from tracker.skills.report import SyncReport
from tracker.skills.sync import sync_skills

__all__ = [
    "Catalogue",
    "Home",
    "SyncReport",
    "WhoseFile",
    "find_skill",
    "home_for",
    "home_of",
    "link_to_versions",
    "memory_name",
    "memory_skill",
    "merge_skills",
    "plan_skill",
    "refresh_copy",
    "register_file",
    "remove_planned",
    "skill_named",
    "sync_skills",
    "version_at",
    "writable_copy",
]
