"""Making a draft, and changing it before GO."""

from django.db import transaction

from tracker.apply import (
    drafts,
    rehoming,
    report,
    revising,
    targets,
)
from tracker.issues import find_issue
from tracker.language_model import current_model
from tracker.lib.errors import BadInput, Refusal
from tracker.management.apply.action import ApplyAction
from tracker.models import Issue, Proposal


class Draft(ApplyAction):
    takes = {"skill", "issue", "rows", "anyway", "to", "to_memory", "own_copy", "watch", "match"}
    nothing_done = {"proposal": None, "diff": "", "issues": []}

    def run(self) -> None:
        options, actor = self.options, self.command.actor
        issues = [find_issue(number) for number in options.issue or []]
        if options.skill is not None:
            skill, section = targets.skill_and_section(options.skill)
        else:
            skill, section = issues[0].skill if issues else drafts.neediest_skill(), ""
        issues, place = drafts.chosen_issues(skill, issues), options.to
        if self.sets_watch and len(issues) > 1:
            raise BadInput("--watch and --match are for one issue. Name it with --issue.")
        if options.to_memory:
            skill = rehoming.to_memory(issues, actor=actor)
        elif options.own_copy:
            self.command.warn(f"Copied {skill} to {rehoming.own_copy(skill, place)}.")
            place = None
        try:
            proposal = drafts.draft(
                skill, issues, actor=actor, rows=options.rows, section=section, place=place, anyway=options.anyway
            )
        except drafts.NoEdit as refusal:
            raise Refusal(f"{refusal}{report.ways_on(refusal.items)}") from refusal
        if self.sets_watch:
            revising.set_watch(proposal, issues[0], options.watch, options.match, actor=actor)
        self.present(proposal)


class Prune(ApplyAction):
    takes = {"skill", "rows"}
    nothing_done = Draft.nothing_done

    def run(self) -> None:
        if self.options.skill is None:
            raise BadInput("Name the skill or memory file to prune.")
        skill, _ = targets.skill_and_section(self.options.skill)
        model = None if self.options.rows else current_model(reuse=False)
        self.present(drafts.prune(skill, actor=self.command.actor, model=model))


class Redraft(ApplyAction):
    nothing_done = Draft.nothing_done

    def run(self) -> None:
        self.present(drafts.carry_over(revising.find_proposal(self.options.redraft), actor=self.command.actor))


class Show(ApplyAction):
    def run(self) -> None:
        self.present(self.current(self.options.show))


class Patch(ApplyAction):
    def run(self) -> None:
        proposal = self.current(self.options.patch)
        self.answer({"proposal": proposal.pk, "diff": proposal.diff}, [proposal.diff])


class Revise(ApplyAction):
    takes = {"issue", "number", "text", "drop", "watch", "match"}

    def run(self) -> None:
        options, actor, proposal = self.options, self.command.actor, self.current(self.options.edit)
        issue, index = self._issue(proposal), None if options.number is None else options.number - 1
        if not self.sets_watch and not options.drop and options.text is None:
            raise BadInput("--edit needs --text, --drop, --watch or --match.")
        with transaction.atomic():
            if self.sets_watch:
                revising.set_watch(proposal, issue, options.watch, options.match, actor=actor)
            if options.drop:
                revising.drop(proposal, issue, index, actor=actor)
            elif options.text is not None:
                revising.reword(proposal, issue, index or 0, options.text, actor=actor)
        self.present(proposal)

    def _issue(self, proposal: Proposal) -> Issue | None:
        """None for a step that belongs to no issue, which --number names."""
        named: list[Issue | None] = [find_issue(each) for each in self.options.issue or []]
        named = named or [item.issue for item in proposal.items.all()]
        if len(named) == 1:
            return named[0]
        if None in named and self.options.number is not None:
            return None
        how = "step that you mean, with --number" if None in named else "issue whose edit you mean, with --issue"
        raise BadInput(f"Name the one {how}.")


class Reject(ApplyAction):
    takes = {"reason"}

    def run(self) -> None:
        proposal = revising.find_proposal(self.options.reject)
        revising.reject(proposal, self.options.reason or "", actor=self.command.actor)
        self.answer({"proposal": proposal.pk, "state": proposal.state}, [f"Rejected proposal {proposal.pk}."])
