"""Takes one event of a conversation through the watches that it concerns."""

from __future__ import annotations

import os
import time

from correctionloop.live import answers, store, tampering
from correctionloop.live.answers import ASKED, BLOCKED, LET_THROUGH, REMINDED, SENT_BACK
from correctionloop.live.events import AFTER, END, PROMPT, START
from correctionloop.live.watcher import ASK, BREACHES, REMIND, Watcher, looks_back
from tracker.actions import Walker
from tracker.actions.places import Places, is_within
from tracker.predicates import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from correctionloop.live.events import Event
    from tracker.actions import Action
    from tracker.predicates import Chance

    Watch = dict[str, Any]

# How many unfinished calls, open questions and subagents a conversation's state remembers.
_REMEMBERED = 50


def start_folder(event: Event) -> str:
    """Claude Code's `cwd` follows the agent's `cd`."""
    return (event.client == "claude" and os.environ.get("CLAUDE_PROJECT_DIR")) or event.text("cwd") or "/"


def applies(watch: Watch, places: Places) -> bool:
    if (scope := watch["scope"]) is None:
        return True
    if places.repository:
        return places.repository in scope["repositories"] or places.root in scope["folders"]
    return any(is_within(places.root, folder) for folder in scope["folders"])


class Conversation:
    def __init__(self, event: Event, state: dict[str, Any], watches: list[Watch]) -> None:
        self.event, self.state = event, state
        # For the log, once the state is saved.
        self.notes: list[dict[str, Any]] = []
        root = state.setdefault("root", start_folder(event))
        self.walker = Walker(root, state.get("walker"), client=event.client, live=True)
        self.watchers: list[tuple[Watch, Watcher]] = []
        unseen, states = [], state.setdefault("watches", {})
        for watch in watches:
            if applies(watch, self.walker.places):
                is_new, own_state = watch["key"] not in states, states.setdefault(watch["key"], {})
                predicate = parse(watch["predicate"], checked=True)
                watcher = Watcher(predicate, watch["strength"], own_state, anywhere=watch["anywhere"])
                self.watchers.append((watch, watcher))
                unseen += [watcher] if is_new and looks_back(predicate) else []
        skills = state.setdefault("skills", {})
        if unseen and not (event.moment == START and event.text("source") in ("startup", "clear")):
            from correctionloop.live.catching_up import catch_up

            skills.setdefault("", catch_up(event, unseen))
        self.walker.skill = skills.get(event.agent, skills.get("", ""))

    def take(self, guarded: list[str] | None) -> dict[str, Any] | None:
        """The answer for the client, if any. `guarded` is given where the call may tamper with those paths."""
        if self.event.moment == PROMPT:
            self._hear()
        elif self.event.moment == AFTER:
            self._finish()
        elif self.event.moment != START:
            return self._decide(guarded)
        return None

    def _hear(self) -> None:
        if self.event.is_the_persons:
            self.state["turn"] = self.state.get("turn", 0) + 1
            self._happened(self.walker.payload(self.event.payload))

    def _finish(self) -> None:
        call, branch, asked = self.state.get("running", {}).pop(self._call_name(), (None, None, []))
        self.notes += [{"overrules": key} for key in asked]
        if actions := self.walker.payload(self.event.payload | {"tool_use_id": call or self._new_call()}, branch):
            self._happened(actions)
            self.state["walker"] = self.walker.state()

    def _happened(self, actions: list[Action]) -> None:
        for _, watcher in self.watchers:
            watcher.happened(actions)
        self._keep_skill()

    def _decide(self, guarded: list[str] | None) -> dict[str, Any] | None:
        event = self.event
        actions = self.walker.payload(event.payload | {"tool_use_id": self._new_call()})
        if not actions or event.payload.get("stop_hook_active"):
            return None
        found = [(watch, watcher, watcher.objection(actions, event.agent)) for watch, watcher in self.watchers]
        objections = [(watch, watcher, chance) for watch, watcher, chance in found if chance]
        is_tampering = guarded is not None and tampering.tampers(actions, self.walker, guarded)
        effect, acting = self._effect(objections, is_tampering, actions)
        keys = [self._log(watch, watcher, chance, effect) for watch, watcher, chance in acting]
        wordings = [watch["wording"] for watch, _, _ in acting] + [tampering.WORDING] * is_tampering
        if effect == ASKED and event.client not in answers.CAN_ASK:
            self._remember("questions", self._question(actions), [self.state.get("turn", 0), keys])
        elif effect in (None, LET_THROUGH, ASKED) and event.moment != END:
            self._remember("running", self._call_name(), [actions[0].call, actions[0].branch, keys * (effect == ASKED)])
            for _, watcher in self.watchers:
                watcher.started(actions)
            self._keep_skill()
        return answers.answer(event, effect, wordings) if effect and effect != LET_THROUGH else None

    def _effect(
        self, objections: list[tuple[Watch, Watcher, Chance]], is_tampering: bool, actions: list[Action]
    ) -> tuple[str | None, list[tuple[Watch, Watcher, Chance]]]:
        """What is done, and for which watches. A refusal goes before a question, which can wait for the retry."""
        if refusing := [each for each in objections if each[1].strength != ASK]:
            only_reminders = all(watcher.strength == REMIND for _, watcher, _ in refusing)
            return SENT_BACK if self.event.moment == END else REMINDED if only_reminders else BLOCKED, refusing
        if not (objections or is_tampering):
            return None, []
        from correctionloop.live.attendance import is_headless

        if is_headless(self.event):
            return BLOCKED if is_tampering else LET_THROUGH, objections
        if self.event.moment == END:
            return SENT_BACK, objections
        turn, keys = self.state.get("questions", {}).get(self._question(actions), (None, []))
        if turn is not None and self.state.get("turn", 0) == turn + 1:
            # The person has answered, and the agent takes it for a yes.
            del self.state["questions"][self._question(actions)]
            self.notes += [{"overrules": key} for key in keys]
            return None, []
        return ASKED, objections

    def _log(self, watch: Watch, watcher: Watcher, chance: Chance, effect: str | None) -> str:
        watcher.acted(chance, self.event.agent)
        self.notes.append(
            {
                "key": (key := store.new_key()),
                "watch": watch["key"],
                "at": time.time(),
                "client": self.event.client,
                "conversation": self.event.conversation,
                "folder": self.state["root"],
                "call": self.event.text("tool_use_id"),
                "effect": REMINDED if watcher.strength == REMIND and effect == BLOCKED else effect,
                "breach": chance.outcome in BREACHES,
                "circumstances": circumstances_of(chance.action),
            }
        )
        return key

    def _keep_skill(self) -> None:
        if self.walker.skill:
            self._remember("skills", self.event.agent, self.walker.skill)

    def _remember(self, kind: str, name: str, value: Any) -> None:
        kept = self.state.setdefault(kind, {})
        kept[name] = value
        if len(kept) > _REMEMBERED:
            del kept[next(each for each in kept if each not in ("", name))]

    def _call_name(self) -> str:
        """The same before and after a call. Gemini CLI gives it no id."""
        return self.event.text("tool_use_id") or store.checksum([self.event.tool, self.event.arguments])

    def _new_call(self) -> str:
        return self.event.text("tool_use_id") or store.new_key()[:8]

    @staticmethod
    def _question(actions: list[Action]) -> str:
        return store.checksum(actions[0].command)


def circumstances_of(action: Action) -> dict[str, Any]:
    """Nothing that could be a secret or a message: of a command, its plain first words and its long flags' names."""

    def is_plain(word: str) -> bool:
        return (
            len(word) <= 24 and word.isascii() and word.islower() and word.replace("-", "").replace(":", "").isalpha()
        )

    run = [action.words[0].rpartition("/")[2]] if action.words else []
    for word in action.words[1:3]:
        if word.startswith("-") or not is_plain(word):
            break
        run.append(word)
    flags = [name for word in action.words if (name := word.partition("=")[0]).startswith("--") and is_plain(name)]
    told = {"kind": action.kind, "run": " ".join(run), "flags": flags[:8], "path": action.path, "tool": action.tool}
    return {name: value for name, value in (told | {"branch": action.branch, "skill": action.skill}).items() if value}
