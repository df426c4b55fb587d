"""What every admin page is built from: guarded views, and model admins that stay fast and delete nothing."""

from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.contrib import admin, messages
from django.contrib.admin.utils import quote, unquote
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import capfirst
from django.views.decorators.http import require_http_methods
from unfold.admin import ModelAdmin as UnfoldModelAdmin
from unfold.views import ChangeList as UnfoldChangeList

from tracker.admin import extensions, project_filter
from tracker.admin.filters import Tabs
from tracker.admin.paging import BoundedPaginator
from tracker.admin.submissions import once, refuse
from tracker.lib.errors import Refusal
from tracker.lib.memo import sharing_answers
from tracker.lib.text import storable

View = Callable[..., Any]
# No row grants it, so only a superuser has it.
SUPERUSER = "tracker.superuser"
GO = "tracker.go_proposal"
_needs: dict[str, tuple[str, ...]] = {}


def actor(request: HttpRequest) -> str:
    return request.user.get_username()


def sent_text(request: HttpRequest, name: str) -> str:
    return storable(request.POST.get(name, "")).strip()


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms(permissions):
        raise PermissionDenied


def may(request: HttpRequest, url_name: str) -> bool:
    """Whether the route called `url_name` would let this person in."""
    return request.user.has_perms(_needs[url_name.removeprefix("admin:")])


def page_url(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[quote(row.pk)])


def back(request: HttpRequest) -> HttpResponseRedirect:
    """To the form's `next` field, else the page it was sent from, and never to another site."""
    return HttpResponseRedirect(return_url(request))


def return_url(request: HttpRequest, **changes: object) -> str:
    """`changes` set parameters of the address, or with None drop them."""
    sent = filter(None, (request.POST.get("next"), request.headers.get("Referer")))
    ours = (url for url in sent if url_has_allowed_host_and_scheme(url, {request.get_host()}, request.is_secure()))
    url = next(ours, reverse("admin:index"))
    if not changes:
        return url
    parts = urlsplit(url)
    kept = [(name, value) for name, value in parse_qsl(parts.query) if name not in changes]
    added = [(name, str(value)) for name, value in changes.items() if value is not None]
    return parts._replace(query=urlencode([*kept, *added]), fragment="").geturl()


def listing(model: type[Model]) -> tuple[str, str]:
    """The title and address of a model's list."""
    options = model._meta
    return capfirst(str(options.verbose_name_plural)), reverse(
        f"admin:{options.app_label}_{options.model_name}_changelist"
    )


def set_breadcrumbs(request: HttpRequest, title: str, parent: tuple[str, str] | None = None) -> None:
    """Kept on the request, which is all that unfold's header template can see."""
    above = [{"title": parent[0], "link": parent[1]}] if parent else []
    request.breadcrumbs = [*above, {"title": title}]  # type: ignore[attr-defined]


def render_page(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    """`template` extends tracker/page.html. `parent=(title, url)` puts a link before the title."""
    request.current_app = admin.site.name
    set_breadcrumbs(request, title, context.get("parent"))
    return TemplateResponse(request, template, {**admin.site.each_context(request), "title": title, **context})


def page_view(route: str, name: str, *permissions: str) -> Callable[[View], View]:
    """Serve a GET page at /admin/ROUTE as admin:NAME, to signed-in staff with these permissions."""
    return lambda view: _serve(route, name, permissions, view, ["GET", "HEAD"])


def form_view(route: str, name: str, *permissions: str) -> Callable[[View], View]:
    """As page_view, for a page that shows a form on GET and takes it on POST."""
    return lambda view: _serve(route, name, permissions, view, ["GET", "HEAD", "POST"])


def action_view(route: str, name: str, *permissions: str) -> Callable[[View], View]:
    """As page_view, but POST only and with CSRF. On a Refusal the form comes back as typed, with the cause.

    The view returns a response, or a success message (or None) to go back to where the form was.
    """

    def register(view: View) -> View:
        @wraps(view)
        def act(request: HttpRequest, **arguments: Any) -> HttpResponse:
            try:
                result = view(request, **arguments)
            except Refusal as refusal:
                refuse(request, refusal)
                return back(request)
            if isinstance(result, HttpResponse):
                return result
            if result:
                messages.success(request, result)
            return back(request)

        return _serve(route, name, permissions, act, ["POST"])

    return register


def _serve(route: str, name: str, permissions: tuple[str, ...], view: View, methods: list[str]) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        require(request, *permissions)
        return once(request, lambda: view(request, **arguments))

    guarded = admin.site.admin_view(require_http_methods(methods)(checked))
    extensions.routes.append(path(route, guarded, name=name))
    _needs[name] = permissions
    return guarded


class SentOnce(UnfoldModelAdmin):
    """Django's own forms and list actions, made safe to submit twice."""

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return once(request, partial(super().changelist_view, request, *args, **kwargs))

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return once(request, partial(super().add_view, request, *args, **kwargs))

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return once(request, partial(super().change_view, request, *args, **kwargs))


class ProjectList(UnfoldChangeList):
    """Only the list is narrowed: a row of another project still opens."""

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Any]:
        return project_filter.narrow(request, super().get_queryset(request, exclude_parameters))


