"""For a watch that meets a conversation under way: one reading of the transcript so far. It is never read again."""

from pathlib import Path

from correctionloop.live.events import START, Event
from correctionloop.live.watcher import Watcher, calls_in

# A longer one would keep the agent waiting. What it holds then stays unknown, and so blocks nothing.
LARGEST_TRANSCRIPT = 5_000_000


def catch_up(event: Event, watchers: list[Watcher]) -> str:
    """Returns the skill that was loaded last."""
    path = Path(event.text("transcript_path"))
    size = path.stat().st_size if path.is_file() else 0
    if 0 < size <= LARGEST_TRANSCRIPT and (skill := _read(path, event, watchers)) is not None:
        return skill
    # With no transcript yet, the conversation has just begun, unless the client says that it goes on from another.
    for watcher in watchers if size or event.moment == START else ():
        watcher.missed_the_start()
    return ""


def _read(path: Path, event: Event, watchers: list[Watcher]) -> str | None:
    from tracker import transcripts
    from tracker.actions import Action
    from tracker.actions.history import actions_in
    from tracker.actions.tools import common_name

    try:
        reading = transcripts.read(path, include_headless=True)
    except transcripts.UnreadableTranscript:
        return None
    if reading.skip_reason or reading.bad_lines > 1 or len(reading.transcripts) != 1:
        return None
    transcript = reading.transcripts[0]
    done, walked = actions_in(transcript)
    said = [Action("said", text=message.text, line=message.line) for message in transcript.messages]
    earlier = [each for each in done if each.call != event.text("tool_use_id") and each.kind != "end"]
    for watcher in watchers:
        if any(common_name(action.tool) == "Agent" for action in earlier):
            # What a subagent did is in another file.
            watcher.missed_the_start()
        for call in calls_in(sorted(said + earlier, key=lambda action: action.line)):
            watcher.happened(call)
    return str(walked["skill"])
