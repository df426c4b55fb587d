"""Scripted replies for the model judge. They test its plumbing, never a model's quality."""

import json


def listed(request, heading):
    """The values under one heading of a request's prompt."""
    block = f"\n{request.prompt}".split(f"\n{heading}\n")[1].split("\n\n")[0]
    return [json.loads(line) for line in block.split("\n") if line != "(none)"]


def claim(quote, **fields):
    return {
        "quote": quote,
        "title": f"Rule: {quote}",
        "scenario": "When working",
        "expected": "Follow it.",
        "scope": "skill",
        "skill": "",
        "new_skill": "",
        "key": "",
        "area": "process",
        "priority": "medium",
        "cause": "",
    } | fields


def answer(*findings, **fields):
    lasting = {"kind": "lasting", "score": 0.9} if findings else {"kind": "none", "score": 0.05}
    return lasting | {"skill": "", "findings": list(findings)} | fields


def judging(decide):
    """A reply to the task "judge". `decide(message)` gives each message's `answer(...)`, or None to leave it out."""

    def reply(request):
        decided = ((message["id"], decide(message)) for message in listed(request, "MESSAGES"))
        return {"messages": [{"id": number, **each} for number, each in decided if each]}

    return reply


def finding_line(words):
    """A reply to the task "written" that picks the first line that holds `words`."""

    def reply(request):
        lines = [pair for file in listed(request, "FILES") for pair in file["lines"].items()]
        number = next((int(number) for number, text in lines if words in text), 0)
        return {"rules": [{"id": rule["id"], "line": number} for rule in listed(request, "RULES")]}

    return reply
