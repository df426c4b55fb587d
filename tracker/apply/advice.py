"""What a person should know about a proposal before they give GO. Nothing here writes."""

import json
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tracker.apply import changes, edited_files, targets
from tracker.apply.pruning.drafting import excess
from tracker.issues.snapshots import rows_of, snapshots
from tracker.lib.batches import matching
from tracker.lib.text import counted
from tracker.loading import owner_of, size_cut, tokens
from tracker.models import Correction, Issue, Proposal, ProposalItem, SkillCopy
from tracker.skillfiles.editing.diffs import lines_of
from tracker.skills import writable_copy
from tracker.skills.copies import is_overwritten

LINE_BUDGET = 500


@dataclass(frozen=True, slots=True)
class Size:
    before: int
    after: int
    characters: int
    tokens: int

    def __str__(self) -> str:
        change = self.after - self.before
        lines = f"{self.before:,} → {counted(self.after, 'line')} ({change:+,})"
        return f"{lines}, {self.characters:+,} characters, about {self.tokens:+,} tokens"


def size_of(proposal: Proposal) -> Size:
    """Of the file that `destination` names."""
    file = leading_file(proposal)
    before = file.before if file.before_digest else ""
    return Size(
        len(lines_of(before)),
        len(lines_of(file.after)),
        len(file.after) - len(before),
        tokens(file.after) - tokens(before),
    )


def destination(proposal: Proposal) -> str:
    """The skill's own file or, if GO leaves that alone, the first that it writes."""
    return str(edited_files.shown_path(proposal, leading_file(proposal).file))


def destinations(proposal: Proposal) -> list[str]:
    return [str(edited_files.shown_path(proposal, file.file)) for file in edited_files.changed_files(proposal)]


def leading_file(proposal: Proposal) -> edited_files.EditedFile:
    return next(iter(edited_files.changed_files(proposal)), edited_files.files_of(proposal)[edited_files.OWN])


def copy_of(proposal: Proposal) -> SkillCopy | None:
    """The copy that it was drafted for, which may be a link to its file or be generated from it."""
    copy = proposal.skill.copies.filter(machine=proposal.machine, path=proposal.path).first()
    return copy or (writable_copy(proposal.skill) if targets.is_here(proposal) else None)


def warnings_for(proposal: Proposal, items: Sequence[ProposalItem], *, commands: bool = True) -> list[str]:
    """`commands` adds how to follow the advice in a terminal."""
    issues = [item.issue for item in items if item.issue and item.edits]
    place = _about_place(proposal, commands)
    remarks = [f"Issue {item.issue_id}: {item.note}" for item in items if item.edits and item.note]
    return [*remarks, *place, *_about_size(proposal), *_about_rules(proposal, items), *_about_issues(issues, commands)]


def _about_place(proposal: Proposal, commands: bool) -> Iterator[str]:
    if not targets.is_here(proposal):
        yield "The file is on another machine. GO here approves the change, to be saved there."
    if (copy := copy_of(proposal)) is None:
        return
    name = shlex.quote(proposal.skill_id)
    own_file = Path("~/.claude/skills", targets.folder_name(proposal.skill), "SKILL.md")
    owner = owner_of(Path(copy.path)) if targets.is_here(proposal) else None
    if is_overwritten(copy):
        cause = (
            owner.warning if owner else "This file is in a plugin's cache, and the plugin's next update overwrites it."
        )
        yield (
            f"{cause} Put the rule in your own "
            f"~/.claude/CLAUDE.md, edit a copy of your own at {own_file}, or send the change upstream as a patch."
        ) + (f" (apply {name} --to-memory; apply {name} --own-copy; apply --patch {proposal.pk})" if commands else "")
    elif owner:
        yield owner.warning + (" This edits the source: generate the file again afterwards." if owner.source else "")
    elif not copy.on_load_path:
        loaded = proposal.skill.copies.filter(machine=copy.machine, on_load_path=True, missing_since=None).first()
        advice = f"Edit {loaded.path} instead." if loaded else f"Agents would load {own_file}: edit or link that."
        yield f"This file is outside every load path, so agents may never see the change. {advice}"
    if copy.is_worktree:
        yield "This file is in a git worktree. The change is lost with it, unless its branch is merged."


def _about_size(proposal: Proposal) -> Iterator[str]:
    for file in edited_files.changed_files(proposal):
        if cut := size_cut(edited_files.shown_path(proposal, file.file), file.after):
            unread = set(file.after.split("\n")[cut.line - 1 :]).difference(file.before.split("\n"))
            yield f"{cut.warning} " + ("That includes this change." if unread else "This change stands above that.")
    if over := excess(proposal):
        yield f"The file would be {counted(over, 'token')} past its budget. A prune may find more that can go."
    size = size_of(proposal)
    if size.after > max(LINE_BUDGET, size.before):
        yield (
            f"The file would have {size.after:,} lines, past the budget of {LINE_BUDGET}. Prune it, or split the skill."
        )
    elif size.characters > max(len(proposal.before) // 2, 2000):
        yield f"This adds {size.characters:,} characters at once. Merge related issues, so that the skill stays short."


def _about_rules(proposal: Proposal, items: Sequence[ProposalItem]) -> Iterator[str]:
    """A rewording can take away the line that fixed another issue."""
    if not any(item.removed for item in items):
        return
    own = {item.issue_id for item in items}
    for number in changes.issues_losing_lines(proposal):
        if number not in own:
            yield f"This changes a line that was saved for issue {number}."


def _about_issues(issues: list[Issue], commands: bool) -> Iterator[str]:
    keys = {
        issue.pk: [each.rule_key for each in rows_of(issue, Correction) if each.rule_key] for issue in snapshots(issues)
    }
    elsewhere = Correction.objects.filter(issue__saved_at__isnull=False).exclude(
        issue__skill__in={issue.skill_id for issue in issues}
    )
    rows = elsewhere.order_by("-pk").values_list("rule_key", "issue", "issue__skill")
    homes = {key: home for key, *home in matching(rows, "rule_key", set().union(*keys.values()))}
    for issue in issues:
        if issue.came_back:
            how = f" (watch {issue.pk} --live remind)" if commands else ""
            yield f"Words have failed once for issue {issue.pk}. A live watch reminds the agent at the moment{how}."
        if issue.conflicts_with_id:
            yield f"Issue {issue.pk} contradicts issue {issue.conflicts_with_id}. Settle which one holds."
        if home := next((homes[key] for key in keys[issue.pk] if key in homes), None):
            yield f"The rule of issue {issue.pk} already has a home in {home[1]} (issue {home[0]})."


def suggested_hook(item: ProposalItem) -> str:
    """For a rule that came back and shows in the tool log: a Claude Code hook that refuses the call.

    Scripts read it from a draft's JSON. People are offered a live watch instead.
    """
    if not (item.issue and item.issue.reopened_at and item.watch_match):
        return ""
    message = shlex.quote(f"Blocked: {item.issue.title}")
    command = f"if grep -qwF -- {shlex.quote(item.watch_match)}; then echo {message} >&2; exit 2; fi"
    hook = {"matcher": "Bash", "hooks": [{"type": "command", "command": command}]}
    return json.dumps({"hooks": {"PreToolUse": [hook]}}, indent=2, ensure_ascii=False)
