"""Actions on one row or many. Each has a form page, which a list's action menu and a row's page both lead to."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import urlencode

from tracker.admin.base import back, form_view, listing, render_page, return_url
from tracker.admin.submissions import cause_of
from tracker.lib.errors import Refusal
from tracker.lib.text import counted

MOST_ROWS = 500
Perform = Callable[..., HttpResponse | None]
WhyNot = Callable[[HttpRequest, Any], str]
Action = TypeVar("Action", bound=Perform)


def form_page(
    request: HttpRequest,
    form_class: type[forms.BaseForm],
    perform: Perform,
    title: str,
    options: dict[str, Any] | None = None,
    **context: Any,
) -> HttpResponse:
    """Show the form. Once it is sent and valid, call `perform` with its fields; a Refusal shows on the form."""
    form = form_class(request.POST if request.method == "POST" else None, label_suffix="", **(options or {}))
    if form.is_valid():
        try:
            return perform(**form.cleaned_data) or back(request)
        except Refusal as refusal:
            form.add_error(None, cause_of(refusal))
    return render_page(request, "tracker/form.html", title, form=form, next=return_url(request), **context)


def bulk_action(
    model: type[Model],
    label: str,
    form_class: type[forms.Form] = forms.Form,
    permissions: tuple[str, ...] = (),
    why_not: WhyNot = lambda request, row: "",
) -> Callable[[Perform], Callable[..., HttpResponse]]:
    """Turn `perform(request, rows, **fields)` into an admin action, explained on its page by its docstring.

    The page is admin:MODEL_FUNCTION, with ?id= for each row, and needs the model's change permission
    and any other `permissions`. `why_not(request, row)` names what bars a row, so that it is not offered in vain.
    """
    kind = model._meta.model_name
    needs = (f"tracker.view_{kind}", f"tracker.change_{kind}", *permissions)

    def register(perform: Perform) -> Callable[..., HttpResponse]:
        name = perform.__name__

        @form_view(f"{kind}s/{name}/", f"{kind}_{name}", *needs)
        def page(request: HttpRequest) -> HttpResponse:
            rows = chosen_rows(model, request.GET.getlist("id"))
            if not rows:
                messages.warning(request, f"Select some {model._meta.verbose_name_plural} first.")
                return HttpResponseRedirect(listing(model)[1])
            shown = [(row, why_not(request, row)) for row in rows]
            context: dict[str, Any] = {"rows": shown, "intro": perform.__doc__, "parent": listing(model)}
            context["is_barred"] = all(cause for _, cause in shown)
            return form_page(request, form_class, lambda **fields: perform(request, rows, **fields), label, **context)

        @admin.action(description=label, permissions=["triage"])
        def open_page(model_admin: admin.ModelAdmin, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse:
            query = urlencode({"id": list(rows.values_list("pk", flat=True)[:MOST_ROWS])}, doseq=True)
            return HttpResponseRedirect(f"{reverse(f'admin:{kind}_{name}')}?{query}")

        open_page.__name__, open_page.needs = name, needs  # type: ignore[attr-defined]
        return barred_by(why_not)(open_page)

    return register


def barred_by(why_not: WhyNot) -> Callable[[Action], Action]:
    """The list offers the action only while some ticked row has nothing against it."""

    def mark(action: Action) -> Action:
        action.why_not = why_not  # type: ignore[attr-defined]
        return action

    return mark


def chosen_rows(model: type[Model], ids: list[str]) -> list[Any]:
    try:
        return list(model._default_manager.filter(pk__in=ids[:MOST_ROWS]).order_by("pk"))
    except (ValueError, OverflowError, ValidationError):
        return []


def each(request: HttpRequest, rows: Iterable[Model], change: Callable[[Any], object], done: str) -> None:
    """Change every row that allows it, and say what happened: `done` is like "Snoozed {}.".

    If no row allows it, the whole form is refused.
    """
    changed, causes = [], []
    for row in rows:
        try:
            change(row)
            changed.append(row)
        except Refusal as refusal:
            causes.append(cause_of(refusal))
    if causes and not changed:
        raise Refusal(" ".join(dict.fromkeys(causes)))
    for cause in causes:
        messages.error(request, cause)
    if changed:
        messages.success(request, done.replace("{}", counted(len(changed), str(changed[0]._meta.verbose_name)), 1))
