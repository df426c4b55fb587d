"""Labelled messages: the real ones in a data folder, and those written for this project."""

import json
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tracker.judges.types import Case
from tracker.wording.tokens import stems

EXAMPLES = Path(__file__).parent / "examples"
LABELS = ("none", "once", "lasting")
TRAINING_OWNERS = frozenset({"entireio", "specstoryai", "armelhbobdad"})
WRITTEN = "(written)"
_PROTESTS = ("no, ", "no, ", "No. ", "nope, ", "wrong, ", "actually, ", "wait, ", "that's wrong, ")


@dataclass(frozen=True)
class Example:
    case: Case
    label: str
    owner: str = WRITTEN
    # For a lasting correction: a habit for any work; lasting to any careful reader; the rule in one sentence.
    general: bool = False
    sure: bool = True
    rule: str = ""

    @property
    def lasting(self) -> bool:
        return self.label == "lasting"


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def real_examples(data: Path) -> list[Example]:
    return [
        Example(
            Case(
                text=row["text"],
                kind=row["kind"],
                prev_user=row["prev_user"] or "",
                prev_assistant=row["prev_assistant"] or "",
                prev_tools=tuple(row["prev_tools"]),
                loaded=tuple(row["active_skills"]),
                interrupted=row["interrupted"],
                rejected_tool=row["rejected_tool"],
            ),
            label=row["label"],
            owner=row["repo"].split("/")[0],
            general=row.get("scope") == "general",
            sure=row.get("sure", True),
            rule=row.get("rule", ""),
        )
        for row in read_rows(data / "messages.jsonl")
    ]


def example_lines(name: str) -> list[str]:
    lines = (EXAMPLES / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("# ")]


def written_examples(folder: str = "english") -> list[Example]:
    """One file a label, one message a line. `general.txt` holds the lasting habits for any work."""
    return [
        Example(Case(text), label="lasting" if name == "general" else name, general=name == "general")
        for name in (*LABELS, "general")
        if (EXAMPLES / folder / f"{name}.txt").exists()
        for text in example_lines(f"{folder}/{name}.txt")
    ]


def without_refrains(examples: Sequence[Example]) -> list[Example]:
    """At most three of the messages that hold a person's stock phrase, which would otherwise be all that is learnt."""
    heard: Counter[tuple[str, ...]] = Counter()
    kept = []
    for example in examples:
        found = stems(example.case.text)
        phrases = {(example.owner, example.label, *found[start : start + 4]) for start in range(len(found) - 3)}
        if sum(heard[phrase] >= 3 for phrase in phrases) < 2:
            kept.append(example)
        heard.update(phrases)
    return kept


def spliced(examples: Sequence[Example], count: int, seed: int = 0) -> list[Example]:
    """Written messages joined to real ones that correct nothing: a rule counts wherever it stands."""
    chance = random.Random(seed)
    plain = [e.case.text for e in examples if e.owner != WRITTEN and e.label == "none" and 20 < len(e.case.text) < 130]
    written = [example for example in examples if example.owner == WRITTEN]
    result = []
    for example in chance.sample(written, min(count, len(written))):
        first, second = chance.sample([example.case.text, chance.choice(plain)], 2)
        joint = " " if first.endswith((".", "?", "!")) else ". "
        result.append(replace(example, case=Case(first + joint + second)))
    return result


def curriculum(real: Sequence[Example], splices: int) -> list[Example]:
    """What a model learns from: these real messages, the written ones, and the two spliced."""
    examples = without_refrains(real) + written_examples()
    return examples + spliced(examples, splices)


def contrasts() -> list[Example]:
    """Rules and one-off edits that open alike. In the real messages `no,` is nearly always a one-off."""
    chance = random.Random(0)
    pushback = [e for e in written_examples() if e.label != "none" and not e.case.text.lower().startswith("no")]
    protests = [replace(e, case=Case(chance.choice(_PROTESTS) + e.case.text)) for e in chance.sample(pushback, 300)]
    return written_examples("contrasts") + protests
