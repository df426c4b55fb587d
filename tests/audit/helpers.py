from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from audit.models import DIMENSIONS
from audit.verification import record_result
from tests.factories import ClaudeChat, make_issue, unique_key
from tracker import issues
from tracker.models import Correction, Event, Issue

LOCAL = {"HTTP_HOST": "localhost:8000"}


def fixed(*results, **fields):
    issue = make_issue(title=unique_key(), **fields)
    issues.mark_saved(issue, actor="tester")
    for result in results:
        record_result(issue, result, level="stated", actor="tester")
    return issue


def age(days):
    then = timezone.now() - timedelta(days=days)
    Issue.objects.filter(status="closed").update(closed_at=then, last_heard_at=then, saved_at=then)
    Event.objects.update(at=then)
    Correction.objects.update(said_at=then)


def post(client, name, *arguments, extra=LOCAL, **form):
    return client.post(reverse(f"admin:{name}", args=arguments), form, follow=True, **extra)


def chat(shop, name="chat", **options):
    talk = ClaudeChat(shop.root.parent / f"{name}.jsonl", cwd=shop.root, **options).user("add lodash").skill("deps")
    talk.bash("npm install lodash", "EUNSUPPORTED", error=True).bash("npm install lodash", "EUNSUPPORTED", error=True)
    return talk.bash("pnpm add lodash").agent("Added.").user("thanks")


def reply(**changed):
    answers = {name: {"events": [2], "why": "Seen in the log.", "score": 7} for name in DIMENSIONS}
    answers |= dict.fromkeys(("plan", "outcome", "cause", "change"), "Said.")
    return answers | {name: answers[name] | fields for name, fields in changed.items()}
