"""The morning's surface as Markdown with links, and its delivery to where the user asked."""

import re
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.admin.utils import quote
from django.utils import timezone

from correctionloop import home
from tracker.agents.brief import live_groups, waiting_issues
from tracker.agents.links import link
from tracker.agents.webhooks import post
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, counted, one_line
from tracker.models import Repeat
from tracker.repeats import cards
from tracker.surface import Surface

LISTED = 10
TOP_REPEATS = 5
# Also breaks what a reader would turn into a link or a mention by itself.
_MARKUP = re.compile(r"[\\`*\[\]|~#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|(?<!\w)@")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def markdown(report: Surface) -> str:
    sections = [
        _section("What keeps coming up", _repeats(), cards.top().count()),
        _section("Ready for a rewrite", _candidates(report), len(report.candidates)),
        *_issue_sections(),
        _section("Live watches", _live_watches(), 0),
        _section("Rules with no home", _homeless(report), len(report.homeless)),
        _section("Waiting for you", _waiting(report), 0),
    ]
    last = f"{timezone.localtime(report.last_capture):%Y-%m-%d %H:%M}" if report.last_capture else "never"
    return "\n\n".join(
        [
            f"# Correction Loop, {timezone.localdate()}",
            *(f"**Warning:** {warning}" for warning in report.warnings),
            *([section for section in sections if section] or ["Nothing to work."]),
            f"Last capture: {last}. [Open the dashboard]({link('index')})",
        ]
    )


def _section(title: str, items: Sequence[str], total: int) -> str:
    more = [f"and {total - len(items):,} more"] if total > len(items) else []
    return "\n".join([f"## {title}\n", *(f"- {item}" for item in (*items, *more))]) if items else ""


def _repeats() -> list[str]:
    return [
        f"[{_plain(card.title)}]({_page_of(card)}): a {_plain(card.kind)}, in {card.conversations} conversations"
        for card in cards.top()[:TOP_REPEATS]
    ]


def _page_of(card: Repeat) -> str:
    return link("tracker_issue_change", card.issue_id) if card.state == Repeat.State.FILED else link("repeat", card.pk)


def _live_watches() -> list[str]:
    waits, broken = live_groups()
    items = [*(f"Waits for you: {item}" for item in waits.items), *broken.items]
    return [f"[{_plain(item.replace('`', ''))}]({link('live')})" for item in items]


def _candidates(report: Surface) -> list[str]:
    return [
        f"[{_plain(each.skill)}]({link('tracker_skill_change', quote(each.skill))}): "
        f"{counted(each.open_issues, 'open issue')} ({', '.join(each.reasons)})"
        for each in report.candidates[:LISTED]
    ]


def _issue_sections() -> list[str]:
    sections = []
    for title, issues in waiting_issues().items():
        items = [
            f"[#{number}]({link('tracker_issue_change', number)}) {_plain(text)} ({_plain(skill)})"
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
    return [f"[{counted(count, 'correction')} {what}]({link(page)})" for count, what, page in piles if count]


def _plain(text: str) -> str:
    """Rows may come from outside SQL, so they are redacted here too."""
    return _MARKUP.sub(r"\\\g<0>", clip(one_line(redact(text)), 120)).translate(_ENTITIES)


def send(report: Surface) -> list[str]:
    """Where it went. One destination's failure does not keep it from the other."""
    senders: dict[str, Callable[[str, str, str], str]] = {"briefing_email": _mail, "briefing_webhook": post}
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
