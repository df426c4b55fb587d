"""The list of proposals, and each one's page."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from tracker.admin import badges
from tracker.admin.apply import display
from tracker.admin.base import ReadOnlyAdmin, page_view
from tracker.admin.extensions import add_sidebar_entry
from tracker.apply import advice, changes
from tracker.lib.errors import Refusal
from tracker.models import Proposal, ProposalItem
from tracker.skillfiles.editing.edits import Kind
from tracker.skillfiles.editing.tables import split_row, table_kind


@admin.register(Proposal)
class ProposalAdmin(ReadOnlyAdmin):
    intro = "A proposal is a diff to one skill. Draft one from an issue's page or a skill's."
    list_display = ["name", "status", "origin", "drafted_by", "created_at"]
    list_filter = ["state"]
    search_fields = ["skill__skill_name"]
    ordering = ["-pk"]
    page_template = "apply/proposal.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Proposal]:
        return super().get_queryset(request).defer("before", "after", "diff")

    @admin.display(description="Proposal", ordering="pk")
    def name(self, proposal: Proposal) -> str:
        return str(proposal)

    @admin.display(description="State", ordering="state")
    def status(self, proposal: Proposal) -> str:
        tone = display.STATE_TONES.get(Proposal.State(proposal.state), "plain")
        return badges.render([(proposal.get_state_display(), tone)])

    def page_context(self, request: HttpRequest, row: Proposal) -> dict[str, Any]:
        items = list(row.items.select_related("issue"))
        return {
            "badge": self.status(row),
            "card": display.proposal_card(row, items),
            "items": [_item_card(item) for item in items],
            "proofs": display.proof_cards(row.proofs.all()),
            **display.model_work(row.skill, proposal=row),
        }


def _item_card(item: ProposalItem) -> dict[str, Any]:
    return {
        "item": item,
        "edits": [edit | {"cells": _cells(edit)} for edit in item.edits],
        "rows": display.line_rows(item.removed, item.added),
        "change": _to_confirm(item),
        "hook": advice.suggested_hook(item),
    }


def _to_confirm(item: ProposalItem) -> changes.Change | None:
    if not (item.issue and item.issue.is_open and item.proposal.state == Proposal.State.SAVED):
        return None
    with suppress(Refusal):
        change = changes.change_for(item.issue)
        return change if change and change.proposal == item.proposal else None
    return None


def _cells(edit: dict[str, str]) -> list[tuple[str, str]]:
    if edit["kind"] != Kind.ROW:
        return []
    cells = split_row(edit["new"])
    return list(zip(table_kind(cells).columns, cells, strict=True))


@page_view("proposals/<int:pk>.patch", "proposal_patch", "tracker.view_proposal")
def patch(request: HttpRequest, pk: int) -> HttpResponse:
    download = {"Content-Disposition": f'attachment; filename="proposal-{pk}.patch"'}
    diff = get_object_or_404(Proposal, pk=pk).diff
    return HttpResponse(diff, content_type="text/x-diff; charset=utf-8", headers=download)


add_sidebar_entry("Library", "Proposals", "admin:tracker_proposal_changelist", "difference", "tracker.view_proposal")
