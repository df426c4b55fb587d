"""Every correction: the inbox's overflow, what was set aside, and what is filed."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.html import format_html

from tracker.admin import badges
from tracker.admin.base import ReadOnlyAdmin, actor
from tracker.admin.bulk import bulk_action, each
from tracker.admin.filters import EVERYTHING, ProjectFilter, Tabs
from tracker.admin.inbox.deciding import filed_message
from tracker.admin.inbox.single import find_home
from tracker.corrections import triage
from tracker.lib.errors import Refusal
from tracker.lib.text import clip, one_line
from tracker.models import Correction, Decision, Repeat
from tracker.repeats import cards
from tracker.repeats.decisions.undo import recorded

State = Correction.State


class HomeForm(forms.Form):
    home = forms.ChoiceField(
        label="File on",
        choices={"skill": "The skill named below", "project": "The project's memory file", "user": "My memory file"},
    )
    skill = forms.CharField(
        required=False,
        help_text="A name that no skill has yet plans a new one.",
        widget=forms.TextInput({"data-lookup": reverse_lazy("admin:lookup_skills"), "autocomplete": "off"}),
    )


@admin.action(description="Show in the inbox", permissions=["triage"])
def move_up(model_admin: admin.ModelAdmin, request: HttpRequest, rows: QuerySet[Correction]) -> HttpResponse:
    def change(correction: Correction) -> None:
        if correction.state == State.FILED:
            raise Refusal(f"“{clip(correction.title, 80)}” is already filed on issue {correction.issue_id}.")
        if correction.state != State.REVIEW:
            triage.restore(correction, actor=actor(request))
        triage.move_up(correction)

    chosen = list(rows.order_by("rank"))
    each(request, chosen, change, "Put {} in the inbox.")
    cards.refresh_for(chosen)
    shown = list(dict.fromkeys(Repeat.objects.filter(quotes__correction__in=chosen).values_list("pk", flat=True)))
    return HttpResponseRedirect(f"{reverse('admin:inbox', query={'card': shown})}#card-{min(shown, default='')}")


@bulk_action(Correction, "File on a skill or memory file", HomeForm)
def file(request: HttpRequest, rows: list[Correction], home: str, skill: str) -> None:
    """Each rule becomes an issue there. A memory file need not exist yet."""
    with recorded(Decision.Action.FILED, rows, actor=actor(request)) as decision:
        filed = triage.file_on(rows, find_home(home, skill, rows), actor=actor(request), by_group=False)
        decision.issue = filed[0]
    for issue in filed:
        messages.success(request, filed_message(issue))


@admin.action(description="Reject", permissions=["triage"])
def reject(model_admin: admin.ModelAdmin, request: HttpRequest, rows: QuerySet[Correction]) -> None:
    chosen = list(rows)
    with recorded(Decision.Action.REJECTED, chosen, actor=actor(request)):
        each(request, chosen, lambda correction: triage.reject(correction, actor=actor(request)), "Rejected {}.")


class CorrectionTabs(Tabs):
    def views(self) -> dict[str, tuple[str, Q]]:
        return {
            EVERYTHING: ("All", Q()),
            **{str(state): (str(state.label), Q(state=state)) for state in State if state != State.SET_ASIDE},
            "set_aside": ("Set aside", Q(state=State.SET_ASIDE)),
        }


class ReasonFilter(admin.SimpleListFilter):
    title = "why it was set aside"
    parameter_name = "reason"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return list(badges.SET_ASIDE.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(state=State.SET_ASIDE, reason=self.value()) if self.value() else queryset


@admin.register(Correction)
class CorrectionAdmin(ReadOnlyAdmin):
    intro = "Nothing that was heard is thrown away. Select some to show them in the inbox, or to file them."
    page_template = "tracker/correction.html"
    list_display = ["words", "standing", "project", "said_on"]
    list_select_related = ["project"]
    list_filter = [CorrectionTabs, ReasonFilter, ProjectFilter, "kind"]
    list_filter_submit = True
    search_fields = ["quote", "title", "owner"]
    search_help_text = "Search quotes, titles or people"
    actions = [move_up, file, reject]

    def get_ordering(self, request: HttpRequest) -> list[str]:
        return ["-rank", "-pk"] if request.GET.get("show") == State.REVIEW else ["-said_at", "-pk"]

    def page_context(self, request: HttpRequest, correction: Correction) -> dict[str, Any]:
        return {
            "title": clip(correction.title, 60),
            "card": Repeat.objects.filter(quotes__correction=correction).first(),
        }

    @admin.display(description="Quote")
    def words(self, correction: Correction) -> str:
        return format_html('<span class="cl-headline cl-plain">{}</span>', clip(one_line(correction.quote), 180))

    @admin.display(description="Where it stands")
    def standing(self, correction: Correction) -> str:
        return badges.for_correction(correction)

    @admin.display(description="Said", ordering="said_at")
    def said_on(self, correction: Correction) -> Any:
        return timezone.localdate(correction.said_at)
