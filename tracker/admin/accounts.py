"""Django's users and groups in unfold's style, with a role in place of a wall of permissions."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from tracker.admin.base import SentOnce

admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(SentOnce, auth_admin.UserAdmin):
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    list_display = ["username", "roles", "email", "is_active", "last_login"]
    list_filter = ["groups", "is_active"]
    filter_horizontal = ()
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "groups"]})]
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email"]}),
        ("Access", {"fields": ["groups", "is_active", "is_staff", "is_superuser"]}),
        ("Single permissions", {"fields": ["user_permissions"], "classes": ["collapse"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> forms.Field | None:
        if db_field.name != "groups":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        about = "A Viewer reads. A Triager also decides the inbox and drafts. An Approver also gives GO."
        return db_field.formfield(label="Role", help_text=about, widget=UnfoldAdminCheckboxSelectMultipleWidget)

    def save_model(self, request: HttpRequest, user: User, form: forms.ModelForm, change: bool) -> None:
        # The admin is all that there is to sign in to.
        user.is_staff = user.is_staff or not change
        super().save_model(request, user, form, change)

    @admin.display(description="Role")
    def roles(self, user: User) -> str:
        return "Superuser" if user.is_superuser else ", ".join(group.name for group in user.groups.all()) or "None"


@admin.register(Group)
class GroupAdmin(SentOnce, auth_admin.GroupAdmin):
    pass
