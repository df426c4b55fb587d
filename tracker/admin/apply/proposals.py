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
from tracker.apply import changes, edited_files, redrafting
from tracker.lib.errors import Refusal
from tracker.models import Proposal, ProposalItem
from tracker.skillfiles.editing.edits import Kind
from tracker.skillfiles.editing.tables import split_row, table_kind


@admin.register(Proposal)
class ProposalAdmin(ReadOnlyAdmin):
    intro = "A proposal is a diff to a skill or several files. Draft one from an issue's page or a skill's."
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
        return badges.render([display.state_of(proposal)])

    def page_context(self, request: HttpRequest, row: Proposal) -> dict[str, Any]:
        items = list(row.items.select_related("issue"))
        card = display.proposal_card(row, items)
        steps = {item.pk: number for number, item in enumerate(item for item in items if not item.issue)}
        return {
            "badge": self.status(row),
            "proposal": row,
            "card": card,
            "items": [_item_card(item, steps.get(item.pk), len(items)) for item in items],
            "proofs": display.proof_cards(row.proofs.all()),
            **display.work_on_files(row.skill, proposal=row),
        }


def _item_card(item: ProposalItem, step: int | None, among: int) -> dict[str, Any]:
    """`step` numbers the items that belong to no issue. Such an item has one text to reword, and is dropped whole."""
    numbered = list(enumerate(item.edits))
    if step is not None:
        numbered = [(step, edit) for edit in [each for each in item.edits if each["new"]][:1] or item.edits[:1]]
    parts = [{"file": item.file, "removed": item.removed, "added": item.added}, *item.elsewhere]
    several = bool(item.proposal.other_files)
    return {
        "item": item,
        "step": None if step is None else step + 1,
        "edits": [
            edit | {"cells": _cells(edit), "number": number, "suffix": f"-{position}" if position else ""}
            for position, (number, edit) in enumerate(numbered)
        ],
        "parts": [
            {
                "name": edited_files.patch_name(item.proposal, part["file"]) if several else "",
                "rows": display.line_rows(part["removed"], part["added"]),
            }
            for part in parts
        ],
        "change": _to_confirm(item),
        "watch": display.watch_card(item, among=among),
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
    proposal = get_object_or_404(Proposal, pk=pk)
    redrafting.leave_out_settled(proposal, list(proposal.items.select_related("issue")))
    return HttpResponse(proposal.diff, content_type="text/x-diff; charset=utf-8", headers=download)


add_sidebar_entry("Library", "Proposals", "admin:tracker_proposal_changelist", "difference", "tracker.view_proposal")
