"""A predicate with no model: the rule's plain form, fitted to the repository and to the person's exceptions."""

import re
from collections import Counter
from copy import deepcopy
from typing import Any

from tracker import predicates
from tracker.issues.snapshots import rows_of
from tracker.models import Correction, Issue, Watch
from tracker.predicates import Predicate, plain
from tracker.watches.drafting.exceptions import with_exceptions
from tracker.watches.drafting.setting import Setting
from tracker.watches.drafting.suggestion import Suggestion

_QUOTES_READ = 20
# A longer message asks for other things too, and a form found in it may be of one of those.
_LONGEST_QUOTE = 300
_USUAL_DEFAULTS = {"main", "master"}


def from_words(issue: Issue) -> Suggestion | None:
    if (form := _plain_form(issue)) is None:
        match = issue.watch_match.strip()
        return Suggestion(predicates.from_match(match).data, Watch.Origin.MATCH) if match else None
    setting = Setting(issue)
    data, notes = with_exceptions(_on_default_branch(form.data, setting), setting)
    return Suggestion(predicates.parse(data).data, Watch.Origin.PLAIN, " ".join(notes))


def _plain_form(issue: Issue) -> Predicate | None:
    corrections = rows_of(issue, Correction)[::-1][:_QUOTES_READ]
    for correction in corrections:
        recovery = correction.context.get("recovery")
        if recovery and (form := plain.from_recovery(recovery["failed"], recovery["worked"])):
            return form
    for rule in filter(None, (issue.title, issue.expected)):
        if form := plain.from_words(rule):
            return form
    quotes = (each.quote for each in corrections if len(each.quote) <= _LONGEST_QUOTE)
    forms = [form for quote in quotes if (form := plain.from_words(quote))]
    votes = Counter(repr(form) for form in forms)
    return max(forms, key=lambda form: votes[repr(form)], default=None)


def _on_default_branch(data: dict[str, Any], setting: Setting) -> dict[str, Any]:
    """People say "main" for whichever branch is the default."""
    data = deepcopy(data)
    match = data.get("broken_if")
    if isinstance(match, dict) and _USUAL_DEFAULTS.intersection(match.get("branch", ())):
        default = setting.default_branch
        if re.fullmatch(r"[\w./-]+", default) and default not in match["branch"]:
            match["branch"].append(default)
    return data
