"""The morning's surface as Markdown with links, and its delivery to where the user asked."""

import json
import re
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.admin.utils import quote
from django.urls import reverse
from django.utils import timezone

from correctionloop import home
from correctionloop.environment import SECONDS_TO_SEND
from tracker.agents.brief import waiting_issues
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, counted, one_line
from tracker.surface import Surface

DEFAULT_SITE = "http://127.0.0.1:8765"
LISTED = 10
# Also breaks what a reader would turn into a link or a mention by itself.
_MARKUP = re.compile(r"[\\`*\[\]|~#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|(?<!\w)@")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def markdown(report: Surface) -> str:
    sections = [
        _section("Ready for a rewrite", _candidates(report), len(report.candidates)),
        *_issue_sections(),
        _section("Rules with no home", _homeless(report), len(report.homeless)),
        _section("Waiting for you", _waiting(report), 0),
    ]
    last = f"{timezone.localtime(report.last_capture):%Y-%m-%d %H:%M}" if report.last_capture else "never"
    return "\n\n".join(
        [
            f"# Correction Loop, {timezone.localdate()}",
            *(f"**Warning:** {warning}" for warning in report.warnings),
            *([section for section in sections if section] or ["Nothing to work."]),
            f"Last capture: {last}. [Open the dashboard]({_link('index')})",
        ]
    )


def _section(title: str, items: Sequence[str], total: int) -> str:
    more = [f"and {total - len(items):,} more"] if total > len(items) else []
    return "\n".join([f"## {title}\n", *(f"- {item}" for item in (*items, *more))]) if items else ""


def _candidates(report: Surface) -> list[str]:
    return [
        f"[{_plain(each.skill)}]({_link('tracker_skill_change', quote(each.skill))}): "
        f"{counted(each.open_issues, 'open issue')} ({', '.join(each.reasons)})"
        for each in report.candidates[:LISTED]
    ]


def _issue_sections() -> list[str]:
    sections = []
    for title, issues in waiting_issues().items():
        items = [
            f"[#{number}]({_link('tracker_issue_change', number)}) {_plain(text)} ({_plain(skill)})"
            for number, text, skill in issues.values_list("pk", "title", "skill")[:LISTED]
        ]
        sections.append(_section(title, items, issues.count()))
    return sections


def _homeless(report: Surface) -> list[str]:
    return [
        f"Heard in {rule.count} conversations: {_plain(rule.title)} (for {_plain(rule.memory_file)})"
        for rule in report.homeless[:LISTED]
    ]


def _waiting(report: Surface) -> list[str]:
    piles = ((report.review, "for review", "review"), (report.needs_skill, "for a new skill", "needs_skill"))
    return [f"[{counted(count, 'correction')} {what}]({_link(page)})" for count, what, page in piles if count]


def _link(page: str, *arguments: object) -> str:
    path = reverse(f"admin:{page}", args=arguments).replace("(", "%28").replace(")", "%29")
    return str(home.saved("site_url") or settings.PUBLIC_URL or DEFAULT_SITE).rstrip("/") + path


def _plain(text: str) -> str:
    """Rows may come from outside SQL, so they are redacted here too."""
    return _MARKUP.sub(r"\\\g<0>", clip(one_line(redact(text)), 120)).translate(_ENTITIES)


def send(report: Surface) -> list[str]:
    """Where it went. One destination's failure does not keep it from the other."""
    senders: dict[str, Callable[[str, str, str], str]] = {"briefing_email": _mail, "briefing_webhook": _post}
    chosen = [(sender, str(address)) for name, sender in senders.items() if (address := home.saved(name))]
    if not chosen:
        raise Refusal(
            "There is nowhere to send it. Run `correctionloop config set` for briefing_email or briefing_webhook."
        )
    subject = f"Correction Loop: {counted(len(report.candidates), 'skill')} ready for a rewrite"
    subject += ", and capture needs a look" if report.warnings else ""
    text, sent, failures = markdown(report), [], []
    for sender, address in chosen:
        try:
            sent.append(sender(address, subject, text))
        except Refusal as failure:
            failures.append(str(failure))
    if failures:
        raise Refusal(" ".join([*failures, *(f"It did go to {place}." for place in sent)]))
    return sent


def _mail(addresses: str, subject: str, text: str) -> str:
    from django.core.mail import EmailMultiAlternatives
    from markdown_it import MarkdownIt

    recipients = [address.strip() for address in re.split("[,;]", addresses) if address.strip()]
    try:
        message = EmailMultiAlternatives(subject, text, to=recipients)
        message.attach_alternative(MarkdownIt("js-default").render(text), "text/html")
        message.send()
    except (OSError, ValueError) as error:
        server = urlsplit(settings.EMAIL_URL).netloc.rpartition("@")[2]
        raise Refusal(f"The e-mail could not be sent through {server} ({error}). Check EMAIL_URL.") from error
    return ", ".join(recipients)


def _post(url: str, subject: str, text: str) -> str:
    """A webhook's path is its password, so messages name only the host."""
    import http.client
    import urllib.error
    import urllib.request

    class NoRedirects(urllib.request.HTTPRedirectHandler):
        # urllib would follow with a GET, and report success for a briefing that never arrived.
        def redirect_request(self, *args: object, **kwargs: object) -> None:
            return None

    host = _webhook_host(url)
    body = json.dumps({"title": subject, "text": text, "content": clip(text, 2000)}).encode()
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
