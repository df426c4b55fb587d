"""Conversations written as a list of steps: a string is a shell command."""

from dataclasses import dataclass, field

from tracker.actions import Action, Walker

ROOT = "/work/of/dev/shop"
END = object()


@dataclass
class Call:
    tool: str
    arguments: dict
    # Any of Walker.call's keywords: result, output, refused_by, reason, cwd, branch.
    facts: dict = field(default_factory=dict)


def Run(command, **facts):
    return Call("Bash", {"command": command}, facts)


def Write(path, text="", **facts):
    return Call("Write", {"file_path": path, "content": text}, facts)


def Edit(path, old, new, **facts):
    return Call("Edit", {"file_path": path, "old_string": old, "new_string": new}, facts)


def Skill(name):
    return Call("Skill", {"skill": name})


def Said(text, id="0"):
    return Action("said", str(id), text=text)


def actions(*steps, branch="main", root=ROOT, prefix="call"):
    walker, found = Walker(str(root)), []
    for line, step in enumerate(steps, 1):
        step = Run(step) if isinstance(step, str) else step
        if isinstance(step, Call):
            facts = {"result": "ok", "branch": branch, "call": f"{prefix}-{line}"} | step.facts
            made = walker.call(step.tool, step.arguments, **facts)
        else:
            made = [walker.end(f"{prefix}-{line}") if step is END else step]
        for action in made:
            action.line = line
        found += made
    return found


def store(conversation, *steps, branch="main", at=None):
    """Stores the steps as a capture would. A `Said` is left out: create a Message with the line that you want."""
    from tracker.actions.packing import Packed
    from tracker.watches.log.writing import write_logs

    stored = conversation.action_logs.count()
    made = [
        each for each in actions(*steps, branch=branch, prefix=f"c{conversation.pk}-{stored}") if each.kind != "said"
    ]
    began = at or conversation.started_at
    for action in made:
        action.at = began and began.timestamp() + action.line
    write_logs([(conversation, Packed.of(made))], keep_texts=True)
    return made
