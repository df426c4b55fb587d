"""Measures a judge on labelled data: python -m tests.bench.judges DATA [--model SPEC | --fitted FOLDER]

The shipped local weights have seen all of DATA. For honest figures on it, fit a held-out copy first:

    python -m training DATA --held-out FOLDER
    python -m tests.bench.judges DATA --fitted FOLDER
"""

import argparse
import random
import resource
import time
from itertools import groupby
from pathlib import Path

from tracker.judges.local import LocalJudge
from tracker.judges.titles import draft_finding
from tracker.judges.types import Case, Judgement, Match, Rule
from tracker.wording import weights
from training.libraries import real_routes, without_context, without_its_skill
from training.messages import TRAINING_OWNERS, read_rows, real_examples

RETYPINGS = ("No, {}.", "{} please!", "I told you: {}", "again, {}", "Remember: {}")


def share(part, whole):
    return f"{part / whole:.1%} ({part}/{whole})" if whole else "none to count"


def show(name, value):
    print(f"  {name:<44} {value}", flush=True)


def average_precision(scores, truths):
    """Tied scores count as one step, so their order cannot flatter a judge with few distinct scores."""
    total = found = seen = 0
    for _, tied in groupby(sorted(zip(scores, truths, strict=True), reverse=True), key=lambda pair: pair[0]):
        hits = [truth for _, truth in tied]
        found, seen = found + sum(hits), seen + len(hits)
        total += sum(hits) * found / seen
    return total / max(1, found)


def interval(scores, truths):
    chance = random.Random(0)
    pairs = list(zip(scores, truths, strict=True))
    draws = sorted(average_precision(*zip(*chance.choices(pairs, k=len(pairs)), strict=True)) for _ in range(400))
    return f"95% interval {draws[10]:.2f} to {draws[-11]:.2f}"


def precision_and_recall(chosen, truths):
    right = sum(pick and truth for pick, truth in zip(chosen, truths, strict=True))
    f1 = 2 * right / max(1, sum(chosen) + sum(truths))
    return f"precision {share(right, sum(chosen))}, recall {share(right, sum(truths))}, F1 {f1:.2f}"


def verdicts_of(judge, cases):
    """A message that the judge left pending counts as missed."""
    given = dict(judge.judge(cases))
    if len(given) < len(cases):
        show("left pending", share(len(cases) - len(given), len(cases)))
    for problem in judge.problems:
        show("problem", problem)
    return [given.get(index, Judgement(0.0)) for index in range(len(cases))]


