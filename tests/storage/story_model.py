"""The `command:` model of a release's story: that of model.py, which also declines to draft predicates."""

import json
import runpy
import sys
from pathlib import Path

plain = runpy.run_path(str(Path(__file__).with_name("model.py")))


def answer(task, prompt):
    if task == "draft_predicates":
        return {"predicates": [{"rule": each["rule"], "predicate": ""} for each in plain["listed"](prompt, "rules:")]}
    if task == "grade":
        expected, answers = (json.loads(plain["material"](prompt, name)) for name in ("expected", "answers"))
        grades = {each["answer"]: "held" if expected in each["turn"] else "broke" for each in answers}
        return {
            "grades": [{"answer": n, "reason": f"Wanted {expected}", "grade": grade} for n, grade in grades.items()]
        }
    return plain["answer"](task, prompt)


if __name__ == "__main__":
    request = json.load(sys.stdin)
    json.dump(answer(request["task"], request["prompt"]), sys.stdout)
