"""The three groups. Every `migrate` gives each the permissions listed here; docs/deployment.md has the table."""

from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.models import Group, Permission
from django.db import connections
from django.db.migrations import Migration

OWN_APPS = ("tracker", "audit")
VIEWER = (
    *("view_issue", "view_correction", "view_skill", "view_proposal", "view_proof", "view_guard", "view_project"),
    *("view_conversation", "view_capturerun", "view_sourcefile"),
    *("view_pattern", "view_contract", "view_learning", "view_lesson", "view_scoredrun"),
)
TRIAGER = (
    *VIEWER,
    *("change_correction", "add_issue", "change_issue", "add_skill", "add_proposal", "change_proposal"),
    *("add_capturerun", "change_pattern", "add_contract", "add_contractresult", "add_scoredrun"),
)
# These write a file, close an issue, run on somebody's machine, hold for everyone, or cannot be undone.
APPROVER = (
    *TRIAGER,
    *("go_proposal", "add_lesson", "add_guard", "change_guard", "add_policychange", "change_skill", "change_project"),
)
ROLES = {"Viewer": VIEWER, "Triager": TRIAGER, "Approver": APPROVER}
# Before this migration, the groups got their permissions by prefix.
FIRST_LISTED = ("tracker", "0003_watches_and_repeats")


def create_roles(app_config: AppConfig, using: str, plan: Sequence[tuple[Migration, bool]] = (), **_: Any) -> None:
    # Each app's permissions are made when its own signal is sent, so wait for the last.
    if app_config != [config for config in apps.get_app_configs() if config.models_module][-1]:
        return
    if Group._meta.db_table not in connections[using].introspection.table_names():
        return
    ours = Permission.objects.using(using).filter(content_type__app_label__in=OWN_APPS)
    is_upgrade = any((step.app_label, step.name) == FIRST_LISTED and not backwards for step, backwards in plan)
    for name, codenames in ROLES.items():
        held = Group.objects.using(using).get_or_create(name=name)[0].permissions
        if is_upgrade:
            held.remove(*(each for each in ours.exclude(codename__in=codenames) if _came_by_prefix(name, each)))
        held.add(*ours.filter(codename__in=codenames))


def _came_by_prefix(role: str, permission: Permission) -> bool:
    """Whether 0.1.0 gave it to the role. Anything else that the role holds, a person gave it."""
    verb, _, model = permission.codename.partition("_")
    changes = role == "Approver" or (role == "Triager" and model not in ("guard", "policychange"))
    return verb == "view" or (verb in ("add", "change") and changes)
