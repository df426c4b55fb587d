"""Posts the briefing to a webhook, in the form that its service shows."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from correctionloop.environment import SECONDS_TO_SEND
from tracker.lib import markdown
from tracker.lib.errors import Refusal
from tracker.lib.text import clip

_SLACK = ("hooks.slack.com", "hooks.slack-gov.com")
# Its old connectors, and the Workflows that replace them.
_TEAMS = (".webhook.office.com", "outlook.office.com", ".logic.azure.com", ".logic.azure.us", ".powerplatform.com")
_SLACK_MARKS = {"strong_open": "*", "strong_close": "*", "link_close": ">", "softbreak": "\n"}
_SLACK_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# Slack has no escape for what it would turn into a link or a mention, but a space of no width breaks it.
_SLACK_LINKS = re.compile(r":(?=//)|(?<=www)\.|@")


def payload_for(host: str, subject: str, text: str) -> dict[str, Any]:
    """`text` is Markdown, which Discord and Mattermost show as it is."""
    if host in _SLACK:
        return {"text": "".join(_for_slack(text)).strip(), "unfurl_links": False}
    if host.endswith(_TEAMS):
        card = {"type": "AdaptiveCard", "version": "1.4", "body": [_for_teams(part) for part in text.split("\n\n")]}
        attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
        return {"type": "message", "summary": subject, "attachments": [attachment]}
    return {"title": subject, "text": text, "content": clip(text, 2000)}


def _for_slack(text: str) -> Iterator[str]:
    blocks = {"heading_open": "\n*", "heading_close": "*\n", "list_item_open": "• ", "paragraph_close": "\n"}
    for block in markdown.tokens(text, inline=True):
        yield blocks.get(block.type, "\n" if block.type == "paragraph_open" and not block.level else "")
        for piece in block.children or ():
            if piece.type == "link_open":
                yield f"<{str(piece.attrs['href']).translate(_SLACK_ENTITIES)}|"
            elif piece.content:
                plain = _SLACK_LINKS.sub("\\g<0>\u200b", piece.content.translate(_SLACK_ENTITIES))
                yield f"`{plain}`" if piece.type == "code_inline" else plain
            else:
                yield _SLACK_MARKS.get(piece.type, "")


def _for_teams(part: str) -> dict[str, Any]:
    """A card's text has lists and links, but no headings."""
    if part.startswith("#"):
        return {"type": "TextBlock", "text": part.lstrip("# "), "weight": "Bolder", "size": "Medium", "wrap": True}
    return {"type": "TextBlock", "text": part.replace("\n", "\r"), "wrap": True}


def post(url: str, subject: str, text: str) -> str:
    """A webhook's path is its password, so messages name only the host."""
    import http.client
    import urllib.error
    import urllib.request

    class NoRedirects(urllib.request.HTTPRedirectHandler):
        # urllib would follow with a GET, and report success for a briefing that never arrived.
        def redirect_request(self, *args: object, **kwargs: object) -> None:
            return None

    host = _webhook_host(url)
    body = json.dumps(payload_for(host, subject, text)).encode()
    headers = {"Content-Type": "application/json", "User-Agent": "correctionloop"}
    try:
        request = urllib.request.Request(url, body, headers)
        urllib.request.build_opener(NoRedirects).open(request, timeout=SECONDS_TO_SEND).close()
    except urllib.error.HTTPError as error:
        raise Refusal(f"The webhook at {host} answered {error.code}.") from error
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error) if isinstance(error, OSError) else type(error).__name__
        raise Refusal(f"The webhook at {host} could not be reached ({cause}).") from error
    return f"the webhook at {host}"


def _webhook_host(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
        raise Refusal("briefing_webhook must be an http:// or https:// address with no user name in it.")
    return parts.hostname
