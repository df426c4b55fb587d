"""Entries as learnings, each once."""

from audit.ledgers.entries import Entry
from audit.ledgers.likeness import Look, edits
from audit.ledgers.marks import mark
from audit.models import Learning
from tracker.lib.text import fingerprint
from tracker.models import Project

NEW, UPDATED, KNOWN = "new", "updated", "known"


class Corpus:
    """One project's learnings, for the length of one import."""

    def __init__(self, project: Project, incoming: set[str]) -> None:
        self.project = project
        stored = list(project.learnings.order_by("pk"))
        self._by_digest = {learning.digest: learning for learning in stored}
        self._by_name = {_name(learning): learning for learning in stored}
        # Those whose text is in no file any more are the ones that may have been edited.
        self._gone = gone = [learning for learning in stored if learning.digest not in incoming]
        self._edited = {(learning.source, *_handle(learning)): learning for learning in gone}
        self._alike: dict[str, Learning] = {}
        self._reworded: dict[tuple[str, int | None], Learning] = {
            (each.source, each.issue_id): each for each in gone if each.issue_id
        }

    def find_edits(self, source: str, entries: list[Entry]) -> None:
        """Call before `keep`, with those of one file's entries that have neither an id nor an issue."""
        fresh = {
            each.digest: Look(each.title, mark(each.body), each.date)
            for each in entries
            if each.digest not in self._by_digest and (source, each.title, each.date) not in self._edited
        }
        kept = {(each.title, each.date) for each in entries}
        gone = {
            each: Look(each.title, mark(each.body), each.date)
            for each in (self._gone if fresh else ())
            if each.source == source and not (each.external_id or each.issue_id or _handle(each) in kept)
        }
        self._alike |= edits(gone, fresh)

    def keep(self, entry: Entry, source: str, issue_id: int | None) -> tuple[Learning, str]:
        """A new learning is not stored yet: the caller does that, many at a time."""
        if known := self._by_digest.get(entry.digest):
            return known, KNOWN
        values = {"digest": entry.digest, "section": entry.section, "date": entry.date, "title": entry.title}
        values |= {"body": entry.body, "external_id": entry.id}
        fresh = Learning(project=self.project, source=source, key=fingerprint(self.project.key, entry.digest), **values)
        earlier = self._edited.pop((source, *_handle(fresh)), None) or self._reworded.get((source, issue_id))
        if earlier := earlier or self._alike.get(entry.digest):
            self._reworded.pop((source, earlier.issue_id), None)
            Learning.objects.filter(pk=earlier.pk).update(key=fresh.key, **values)
            self._by_digest[entry.digest] = earlier
            return earlier, UPDATED
        # The same dated or numbered entry in another working copy, where it was edited.
        twin = self._by_name.get(_name(fresh))
        if twin and twin.source != source and (entry.id or entry.date) and not entry.source:
            return twin, KNOWN
        self._by_digest[entry.digest] = self._by_name[_name(fresh)] = fresh
        return fresh, NEW


def _handle(learning: Learning) -> tuple[object, ...]:
    return (learning.external_id,) if learning.external_id else (learning.title, learning.date)


def _name(learning: Learning) -> tuple[object, ...]:
    return learning.external_id, learning.title, learning.date
