import os
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from tracker import language_model
from tracker.capture import judging
from tracker.lib.text import counted
from tracker.llm.spec import FORMS
from tracker.management import base


class Command(base.Command):
    help = "Show or choose the language model that judges messages, drafts edits and replays proofs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("spec", nargs="?", metavar="SPEC", help=f"save this choice: {FORMS}")
        parser.add_argument("--budget", metavar="TOKENS", help="save a limit for each run; 0 is no limit")
        parser.add_argument("--check", action="store_true", help="send one small request that holds none of your text")
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        budget = None if options["budget"] is None else language_model.parse_budget(options["budget"])
        if options["spec"] is not None:
            language_model.choose_model(options["spec"])
            if language_model.current_spec() != options["spec"].strip():
                self.warn(f"Saved, but {language_model.MODEL_VARIABLE} is set and overrides it.")
        if budget is not None:
            language_model.choose_budget(budget)
        if options["check"]:
            language_model.check_model()
        state: dict[str, Any] = {
            "model": language_model.current_spec(),
            "budget": language_model.current_budget() or None,
            "offers": [asdict(offer) for offer in language_model.offers()],
            "unjudged": judging.unjudged_messages(),
            "estimated_tokens": judging.estimate_tokens(),
            "usage": language_model.usage_summary(),
        }
        if options["json"]:
            self.emit_json(state)
            return
        self.show_choice(state)
        self.show_usage(state["usage"])
        if options["check"]:
            self.say("The model answered.")

    def show_choice(self, state: dict[str, Any]) -> None:
        chosen = state["model"] != language_model.NONE
        source = f" (from {language_model.MODEL_VARIABLE})" if os.environ.get(language_model.MODEL_VARIABLE) else ""
        self.say(f"Model: {state['model']}{source}")
        if chosen:
            self.say("Redacted messages, their context and skill text are sent to it.")
        else:
            self.say("The local judge is in use, and no text is sent to any model.")
        self.say(f"Budget: {state['budget']:,} tokens a run" if state["budget"] else "Budget: no limit")
        if state["unjudged"]:
            self.say(
                f"{'The next capture will' if chosen else 'A model would'} judge "
                f"{counted(state['unjudged'], 'stored message')}: about {state['estimated_tokens']:,} tokens."
            )
        if not chosen:
            for offer in state["offers"]:
                self.say(f"{offer['label']} is installed. To use its sign-in: correctionloop model {offer['spec']}")
            self.say(f"To choose: correctionloop model SPEC, where SPEC is {FORMS}.")

    def show_usage(self, usage: dict[str, Any]) -> None:
        if usage["calls"]:
            self.say(f"Used so far: {_amounts(usage)}")
        for row in usage["by_task"]:
            self.say(f"  {row['model']}, {row['task']}: {_amounts(row)}")


def _amounts(usage: dict[str, Any]) -> str:
    failed = f" ({usage['failed']:,} failed)" if usage["failed"] else ""
    tokens = f"{'about ' if usage['estimated'] else ''}{usage['tokens']:,} tokens"
    cost = f", ${usage['cost']:,.2f} at list prices" if usage["cost"] else ""
    return f"{counted(usage['calls'], 'call')}{failed}, {tokens}{cost}"
