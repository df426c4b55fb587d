"""What the agent is told, in each client's form. It is the approved wording in a fixed frame, and nothing else."""

from __future__ import annotations

from correctionloop.live.events import END, SIGNATURE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from correctionloop.live.events import Event

BLOCKED, ASKED, REMINDED, SENT_BACK, LET_THROUGH = "blocked", "asked", "reminded", "sent_back", "let_through"
# Codex ignores a hook's "ask", and a headless Gemini CLI waits for its answer for ever.
CAN_ASK = ("claude",)
_FRAMES = {
    BLOCKED: "This call was not run, because it breaks the person's rule. Follow the rule, and do not work around it.",
    REMINDED: "This call was held once so that you have the rule in mind. If it keeps the rule, make it again.",
    SENT_BACK: "See that you have kept this rule of the person's before you finish.",
    ASKED: "This call was not run. Follow the rule, or ask the person and end your turn; on their yes, make it again.",
}
_QUESTION = "This call goes against that."


def reason(effect: str, wordings: list[str], client: str) -> str:
    frame = _QUESTION if effect == ASKED and client in CAN_ASK else _FRAMES[effect]
    return "\n".join([f"{SIGNATURE} {wordings[0]}", *dict.fromkeys(wordings[1:]), frame])


def answer(event: Event, effect: str, wordings: list[str]) -> dict[str, Any]:
    text = reason(effect, wordings, event.client)
    if event.moment == END:
        return {"decision": "block", "reason": text}
    if event.client == "gemini":
        return {"decision": "deny", "reason": text}
    decision = "ask" if effect == ASKED and event.client in CAN_ASK else "deny"
    said = {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": text}
    return {"hookSpecificOutput": said}
