"""The lessons that were added to each LESSONS.md, and the form that adds one."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from audit import lessons
from audit.models import Lesson, ScoredRun
from correctionloop import home
from tracker.admin import extensions
from tracker.admin.base import ReadOnlyAdmin, form_view, listing, may
from tracker.admin.bulk import chosen_rows, form_page
from tracker.admin.pickers import ProjectPicker, SkillPicker
from tracker.lib.errors import Refusal
from tracker.lib.text import clip
from tracker.models import Conversation, Project
from tracker.projects import project_roots

# The fields that a model's review of the run fills in.
FROM_REVIEW = {"text": "change", "expected": "plan", "actual": "outcome", "why": "cause"}


def may_add_lesson(request: HttpRequest) -> bool:
    """A lesson is written into a checkout, and a team's server may have none."""
    here = Project.objects.filter(folders__machine=home.machine_id()).distinct()
    return may(request, "admin:lesson_add") and any(map(project_roots, here))


@admin.register(Lesson)
class LessonAdmin(ReadOnlyAdmin):
    intro = "What was added to each project's LESSONS.md, with the score behind it."
    list_before_template = "audit/parts/lessons_intro.html"
    list_display = ["lesson", "skill", "score", "tags", "written_on"]
    list_select_related = ["skill"]
    search_fields = ["text", "tags", "skill__skill_name"]
    search_help_text = "Search lessons, tags or skills"
    exclude = ["key"]
    ordering = ["-pk"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {**(extra_context or {}), "may_add_lesson": may_add_lesson(request)})

    @admin.display(description="Lesson")
    def lesson(self, lesson: Lesson) -> str:
        return clip(lesson.text, 140)


def _note(label: str, *, required: bool = False) -> forms.CharField:
    return forms.CharField(label=label, required=required, widget=forms.Textarea({"rows": 2}))


class LessonForm(forms.Form):
    project = ProjectPicker(help_text="The lesson is added to the LESSONS.md at the top of its checkout.")
    text = _note("Lesson", required=True)
    skill = SkillPicker(required=False, help_text="The skill that was audited.")
    score = forms.IntegerField(
        required=False, min_value=5, max_value=50, help_text="Out of 50. Leave it empty for the skill's latest total."
    )
    expected = _note("What was expected")
    actual = _note("What happened")
    why = _note("Why")
    fix = _note("The fix")
    tags = forms.CharField(required=False, help_text="Separated by commas.")


# It writes a file that agents load, so it is for those who may give a GO.
@form_view("lessons/add/", "lesson_add", "audit.add_lesson", "audit.view_scoredrun", "tracker.go_proposal")
def add(request: HttpRequest) -> HttpResponse:
    def write(project: Project, **fields: Any) -> HttpResponse:
        path = lessons.file_of(project)
        try:
            added = lessons.add_lesson(path, **fields)
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
        if added is None:
            raise Refusal(f"{path} has this lesson already.")
        messages.success(request, f"Added to {path}." + ("" if added.score else " It has no measurement."))
        return HttpResponseRedirect(listing(Lesson)[1])

    runs = chosen_rows(ScoredRun, request.GET.getlist("run"))
    initial = {"initial": _from_run(runs[0]) if runs else {}}
    return form_page(request, LessonForm, write, "Add a lesson", initial, parent=listing(Lesson))


def _from_run(run: ScoredRun) -> dict[str, Any]:
    conversation = Conversation.objects.filter(key=run.conversation_key).first()
    project = (conversation and conversation.project) or run.skill.project
    review = run.evidence.get("review", {})
    notes = {field: review.get(question, "") for field, question in FROM_REVIEW.items()}
    return {"project": project and project.address, "skill": run.skill_id, "score": run.total, **notes}


extensions.add_sidebar_entry("Health", "Audit lessons", "admin:audit_lesson_changelist", "school", "audit.view_lesson")
