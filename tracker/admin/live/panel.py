"""The ladder on an issue's page: what a live watch would do, its GO, and how one that is on is doing."""

from dataclasses import replace
from typing import Any

from django.conf import settings
from django.db.models import Count
from django.http import HttpRequest

from correctionloop.live.conversation import circumstances_of
from tracker import predicates
from tracker.admin import extensions
from tracker.agents.install.clients import CLIENTS
from tracker.agents.live import approved, health, ladder, narrowing, reporting, switching, waiting, wiring
from tracker.agents.live.preview import previews
from tracker.agents.live.terms import Terms, terms_of
from tracker.models import Firing, Issue, LiveWatch

CALLS_SHOWN = 40
Strength = LiveWatch.Strength


def only_offers(terms: Terms) -> bool:
    """A team's server runs nobody's agent, so a choice made there is an offer to each person."""
    return bool(settings.PUBLIC_URL) or not terms.is_known_here


def narrower_terms(terms: Terms, watch: dict[str, Any]) -> tuple[Terms, narrowing.Narrower] | None:
    if not narrowing.is_overruled_often(watch["key"]):
        return None
    live = replace(terms, predicate=watch["predicate"], wording=watch["wording"], origin="person", note="")
    breaches = [circumstances_of(call.action) for call in previews(live)[Strength.BLOCK].calls]
    found = narrowing.narrower(live.predicate, watch["key"], breaches)
    return (replace(live, predicate=found.predicate), found) if found else None


def _context(request: HttpRequest, issue: Issue) -> dict[str, Any] | None:
    now = approved.read()
    watch, terms = now.for_issue(issue.pk), None if issue.closed_with_no_fix else terms_of(issue)
    if not (watch or terms):
        return None
    context: dict[str, Any] = {"waits": waiting.for_issue(issue, now), "paused": switching.paused(issue)}
    context |= _running(issue, watch, now) if watch else {}
    if terms is None:
        return context
    if watch and (narrower := narrower_terms(terms, watch)):
        context |= {"narrower": narrower[0], "narrowing": narrower[1]}
        context["narrower_preview"] = previews(narrower[0])[watch["strength"]]
    return context | _choices(terms, watch)


def _running(issue: Issue, watch: dict[str, Any], now: approved.Approved) -> dict[str, Any]:
    predicate = predicates.parse(watch["predicate"], checked=True)
    firings = Firing.objects.filter(watch__issue=issue)
    counts = firings.values_list("effect").annotate(Count("pk")).order_by("effect")
    clients = [CLIENTS[name] for name in dict.fromkeys(now.clients.values())]
    return {
        "live": watch,
        "does": reporting.what_it_does(predicate, watch["strength"]),
        "live_sentence": predicates.sentence(predicate),
        "live_differences": reporting.differences(predicate, watch["strength"], clients),
        "clients": clients,
        "troubles": health.troubles(now),
        "counts": [(Firing.Effect(effect).label.lower(), count) for effect, count in counts],
        "overruled": firings.filter(overruled=True).count(),
        "firings": firings.select_related("conversation").order_by("-at")[:CALLS_SHOWN],
    }


def _choices(terms: Terms, watch: dict[str, Any] | None) -> dict[str, Any]:
    predicate, advice, tried = terms.parsed, ladder.recommend(terms), previews(terms)
    offers, clients = only_offers(terms), wiring.present_clients()
    chosen = switching.with_chosen_wording(terms)
    choices = [
        {
            "strength": strength,
            "does": reporting.what_it_does(predicate, strength),
            "differences": reporting.differences(predicate, strength, CLIENTS.values() if offers else clients),
            "preview": tried[strength],
            "calls": tried[strength].calls[:CALLS_SHOWN],
            "more": max(len(tried[strength].calls) - CALLS_SHOWN, 0),
        }
        for strength in ([Strength.REMIND.value] if predicate.judge else Strength.values)
    ]
    return {
        "terms": terms,
        "wording": chosen.wording,
        "advice": advice,
        "rungs": ladder.RUNGS,
        "choices": choices,
        "offers": offers,
        "offered": terms.issue.live_watches.filter(machine=LiveWatch.OFFERED, ended_at=None).last(),
        "elsewhere": terms.issue.live_watches.on().count() - bool(watch),
        "has_changed": bool(watch) and terms.seal != (watch or {})["basis"],
        "moves_up": advice.is_live and advice.rung != (watch or {}).get("strength"),
    }


extensions.add_panel("issue", "live/panel.html", _context, slot="watch", permission="tracker.view_issue")
