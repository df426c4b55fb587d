"""Record a model's requests and replay their answers, to measure a model that has no API here.

    CORRECTIONLOOP_MODEL="command:python tests/bench/replies.py FOLDER"

A request that has an answer in FOLDER/answers/NAME.json gets it. Any other is written to FOLDER/requests/NAME.txt and
fails. Answer those as FOLDER/instructions/TASK.txt says, and run again, until no request is left.
"""

import hashlib
import json
import sys
from pathlib import Path


def reply(folder, raw):
    """The answer to the request `raw`, or None once it has been recorded."""
    request = json.loads(raw)
    name = f"{request['task']}-{hashlib.sha256(raw).hexdigest()[:10]}"
    answer, waiting = folder / "answers" / f"{name}.json", folder / "requests" / f"{name}.txt"
    if answer.exists():
        waiting.unlink(missing_ok=True)
        return answer.read_bytes()
    for part in ("answers", "requests", "instructions"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    instructions = f"{request['system']}\n\nThe reply must fit this JSON schema:\n{json.dumps(request['schema'])}\n"
    (folder / "instructions" / f"{request['task']}.txt").write_text(instructions, encoding="utf-8")
    waiting.write_text(request["prompt"] + "\n", encoding="utf-8")
    return None


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    found = reply(Path(sys.argv[1]), sys.stdin.buffer.read())
    if found is None:
        sys.exit("recorded a request that has no answer yet")
    sys.stdout.buffer.write(found)