def lasting(options):
    examples = [example for example in real_examples(options.data) if example.owner not in TRAINING_OWNERS]
    if options.limit and options.limit < len(examples):
        examples = [examples[i] for i in sorted(random.Random(0).sample(range(len(examples)), options.limit))]
    truths = [example.lasting for example in examples]
    show("lasting, of the test owners' messages", share(sum(truths), len(truths)))
    started = time.process_time()
    verdicts = verdicts_of(make_judge(options), [example.case for example in examples])
    seconds = time.process_time() - started
    scores = [verdict.score for verdict in verdicts]
    top = set(sorted(range(len(scores)), key=lambda index: -scores[index])[: len(scores) // 10])
    filed = [any(finding.certain for finding in verdict.findings) for verdict in verdicts]
    show("average precision", f"{average_precision(scores, truths):.3f} ({interval(scores, truths)})")
    show("top tenth", precision_and_recall([index in top for index in range(len(scores))], truths))
    show("score of 0.5 or more", precision_and_recall([score >= 0.5 for score in scores], truths))
    show("any finding", precision_and_recall([bool(verdict.findings) for verdict in verdicts], truths))
    show("filed with no review", precision_and_recall(filed, truths))
    show("one-off", precision_and_recall([v.one_off for v in verdicts], [e.label == "once" for e in examples]))
    show("mean score", f"{sum(scores) / len(scores):.3f}")
    show("unreadable", share(sum(verdict.unreadable for verdict in verdicts), len(verdicts)))
    show("CPU seconds for 3,000 messages", f"{seconds * 3000 / len(examples):.1f}")


def routing(options):
    routes = real_routes(options.data)
    _route(options, "", routes)
    if not options.model:
        _route(options, "no context: ", [without_context(routed) for routed in routes])
        _route(options, "its skill removed: ", [without_its_skill(routed) for routed in routes if routed.skill])
    last = sum((routed.case.loaded or (None,))[-1] == routed.skill for routed in routes)
    show("baseline, the skill last loaded", share(last, len(routes)))


def _route(options, label, routes):
    pairs = []
    for library in dict.fromkeys(routed.library for routed in routes):
        own = [routed for routed in routes if routed.library == library]
        verdicts = verdicts_of(make_judge(options, library), [routed.case for routed in own])
        pairs += [(routed.skill, verdict.skill) for routed, verdict in zip(own, verdicts, strict=True)]
    uncovered = [picked for right, picked in pairs if right is None]
    if len(uncovered) < len(pairs):
        show(f"{label}right skill or rightly none", share(sum(right == picked for right, picked in pairs), len(pairs)))
    show(f"{label}uncovered, forced onto a skill", share(sum(map(bool, uncovered)), len(uncovered)))


def dedupe(options):
    judge = make_judge(options)
    pairs = read_rows(options.data / "dedupe.jsonl")
    matches = [(pair["same"], _compare(judge, pair["b"], pair["a"])) for pair in pairs]
    for wanted, label in ((False, "different rules"), (True, "reworded repeats")):
        found = [match for same, match in matches if same == wanted]
        show(f"{label}: merged", share(sum(match.same is not None for match in found), len(found)))
        show(f"{label}: offered as likely", share(sum(match.likely is not None for match in found), len(found)))
        show(f"{label}: flagged as a conflict", share(sum(m.conflicts is not None for m in found), len(found)))
    if not options.model:
        _dedupe_among_many(judge, [pair for pair in pairs if pair["same"]])
    for problem in judge.problems:
        show("problem", problem)


def _dedupe_among_many(judge, repeats):
    known = [_rule(pair["a"]) for pair in repeats]
    offers = [judge.match([_rule(pair["b"])], known)[0].likely for pair in repeats]
    show("among all: the right rule offered", share(sum(o == i for i, o in enumerate(offers)), len(repeats)))
    strays = [judge.match([_rule(p["b"])], known[:i] + known[i + 1 :])[0].likely for i, p in enumerate(repeats)]
    show("among all but its own: a rule offered", share(sum(o is not None for o in strays), len(repeats)))
    retyped = [_compare(judge, form.format(pair["a"]), pair["a"]) for pair in repeats for form in RETYPINGS]
    show("retyped repeats: merged", share(sum(match.same is not None for match in retyped), len(retyped)))


def _rule(text):
    return Rule(draft_finding(Case(text)).title, text)


def _compare(judge, new, known):
    return (judge.match([_rule(new)], [_rule(known)]) or [Match()])[0]


def make_judge(options, left_out=""):
    if options.model:
        from tracker.judges.model import ModelJudge
        from tracker.llm import model_from_spec

        return ModelJudge(model_from_spec(options.model))
    held_out = options.fitted / f"without-{left_out}"
    return LocalJudge(route_all=bool(left_out), fitted=held_out if held_out.is_dir() else options.fitted)


def main():
    sections = {section.__name__: section for section in (lasting, routing, dedupe)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="holds messages.jsonl, routing.jsonl, dedupe.jsonl and skills/")
    parser.add_argument("--model", metavar="SPEC", help="measure this language model instead of the local judge")
    parser.add_argument("--fitted", type=Path, default=weights.SHIPPED, help="the local weights to measure")
    parser.add_argument("--limit", type=int, metavar="N", help="judge a seeded sample of the test messages")
    parser.add_argument("--only", choices=sections, action="append", help="run this section (repeatable)")
    options = parser.parse_args()
    for folder in (options.data, options.fitted):
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    if not options.model and options.fitted == weights.SHIPPED:
        print("These are the shipped weights: the figures are honest only on data that they were not fitted on.")
    for name in options.only or sections:
        print(name)
        sections[name](options)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
