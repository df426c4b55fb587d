"""Are a person's repeated rules among their top 15 cards?

python -m tests.bench.repeats DATA [--fitted FOLDER] [--only OWNER]

DATA holds histories/, messages.jsonl and repeats.jsonl. The shipped weights saw those people; for honest figures:

    python -m training DATA --held-out FOLDER --without OWNER...

A card stands for a rule if it quotes, from a message listed for that rule, the clause nearest to the rule in meaning.
The cards are printed, because only reading them shows whether a person would act on one.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tracker.lib.text import one_line
from tracker.repeats.reading import sayings
from tracker.wording import weights
from tracker.wording.embedding import embed
from training.messages import read_rows

TOP, LISTED_AT_LEAST = 15, 3
WITH_WEIGHTS = """
import pathlib, sys
from tracker.wording import weights
weights.SHIPPED = pathlib.Path(sys.argv.pop(1))
from correctionloop.cli import main
main()
"""


def cards_of(history, fitted):
    with tempfile.TemporaryDirectory() as home:
        subprocess.run([sys.executable, history.parent / "lay_out.py", history, home], check=True, capture_output=True)
        passed_on = ("PATH", "HF_", "SSL_", "CORRECTIONLOOP_MODEL")
        environment = {name: value for name, value in os.environ.items() if name.startswith(passed_on)}
        environment.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
        environment |= {"HOME": home, "CORRECTIONLOOP_HOME": f"{home}/data", "CORRECTIONLOOP_ENV_FILES": ""}
        for command in ("capture", "repeats"):
            arguments = [sys.executable, "-c", WITH_WEIGHTS, fitted, command, "--json"]
            output = subprocess.run(arguments, env=environment, check=True, capture_output=True).stdout
    return json.loads(output)["repeats"][:TOP]


def clauses_of(text):
    return [saying.part for saying in sayings(text, 0.5)]


def nearest_clauses(rule, texts):
    said = (parts for number in rule["messages"] if (parts := clauses_of(texts[number])))
    return {one_line(parts[int((embed(parts) @ embed([rule["rule"]])[0]).argmax())]) for parts in said}


def score(cards, rules, texts):
    """Prints the cards. Returns the rules found, those on two cards, and the cards that stand for two."""
    wanted = {rule["rule"]: nearest_clauses(rule, texts) for rule in rules}
    stands_for = [[rule for rule, said in wanted.items() if said & set(map(one_line, c["quotes"]))] for c in cards]
    for card, its_rules in zip(cards, stands_for, strict=True):
        print(f"{card['conversations']:>5}x {card['kind']:<8}{card['title'][:90]}", *(f"<{r[:40]}>" for r in its_rules))
    times = {rule: sum(rule in each for each in stands_for) for rule in wanted}
    print(*(f"  missed: {rule}\n" for rule in wanted if not times[rule]), sep="", end="")
    return sum(map(bool, times.values())), sum(n > 1 for n in times.values()), sum(len(r) > 1 for r in stands_for)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fitted", type=Path, default=weights.SHIPPED, help="the local weights to measure")
    parser.add_argument("--only", metavar="OWNER", default="", help="this person's history alone")
    options = parser.parse_args()
    texts = {row["id"]: row["text"] for row in read_rows(options.data / "messages.jsonl")}
    listed = [rule for rule in read_rows(options.data / "repeats.jsonl") if len(rule["messages"]) >= LISTED_AT_LEAST]
    for history in sorted((options.data / "histories").glob(f"{options.only}*+*")):
        print(history.name)
        rules = [rule for rule in listed if rule["repo"] == history.name.replace("+", "/")]
        found, split, mixed = score(cards_of(history, options.fitted), rules, texts)
        print(f"  {found} of {len(rules)} rules found, {split} on two cards; {mixed} cards stand for two", flush=True)


if __name__ == "__main__":
    main()
