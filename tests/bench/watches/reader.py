"""How often two readings of the same conversations agree on `judge` predicates.

python -m tests.bench.watches.reader DATA MODEL SECOND_MODEL [--conversations 100] [--home DIR]
"""

from collections import Counter
from pathlib import Path

import yaml

from tests.bench.watches import histories

RULES = yaml.safe_load(Path(__file__).with_name("read_rules.yaml").read_text(encoding="utf-8"))


def readings(logs, rules, spec):
    """The verdict on each pair of rule and conversation."""
    from tracker.llm import model_from_spec
    from tracker.watches import marking, reading

    gauges = [marking.gauge_for(issue, predicate) for issue, predicate in rules]
    if failure := reading.read([(log, gauges) for log in logs], model_from_spec(spec)):
        raise SystemExit(str(failure))
    return {(gauge.issue.title, key): found["verdict"] for gauge in gauges for key, found in gauge.readings.items()}


def main():
    parser = histories.arguments(__doc__)
    parser.add_argument("models", nargs=2, metavar="MODEL")
    parser.add_argument("--conversations", type=int, default=100)
    options = parser.parse_args()
    first, second = {}, {}
    with histories.installation(options.home) as home:
        from tracker import watches
        from tracker.watches.log import logs_of

        histories.capture_all(options.data, home)
        for number, (history, stated) in enumerate(RULES.items()):
            with histories.rolled_back():
                rules = [
                    (histories.file_issue(history, title), {"when": when, "broken_if": {"judge": [sentence]}})
                    for title, when, sentence in map(dict.values, stated)
                ]
                tallies = watches.preview([predicate for _, predicate in rules], watches.scope_of(rules[0][0]))
                unread = {mark.conversation for tally in tallies for mark in tally.marks if mark.unread}
                share = (options.conversations + number) // len(RULES)
                logs = list(logs_of(sorted(unread, key=lambda conversation: conversation.native_id)[:share]))
                for found, spec in zip((first, second), options.models, strict=True):
                    found |= readings(logs, rules, spec)
    pairs = Counter((first[key], second[key]) for key in first)
    decided = {pair: count for pair, count in pairs.items() if set(pair) <= {"kept", "broken"}}
    print(f"{len({key for _, key in first})} conversations, {len(first)} pairs of conversation and rule")
    for label, counts in (("the same verdict", pairs), ("where both said kept or broken", decided)):
        print(f"{label}: {sum(n for (a, b), n in counts.items() if a == b)} of {sum(counts.values())}")
    for (one, other), count in pairs.most_common():
        print(f"  {count:4}  {one} / {other}")


if __name__ == "__main__":
    main()