def _function_of(action: Any) -> View:
    """Django 6.1 gives objects where 5.2 gives tuples."""
    return action.func if hasattr(action, "func") else action[0]


class ModelAdmin(SentOnce):
    """Never counts a whole table and never deletes."""

    list_per_page = 25
    list_max_show_all = 0
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_disable_select_all = True
    # One line above the list that says what it holds.
    intro = ""
    list_before_template = "tracker/parts/list_intro.html"

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ProjectList

    def get_actions(self, request: HttpRequest, action_location: Any = None) -> dict[str, Any]:
        """An action that leads to a page is offered only to those whom that page lets in."""
        # Django 6.1 adds the location.
        location = {} if action_location is None else {"action_location": action_location}
        return {
            name: action
            for name, action in super().get_actions(request, **location).items()
            if request.user.has_perms(getattr(_function_of(action), "needs", ()))
        }

    def barred_actions(self, request: HttpRequest, rows: Iterable[Model]) -> dict[str, list[str]]:
        """By action, the rows that it would refuse."""
        checks = {
            name: getattr(_function_of(each), "why_not", None) for name, each in self.get_actions(request).items()
        }
        return {name: [str(row.pk) for row in rows if check(request, row)] for name, check in checks.items() if check}

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *_: Any, **__: Any) -> BoundedPaginator:
        return BoundedPaginator.around(request.GET.get("p"), queryset, per_page)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title, _ = listing(self.model)
        set_breadcrumbs(request, title)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any], **options: Any) -> HttpResponse | None:
        try:
            return super().response_action(request, queryset, **options)
        except Refusal as refusal:
            refuse(request, refusal)
            return HttpResponseRedirect(request.get_full_path())

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        """Tabs are filters to Django, but they neither call for the filter button nor light it."""
        changelist = super().get_changelist_instance(request)
        filters = [spec for spec in changelist.filter_specs if not isinstance(spec, Tabs)]
        changelist.has_filters = bool(filters)
        changelist.has_active_filters = bool(set(changelist.get_filters_params()) - {Tabs.parameter_name})
        return changelist

    def has_triage_permission(self, request: HttpRequest) -> bool:
        """Django's change permission, which bulk actions need even where no form may change a row."""
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class ReadOnlyAdmin(ModelAdmin):
    """Rows change only through action views. With `page_template` set, a row's page is that template, not a form."""

    page_template = ""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """Extra context for `page_template`, which also gets the row under its model's name."""
        return {}

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.page_template:
            return super().change_view(request, object_id, form_url, extra_context)
        if request.method not in ("GET", "HEAD") or not self.has_view_permission(request):
            raise PermissionDenied
        row = self.get_object(request, unquote(object_id))
        if row is None:
            raise Http404
        context = {"title": str(row), "parent": listing(self.model), self.model._meta.model_name: row}
        with sharing_answers():
            context |= self.page_context(request, row)
        return render_page(request, self.page_template, **context)
