"""The three groups, kept supplied with their permissions by every `migrate`."""

from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.models import Group, Permission
from django.db import connections

OWN_APPS = ("tracker", "audit")
GO = "go_proposal"
# A guard is a command that runs on somebody's machine, and a threshold is everyone's.
APPROVERS_ONLY = ("guard", "policychange")


def create_roles(app_config: AppConfig, using: str, **_: Any) -> None:
    # Each app's permissions are made when its own signal is sent, so wait for the last.
    if app_config != [config for config in apps.get_app_configs() if config.models_module][-1]:
        return
    if Group._meta.db_table not in connections[using].introspection.table_names():
        return
    ours = list(Permission.objects.using(using).filter(content_type__app_label__in=OWN_APPS))
    seeing = [each for each in ours if each.codename.startswith("view_")]
    changing = [each for each in ours if each.codename.startswith(("add_", "change_"))]
    roles = {
        "Viewer": seeing,
        "Triager": seeing + [each for each in changing if each.codename.partition("_")[2] not in APPROVERS_ONLY],
        "Approver": seeing + changing + [each for each in ours if each.codename == GO],
    }
    for name, permissions in roles.items():
        Group.objects.using(using).get_or_create(name=name)[0].permissions.add(*permissions)
