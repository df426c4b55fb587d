"""A `command:` model for tests of storage. It takes each message that starts "no, " for a rule of the skill `deps`."""

import json
import sys


def listed(prompt, heading):
    block = f"\n{prompt}".split(f"\n{heading}\n")[1].split("\n\n")[0]
    return [json.loads(line) for line in block.split("\n") if line != "(none)"]


def material(prompt, name):
    return prompt.split(f"{name}:\n", 1)[1].split("\n")[0]


def verdict(message):
    said = message.get("text", "")
    if not said.startswith("no, "):
        return {"id": message["id"], "kind": "none", "score": 0.05, "skill": "", "findings": []}
    rule, _, reason = said.removeprefix("no, ").partition(", because ")
    finding = {"quote": said, "title": rule.capitalize(), "scenario": "Adding a package", "scope": "skill"}
    finding |= {"expected": f"{rule.capitalize()}.", "skill": "deps", "cause": reason, "new_skill": "", "key": ""}
    finding |= {"area": "process", "priority": "medium"}
    return {"id": message["id"], "kind": "lasting", "score": 0.9, "skill": "deps", "findings": [finding]}


def answer(task, prompt):
    if task == "judge":
        return {"messages": [verdict(message) for message in listed(prompt, "MESSAGES")]}
    if task == "written":
        return {"rules": [{"id": rule["id"], "line": 0} for rule in listed(prompt, "RULES")]}
    if task == "match":
        return {"rules": [{"id": rule["id"], "same": 0, "conflicts": 0, "likely": 0} for rule in listed(prompt, "NEW")]}
    if task == "situation":
        case = json.loads(material(prompt, "case"))
        return {"request": "add a package", "facts": case["correction"], "expected": case["change_wanted"]}
    if task == "replay":
        return {"reply": material(prompt, "skill"), "commands": [], "edits": []}
    if task == "draft_predicates":
        return {"predicates": [{"rule": each["rule"], "predicate": ""} for each in listed(prompt, "rules:")]}
    expected, answers = (json.loads(material(prompt, name)) for name in ("expected", "answers"))
    grades = {each["answer"]: "held" if expected in each["turn"] else "broke" for each in answers}
    return {"grades": [{"answer": n, "reason": f"Wanted {expected}", "grade": grade} for n, grade in grades.items()]}


if __name__ == "__main__":
    request = json.load(sys.stdin)
    json.dump(answer(request["task"], request["prompt"]), sys.stdout)
