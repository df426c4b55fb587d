"""Triage of patterns, their change contracts, and the imported learnings behind them."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse

from audit.models import CONTRACT_FIELDS, Contract, ContractResult, Learning, Pattern
from audit.patterns import contracts, drafting, listing, triage
from tracker.admin import extensions
from tracker.admin.base import ReadOnlyAdmin, action_view, actor, form_view, page_url, page_view, render_page, sent_text
from tracker.admin.bulk import form_page
from tracker.admin.filters import ProjectFilter
from tracker.admin.pickers import SkillPicker
from tracker.models import Issue, Skill

SHOWN = 50
TABS = {
    "proposed": ("To decide", listing.RANKED & Q(state=Pattern.State.PROPOSED)),
    "watch": ("Watch-list", listing.WATCHED & Q(state=Pattern.State.PROPOSED)),
    "covered": ("Covered", listing.COVERED & Q(state=Pattern.State.PROPOSED)),
    "accepted": ("Accepted", Q(state=Pattern.State.ACCEPTED)),
    "dismissed": ("Dismissed", Q(state=Pattern.State.DISMISSED)),
}


class ContractForm(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, label in CONTRACT_FIELDS.items():
            hint = contracts.HINTS[name].capitalize() + "."
            self.fields[name] = forms.CharField(label=label, help_text=hint, widget=forms.Textarea({"rows": 2}))
        self.fields["write"] = forms.ChoiceField(
            label="Dated contract file",
            required=False,
            choices=[("", "Do not write one"), ("yes", "Write it to the data folder")],
        )


class AcceptForm(ContractForm):
    action = forms.CharField(widget=forms.Textarea({"rows": 3}))
    skill = SkillPicker(required=False, help_text="The issue is filed there. Leave it empty for your memory file.")

    def __init__(self, *args: Any, pattern: Pattern, is_own_machine: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if pattern.action_kind == Pattern.Action.HOOK:
            hint = "The issue is for this sentence. The hook itself is yours to add, or make it a live watch there."
            self.fields["rule"] = forms.CharField(
                required=False, initial=drafting.rule_of(pattern), help_text=hint, widget=forms.Textarea({"rows": 2})
            )
            self.order_fields(["action", "rule"])
        if not is_own_machine:
            # The memory file here is the server account's, which nobody's agent loads.
            self.fields["skill"].required = True
            self.fields["skill"].help_text = "The skill or memory file that the issue is filed against."


@page_view("patterns/", "patterns", "audit.view_pattern")
def overview(request: HttpRequest) -> HttpResponse:
    run = listing.last_run()
    tab = request.GET["show"] if request.GET.get("show") in TABS else "proposed"
    # A decision is listed for good; a proposal only while the last run finds it.
    current = Pattern.objects.filter(Q(run=run) | ~Q(state=Pattern.State.PROPOSED))
    page = Paginator(current.filter(TABS[tab][1]).select_related("run").order_by("-run", "rank"), SHOWN).get_page(
        request.GET.get("page")
    )
    cases = listing.cases_of(Pattern.objects.filter(pk__in=[pattern.pk for pattern in page]))
    return render_page(
        request,
        "patterns/overview.html",
        "Patterns",
        run=run,
        about=run and (listing.returns_of(run), listing.method_of(run)),
        tabs=[(name, label, current.filter(wanted).count(), name == tab) for name, (label, wanted) in TABS.items()],
        tab=tab,
        page=page,
        cards=[(pattern, listing.reach_of(pattern), cases[pattern.pk]) for pattern in page],
    )


@admin.register(Pattern)
class PatternAdmin(ReadOnlyAdmin):
    intro = "Every pattern that any run has found."
    page_template = "patterns/pattern.html"
    list_display = ["__str__", "breadth", "times", "projects", "state"]
    search_fields = ["name", "shape"]
    ordering = ["-run", "rank"]

    def page_context(self, request: HttpRequest, pattern: Pattern) -> dict[str, Any]:
        return {
            "parent": ("Patterns", reverse("admin:patterns")),
            "cases": listing.cases_of(Pattern.objects.filter(pk=pattern.pk))[pattern.pk],
            "reach": listing.reach_of(pattern),
            "prevention": listing.PREVENTABILITY[pattern.preventability],
            "terms": listing.terms_of(pattern),
            "method": listing.method_of(pattern.run),
            "contract": Contract.objects.filter(issue=pattern.issue_id, superseded_by=None).last(),
        }


@admin.register(Contract)
class ContractAdmin(ReadOnlyAdmin):
    intro = "What each change was meant to do. Add its result after 10 to 20 sessions."
    page_template = "patterns/contract.html"
    list_display = ["__str__", "result", "author", "written_on"]
    search_fields = ["title", "component", "failure_mode"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contract]:
        return Contract.objects.select_related("issue").prefetch_related("results").order_by("-pk")

    @admin.display(description="Result")
    def result(self, contract: Contract) -> str:
        verdicts = [result.get_verdict_display() for result in contract.results.all()]
        return "Superseded" if contract.superseded_by_id else verdicts[-1] if verdicts else "None yet"


@admin.register(Learning)
class LearningAdmin(ReadOnlyAdmin):
    intro = "Lessons from your retrospectives and ledgers. More are brought in under Jobs."
    page_template = "patterns/learning.html"
    list_display = ["learning", "project", "date"]
    list_select_related = ["project"]
    list_filter = [ProjectFilter]
    list_filter_submit = True
    search_fields = ["title", "body", "external_id"]
    ordering = ["-pk"]

    @admin.display(description="Learning")
    def learning(self, learning: Learning) -> str:
        return str(learning)


@form_view("patterns/<int:pk>/accept/", "pattern_accept", "audit.change_pattern", "tracker.add_issue")
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    pattern = get_object_or_404(Pattern, pk=pk)

    def file_it(action: str, skill: Skill | None, write: str, rule: str = "", **terms: str) -> HttpResponse:
        contract = triage.accept(pattern, actor=actor(request), skill=skill, action=action, rule=rule, terms=terms)
        return _written(request, contract, bool(write), f"Filed issue #{contract.issue_id}, with its contract.")

    initial = {"action": pattern.action, "skill": pattern.skill_id, **pattern.draft}
    options = {"initial": initial, "pattern": pattern, "is_own_machine": not settings.PUBLIC_URL}
    context: dict[str, Any] = {"intro": pattern.name, "parent": ("Pattern", page_url(pattern))}
    return form_page(request, AcceptForm, file_it, "Accept pattern", options, submit="File the issue", **context)


@action_view("patterns/<int:pk>/dismiss/", "pattern_dismiss", "audit.change_pattern")
def dismiss(request: HttpRequest, pk: int) -> str:
    triage.dismiss(get_object_or_404(Pattern, pk=pk), actor=actor(request))
    return "Dismissed. Later runs leave it out."


@action_view("patterns/<int:pk>/bring-back/", "pattern_bring_back", "audit.change_pattern")
def bring_back(request: HttpRequest, pk: int) -> str:
    pattern = get_object_or_404(Pattern, pk=pk)
    triage.bring_back(pattern, actor=actor(request))
    is_current = pattern.run == listing.last_run()
    return "Brought back." if is_current else "Brought back. It is listed again when a run finds it."


@form_view("issues/<int:pk>/contract/", "issue_contract", "tracker.view_issue", "audit.add_contract")
def write_contract(request: HttpRequest, pk: int) -> HttpResponse:
    issue = get_object_or_404(Issue, pk=pk)
    earlier = issue.contracts.filter(superseded_by=None).values(*CONTRACT_FIELDS).last()

    def save(write: str, **terms: str) -> HttpResponse:
        contract = contracts.write_contract(issue, terms, actor=actor(request))
        return _written(request, contract, bool(write), "Saved the contract.")

    title = "Supersede the contract" if earlier else "Write a change contract"
    initial = {"initial": earlier or {"component": issue.skill_id, "failure_mode": issue.cause}}
    context: dict[str, Any] = {"intro": issue.title, "parent": (f"Issue #{pk}", page_url(issue))}
    return form_page(request, ContractForm, save, title, initial, submit="Save", **context)


@action_view("contracts/<int:pk>/result/", "contract_result", "audit.add_contractresult")
def add_result(request: HttpRequest, pk: int) -> str:
    contract, notes = get_object_or_404(Contract, pk=pk), {n: sent_text(request, n) for n in ("sample", "observed")}
    if (
        not contracts.add_result(contract, sent_text(request, "verdict"), actor=actor(request), **notes)
        and contract.file
    ):
        messages.warning(request, f"The result could not be added to {contract.file}.")
    return "Added the result."


@action_view("contracts/results/<int:pk>/take-back/", "contract_take_back", "audit.add_contractresult")
def take_back(request: HttpRequest, pk: int) -> str:
    result = get_object_or_404(ContractResult, pk=pk)
    if not contracts.take_back(result, actor=actor(request)) and result.contract.file:
        messages.warning(request, f"The result could not be removed from {result.contract.file}.")
    return "Took the result back."


@page_view("contracts/<int:pk>/file/", "contract_file", "audit.view_contract")
def download(request: HttpRequest, pk: int) -> HttpResponse:
    contract = get_object_or_404(Contract, pk=pk)
    headers = {"Content-Disposition": f'attachment; filename="{contracts.file_stem(contract)}.md"'}
    return HttpResponse(contracts.as_markdown(contract), content_type="text/markdown; charset=utf-8", headers=headers)


def _written(request: HttpRequest, contract: Contract, with_file: bool, news: str) -> HttpResponse:
    try:
        news += f" Wrote {contracts.write_file(contract)}" if with_file else ""
    except OSError as error:
        messages.error(request, f"The contract's file could not be written: {error}")
    messages.success(request, news)
    return HttpResponseRedirect(page_url(contract.issue))


def contract_panel(request: HttpRequest, issue: Issue) -> dict[str, Any]:
    return {"contract": issue.contracts.filter(superseded_by=None).last(), "needed": contracts.needs_contract(issue)}


extensions.add_panel(
    "issue", "patterns/contract_panel.html", contract_panel, slot="side", permission="audit.view_contract"
)
extensions.add_sidebar_entry("Triage", "Patterns", "admin:patterns", "hub", "audit.view_pattern")
extensions.add_sidebar_entry(
    "Library", "Contracts", "admin:audit_contract_changelist", "contract", "audit.view_contract"
)
extensions.add_sidebar_entry(
    "Sources", "Learnings", "admin:audit_learning_changelist", "menu_book", "audit.view_learning"
)
