"""Rules in want of a home: those that need a new skill, and those that keep coming back across skills."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.html import format_html, format_html_join
from django.utils.text import slugify

from tracker import issues, skills
from tracker.admin.base import action_view, actor, page_url, page_view, render_page, require, sent_text
from tracker.admin.bulk import MOST_ROWS, chosen_rows
from tracker.admin.review import TRIAGE, chosen_skill
from tracker.corrections import triage
from tracker.lib.errors import Refusal
from tracker.lib.text import one_line
from tracker.models import Correction, Issue, Project, Skill

GROUPS_PER_PAGE = 10


@dataclass(frozen=True)
class Group:
    """Corrections that seem to belong together."""

    corrections: list[Correction]

    @property
    def best(self) -> Correction:
        """The one whose wording filing would keep."""
        return min(self.corrections, key=lambda correction: (-correction.score, correction.pk))

    @property
    def others(self) -> list[Correction]:
        best = self.best
        return [correction for correction in self.corrections if correction != best]

    @property
    def heard(self) -> int:
        return len({correction.occasion for correction in self.corrections})

    @property
    def project(self) -> Project | None:
        """The one project that all were said in."""
        return self.corrections[0].project if len({each.project_id for each in self.corrections}) == 1 else None

    @property
    def suggested_name(self) -> str:
        named = next((each.suggested_name for each in self.corrections if each.suggested_name), "")
        return named or "-".join(slugify(self.best.title).split("-")[:4])[:60]


@page_view("needs-skill/", "needs_skill", "tracker.view_correction")
def needs_skill(request: HttpRequest) -> HttpResponse:
    page = Paginator(triage.needs_skill_groups(), GROUPS_PER_PAGE).get_page(request.GET.get("page"))
    # Whole rows are loaded for this page's groups only.
    rows = Correction.objects.select_related("project").in_bulk([each.pk for group in page for each in group])
    groups = [Group([rows[each.pk] for each in group]) for group in page]
    return render_page(request, "tracker/needs_skill.html", "Needs a new skill", groups=groups, page=page)


@page_view("rules/<str:key>/", "homeless_rule", "tracker.view_correction")
def homeless_rule(request: HttpRequest, key: str) -> HttpResponse:
    rows = Correction.objects.filter(group=key).exclude(reason__in=["one_off", "rejudged", "rejected"])
    corrections = list(rows.select_related("project", "issue").order_by("-pk")[:MOST_ROWS])
    if not corrections:
        raise Http404
    return render_page(request, "tracker/homeless_rule.html", "A rule with no home", group=Group(corrections))


@action_view("corrections/house/", "corrections_house", TRIAGE)
@transaction.atomic
def house(request: HttpRequest) -> HttpResponse | str:
    """File the ticked corrections on the home that the pressed button names."""
    corrections = chosen_rows(Correction, request.POST.getlist("id"))
    if not corrections:
        raise Refusal("Tick at least one correction.")
    home = sent_text(request, "home")
    if home == "nowhere":
        for correction in corrections:
            triage.reject(correction, actor=actor(request))
        return "Rejected. The same words will not be offered again."
    skill = find_home(home, sent_text(request, "skill"), corrections)
    rule = one_line(sent_text(request, "title"))
    reworded = "" if rule == one_line(Group(corrections).best.title) else rule
    filed = _gather(request, corrections, skill, reworded)
    if "open_issue" in request.POST:
        messages.success(request, filed_message(filed, skill))
        return HttpResponseRedirect(page_url(filed[0]))
    return filed_message(filed, skill)


def find_home(home: str, name: str, corrections: list[Correction]) -> Skill:
    """`home` is "user" or "project" for a memory file; anything else means the skill called `name`."""
    group = Group(corrections)
    if home == "project" and group.project is None:
        raise Refusal("These were not all said in one project. Use your own memory file, or choose fewer.")
    if home in ("project", "user"):
        return skills.memory_skill(group.project if home == "project" else None)
    if not name:
        raise Refusal("Name a skill.")
    return chosen_skill(name, group.best, group.project)


def filed_message(filed: list[Issue], skill: Skill) -> str:
    link = '<a href="{}">issue #{}</a>'
    return format_html("Filed on {} as {}.", skill, format_html_join(", ", link, [(page_url(i), i.pk) for i in filed]))


def _gather(request: HttpRequest, corrections: list[Correction], skill: Skill, reworded: str) -> list[Issue]:
    """Open issues that already hold some of the corrections move to the skill too, and all become one."""
    unfiled = [correction for correction in corrections if correction.issue is None]
    earlier = list(dict.fromkeys(each.issue for each in corrections if each.issue and each.issue.is_open))
    if not earlier:
        return triage.file_on(unfiled, skill, actor=actor(request), title=reworded)
    require(request, "tracker.change_issue")
    kept, *others = earlier
    issues.reroute(kept, skill, actor=actor(request))
    if reworded:
        issues.edit(kept, actor=actor(request), title=reworded, expected=reworded)
    for issue in others:
        issues.merge(kept, issue, actor=actor(request))
    for correction in unfiled:
        triage.same_as(correction, kept, actor=actor(request))
    return [kept]
