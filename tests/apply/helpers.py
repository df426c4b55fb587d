"""Skills with files, and a scripted model whose agent does what its skill says. It tests plumbing, not quality."""

import itertools
import json
import os
import subprocess

from django.core.management import call_command

from tests.factories import make_correction, make_issue, make_skill
from tests.llm.fakes import FakeModel, use_model
from tracker import apply
from tracker.models import Proposal
from tracker.projects import project_for
from tracker.skills import memory_skill, register_file, sync_skills

BODY = "# Dependencies\n\nInstall packages with npm.\n\nPin every version.\n"
# For each thing that a grader looks for, the words in a skill that make the agent do it.
HABITS = ("pnpm", "lockfile", "Pin every version")


def live_skill(path, name="deps", **fields):
    skill = make_skill(name, **fields)
    register_file(skill, path)
    return skill


def filed(skill, title="Use pnpm, not npm", quote="no, we always use pnpm here", **fields):
    issue = make_issue(skill, title, **fields)
    make_correction(issue, quote)
    return issue


def saved(issue, **options):
    proposal = apply.draft(issue.skill, [issue], actor="ada", rows=True, **options)
    apply.go(proposal, actor="ada")
    issue.refresh_from_db()
    return proposal


def closed(issue):
    proposal = saved(issue)
    apply.confirm(issue, actor="ada")
    return proposal


def fresh(row):
    row.refresh_from_db()
    return row


def git(folder, *arguments):
    done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, text=True, check=True)
    return done.stdout.strip()


def repository(root, branch="master"):
    git(root, "init", "-b", branch)
    git(root, "config", "user.name", "Ada")
    git(root, "config", "user.email", "ada@example.com")
    git(root, "add", ".")
    git(root, "commit", "-m", "Start")
    return root


class Killed(BaseException):
    """Stands for the death of the process: the product catches it nowhere."""


def fail_at_step(patch, number, error):
    """Raise `error` at the `number`th sync to disk or change of a proposal's row."""
    steps = itertools.count()

    def counted(real):
        def step(*arguments, **options):
            if next(steps) == number:
                raise error
            return real(*arguments, **options)

        return step

    patch.setattr(os, "fsync", counted(os.fsync))
    if isinstance(error, Killed):
        patch.setattr(Proposal, "save", counted(Proposal.save))


def files_in(folder):
    return {
        file.relative_to(folder): file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file() and ".git" not in file.parts
    }


def work():
    """Run the queued jobs, as a worker would."""
    call_command("db_worker", "--batch", "--no-startup-delay", "--no-reload", verbosity=0)


def material(request, name):
    return json.loads(request.prompt.split(f"{name}:\n", 1)[1].split("\n")[0])


def fix(old, new, issue=1, **fields):
    blank = {"watch": "npm is run", "forbidden_call": "", "guard_command": "", "note": ""}
    return {"issue": issue, "edits": [{"old": old, "new": new}], **blank, **fields}


def drafted(*fixes):
    return {"issues": list(fixes or [fix("with npm", "with pnpm")])}


def _situation(request):
    wanted = json.dumps(material(request, "case"))
    expected = next(habit for habit in HABITS if habit in wanted)
    return {"request": "add a package", "facts": "A web shop.", "expected": expected}


def _obey(request):
    skill = json.dumps(material(request, "skill"))
    return {"reply": "Added.", "commands": [habit for habit in HABITS if habit in skill], "edits": []}


def _grade(request):
    expected = material(request, "expected")
    return graded(lambda turn: "held" if expected in turn else "broke")(request)


def graded(grade_of):
    def reply(request):
        answers = material(request, "answers")
        return {"grades": [{"answer": a["answer"], "reason": "See it.", "grade": grade_of(a["turn"])} for a in answers]}

    return reply


def scripted(monkeypatch, **replies):
    honest = {
        "draft": drafted(),
        "draft_predicate": {"note": "", "predicate": ""},
        "situation": _situation,
        "replay": _obey,
        "grade": _grade,
    }
    return use_model(monkeypatch, FakeModel(**honest | replies))


def project_with(root, files):
    """A committed checkout on master that holds these files, and the skill of its CLAUDE.md."""
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    project = project_for(repository(root))
    sync_skills(folders=[], projects=[project])
    return memory_skill(project)
