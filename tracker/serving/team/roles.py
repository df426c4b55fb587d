"""The three groups. Every `migrate` gives each just the permissions listed here; docs/deployment.md has the table."""

from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.models import Group, Permission
from django.db import connections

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


def create_roles(app_config: AppConfig, using: str, **_: Any) -> None:
    # Each app's permissions are made when its own signal is sent, so wait for the last.
    if app_config != [config for config in apps.get_app_configs() if config.models_module][-1]:
        return
    if Group._meta.db_table not in connections[using].introspection.table_names():
        return
    ours = Permission.objects.using(using).filter(content_type__app_label__in=OWN_APPS)
    for name, codenames in ROLES.items():
        held = Group.objects.using(using).get_or_create(name=name)[0].permissions
        held.remove(*ours.exclude(codename__in=codenames))
        held.add(*ours.filter(codename__in=codenames))
