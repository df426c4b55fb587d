"""Where one lesson ends and the next begins.

A heading is either one lesson, whose subheadings and labelled bullets are its parts, or a group of lessons.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from audit.ledgers.entries import Entry, safe
from audit.ledgers.reading import labels, vocabulary
from audit.ledgers.reading.dates import Dates, starts_with_date
from audit.ledgers.reading.outline import ITEM, OTHER, PARAGRAPH, ROW, Block, Outline, Section
from tracker.lib.markdown import is_fence_mark
from tracker.lib.text import one_line

# A longer heading states something, so the bullets under it only support it.
TOPIC_WORDS = 5
SENTENCE_WORDS = 4
_SUB_BULLET = re.compile(r"(\s+)[-*+]\s+")


@dataclass(frozen=True)
class _Place:
    section: str = ""
    day: date | None = None
    depth: int = 0
    # Another heading at this level has lessons as its subheadings.
    beside_groups: bool = False


@dataclass(frozen=True)
class _Heading:
    id: str
    day: date | None
    numbered: bool
    words: str

    @property
    def is_marked(self) -> bool:
        return bool(self.id or (self.words and (self.day or self.numbered)))


class Splitter:
    def __init__(self, text: str) -> None:
        self.outline, self.dates = Outline(text), Dates.of(text)
        self.left_out: list[str] = []
        sections = list(self.outline.root.walk())
        self._titles = Counter(vocabulary.plain(section.title) for section in sections)
        self._labels = Counter(name for section in sections for name in set(map(_label, section.blocks)) if name)

    def entries(self, *, may_be_one: bool) -> list[Entry]:
        """`may_be_one` is for a file whose name does not say that it holds many."""
        root = self.outline.root
        heading = self._heading(root.title)
        if heading.words and not vocabulary.names_collection(root.title):
            stands_alone = may_be_one and (heading.day or not root.children) and not self._marked_items(root)
            holds_entries = any(self._heading(child.title).id for child in root.children)
            is_told_in_parts = (may_be_one or heading.day) and self._has_parts(root)
            if (heading.id or stands_alone or is_told_in_parts) and not holds_entries:
                return list(self._whole(root, heading, _Place()))
        place = _Place(day=heading.day)
        if not root.children:
            return list(self._items(self._marked_items(root) or self._listed(root) or _prose(root), root, place))
        return [*self._items(self._marked_items(root), root, place), *self._children(root, place)]

    def _children(self, parent: Section, place: _Place) -> Iterator[Entry]:
        beside_groups = any(child.children and not self._has_parts(child) for child in parent.children)
        for child in parent.children:
            yield from self._section(child, replace(place, depth=place.depth + 1, beside_groups=beside_groups))

    def _section(self, section: Section, place: _Place) -> Iterator[Entry]:
        heading = self._heading(section.title)
        if vocabulary.names_other_matter(section.title) and not self._holds_dated(section):
            self.left_out.append(safe(section.title))
            return
        is_generic = vocabulary.is_generic(heading.words) or (section.level == 1 and not heading.is_marked)
        below = replace(place, section=labels.unadorned(section.title), day=heading.day or place.day)
        if heading.id or (self._has_parts(section) and not is_generic):
            yield from self._whole(section, heading, place)
        elif section.children:
            own = self._marked_items(section) or (self._listed(section) if is_generic else [])
            yield from self._items(own, section, below)
            yield from self._children(section, replace(below, depth=0) if section.level == 1 else below)
        elif lists := _retrospective_lists(section, heading):
            for label, items in lists.items():
                yield from self._items(items, section, replace(below, section=f"{below.section}: {label}"))
        elif items := self._lessons_in(section, heading, place):
            yield from self._items(items, section, below)
        else:
            yield from self._whole(section, heading, place)

    def _lessons_in(self, section: Section, heading: _Heading, place: _Place) -> list[Block]:
        """The blocks that each start a lesson; none if the section is one lesson."""
        marked, listed = self._marked_items(section), self._listed(section)
        if vocabulary.is_generic(heading.words) or not heading.words or self._is_heading_for_list(section):
            return marked or listed or ([] if self._has_fields(section) else _prose(section))
        is_only_a_list = bool(listed) and all(block.kind != PARAGRAPH for block in section.blocks)
        if vocabulary.names_collection(heading.words) and (place.depth == 1 or not heading.is_marked):
            return marked or (listed if is_only_a_list or not heading.is_marked else [])
        if heading.is_marked or len(heading.words.split()) > TOPIC_WORDS:
            return marked if place.depth == 1 and marked and marked[0] is section.blocks[0] else []
        if marked and (place.depth == 1 or all(_is_sentence(labels.bold_lead(item.text)) for item in marked)):
            return marked
        return listed if is_only_a_list and place.depth == 1 and not place.beside_groups else []

    def _marked_items(self, section: Section) -> list[Block]:
        """Blocks that open with a date, an id or a bold statement, where that is how the section is written."""
        blocks = [line for block in section.blocks for line in _dated_lines(block)]
        for kind in (ITEM, PARAGRAPH):
            own = [block for block in blocks if block.kind == kind and not self._is_field(block)]
            dated = [block for block in own if starts_with_date(block.text) or labels.take_id(block.text)[0]]
            led = [block for block in own if block in dated or _leads(block)]
            if dated or (len(led) > 1 and 2 * len(led) > len(own) and not self._has_fields(section)):
                return own if kind == ITEM else led
        return []

    def _listed(self, section: Section) -> list[Block]:
        if self._has_fields(section):
            return self._records(section)
        items = [block for block in section.blocks if block.kind == ITEM]
        return items or [block for block in section.blocks if block.kind == ROW]

    def _records(self, section: Section) -> list[Block]:
        """Labelled lines that come round again: each return of the first label starts a lesson."""
        fields = [block for block in section.blocks if self._is_field(block)]
        starts = [block for block in fields if _label(block) == _label(fields[0])]
        return [replace(block, kind=PARAGRAPH) for block in starts] if len(starts) > 1 else []

    def _is_field(self, block: Block) -> bool:
        name = _label(block) if block.kind in (ITEM, PARAGRAPH) else ""
        return bool(name) and (vocabulary.names_part(name) or self._labels[name] > 1)

    def _has_fields(self, section: Section) -> bool:
        items = [block for block in section.blocks if block.kind == ITEM]
        fields = [block for block in section.blocks if self._is_field(block)]
        on_items = sum(block.kind == ITEM for block in fields)
        return len(fields) - on_items > 1 or (len(fields) > 1 and 2 * on_items >= len(items))

    def _has_parts(self, section: Section) -> bool:
        children = section.children
        if not children or any(self._heading(child.title).day or labels.take_id(child.title)[0] for child in children):
            return False
        named = sum(vocabulary.names_part(child.title) for child in children)
        repeated = sum(self._titles[vocabulary.plain(child.title)] > 1 for child in children)
        is_plain_group = not self._heading(section.title).words and named < 2
        are_lists = all(vocabulary.is_generic(child.title) or self._is_heading_for_list(child) for child in children)
        if is_plain_group or are_lists:
            return False
        return (3 if named > 1 else 2) * named >= len(children) or 2 * repeated > len(children)

    def _is_heading_for_list(self, section: Section) -> bool:
        """One that comes round again, as under each day of a journal, and has only bullets below it."""
        is_list = bool(section.blocks) and all(block.kind == ITEM for block in section.blocks)
        return (
            is_list and self._titles[vocabulary.plain(section.title)] > 1 and not vocabulary.names_part(section.title)
        )

    def _holds_dated(self, section: Section) -> bool:
        """Entries appended at the end of a file often land under its last heading, whatever that is."""
        headings = (self._heading(child.title) for child in section.children)
        return any(heading.day or (heading.id and "YYYY" not in heading.id) for heading in headings)

    def _heading(self, title: str) -> _Heading:
        entry_id, rest = labels.take_id(labels.unadorned(title))
        day, rest = self.dates.take(rest)
        numbered, rest = labels.take_number(rest)
        return _Heading(entry_id, day, numbered, rest.strip())

    def _whole(self, section: Section, heading: _Heading, place: _Place) -> Iterator[Entry]:
        body = self.outline.text(section.body_start, section.end)
        is_empty = vocabulary.is_placeholder(body)
        stands_alone = heading.is_marked or _is_sentence(heading.words)
        if is_empty and (vocabulary.names_collection(heading.words) or not heading.words or not stands_alone):
            return
        parts = self.parts(section)
        title = "" if vocabulary.is_generic(heading.words) else heading.words
        if heading.id and "summary" in parts:
            title, place = labels.first_sentence(parts["summary"]) or title, replace(place, section=title)
        title = title or _stated_title(parts) or _opening(body) or heading.id or one_line(body) or section.title
        day = heading.day or self._stated_date(parts) or self.dates.find(heading.id) or place.day
        yield Entry(title, body, section.start + 1, place.section, day, heading.id)

    def parts(self, section: Section) -> dict[str, str]:
        """The lesson's subheadings and labelled lines, by their names in lower case."""
        below = {
            vocabulary.plain(part.title): self.outline.text(part.body_start, part.end) for part in section.children
        }
        return labels.labelled(self.outline.text(section.body_start, section.end)) | below

    def _items(self, starts: list[Block], section: Section, place: _Place) -> Iterator[Entry]:
        topics = [_under_topic(block) for block in starts]
        if len(topics) > 1 and all(topics):
            for block, items in zip(starts, topics, strict=True):
                topic = replace(place, section=labels.unadorned(block.text.split("\n")[0]))
                yield from (self._item(item, item.text, topic) for item in items)
            return
        for block, end in zip(starts, _ends(starts, section), strict=True):
            text = f"{block.text}\n\n{self.outline.text(block.end, end)}".strip()
            if not (vocabulary.is_placeholder(text) or vocabulary.is_template(text.split("\n")[0])):
                yield self._item(block, text, place)

    def _item(self, block: Block, text: str, place: _Place) -> Entry:
        parts = labels.labelled(text)
        entry_id, rest = labels.take_id(text)
        day, rest = self.dates.take(rest) if starts_with_date(rest) else (None, rest)
        if block.kind == ROW:
            title = _stated_title(parts) or next(filter(_is_sentence, parts.values()), one_line(text))
        elif _leads(Block(ITEM, 0, 0, rest)) and not self._is_field(block):
            lead = labels.bold_lead(rest)
            title = lead if _is_sentence(lead) else labels.first_sentence(rest.replace("**", ""))
        else:
            title = _stated_title(parts) or _opening(rest)
        trailing, title = self.dates.take(labels.unadorned(title))
        day = day or self._stated_date(parts) or trailing or self._closing_date(block) or place.day
        return Entry(title or text, text, block.start + 1, place.section, day, entry_id)

    def _stated_date(self, parts: dict[str, str]) -> date | None:
        stated = (parts.get(name, "") for name in ("date", "logged", "created", "added", "first seen", "datum", "日期"))
        return next(filter(None, map(self.dates.find, stated)), None)

    def _closing_date(self, block: Block) -> date | None:
        ending = block.text.rstrip(".*_")[-40:]
        return self.dates.find(ending.rpartition("(")[2]) if ending.endswith(")") else None


def _label(block: Block) -> str:
    pair = labels.label_of(block.text.split("\n")[0])
    return pair[0] if pair else ""


def _retrospective_lists(section: Section, heading: _Heading) -> dict[str, list[Block]]:
    """The bullets under "What went well:" and its like, where the heading names only a time."""
    if heading.words and not vocabulary.names_period(heading.words):
        return {}
    lists: dict[str, list[Block]] = {}
    label = ""
    for block in section.blocks:
        if block.kind == PARAGRAPH:
            is_label = "\n" not in block.text and block.text.rstrip("*_").endswith((":", "："))
            label = labels.unadorned(block.text) if is_label or labels.bold_lead(block.text) == block.text[2:-2] else ""
        elif block.kind == ITEM:
            lists.setdefault(label, []).append(block)
    if "" in lists or not any(vocabulary.names_collection(name) and not vocabulary.names_part(name) for name in lists):
        return {}
    return {name: items for name, items in lists.items() if not vocabulary.names_progress(name)}


def _under_topic(block: Block) -> list[Block]:
    """The bullets below one that only names a topic, such as "Docker"."""
    topic, *lines = block.text.split("\n")
    first = _SUB_BULLET.match(lines[0]) if lines and block.kind == ITEM else None
    if (
        not first
        or len(topic.split()) > 2
        or _is_sentence(topic)
        or starts_with_date(topic)
        or labels.take_id(topic)[0]
    ):
        return []
    starts = [n for n, line in enumerate(lines) if (found := _SUB_BULLET.match(line)) and found[1] == first[1]]
    items = [
        Block(ITEM, block.start + 1 + n, block.start + 1 + end, _SUB_BULLET.sub("", "\n".join(lines[n:end]), 1).strip())
        for n, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]
    are_lessons = all(_is_sentence(item.text) and not vocabulary.names_part(_label(item)) for item in items)
    return items if are_lessons and not vocabulary.names_part(topic) else []


def _leads(block: Block) -> bool:
    """A bold label alone on its line introduces what follows; it is not a lesson."""
    lead = labels.bold_lead(block.text)
    return bool(lead) and (block.kind == ITEM or (_is_sentence(lead) and not lead.endswith(":")))


def _is_sentence(text: str) -> bool:
    unspaced = sum(char > "\u2e80" for char in text)
    return len(text.split()) + unspaced / 2 >= SENTENCE_WORDS


def _dated_lines(block: Block) -> list[Block]:
    """A paragraph is several entries if several of its lines open with a date."""
    lines = block.text.split("\n")
    starts = [n for n, line in enumerate(lines) if starts_with_date(line)] if block.kind == PARAGRAPH else []
    if len(starts) < 2:
        return [block]
    spans = zip(starts, [*starts[1:], len(lines)], strict=True)
    return [Block(PARAGRAPH, block.start + n, block.start + end, "\n".join(lines[n:end])) for n, end in spans]


def _prose(section: Section) -> list[Block]:
    """Paragraphs as lessons, but for those that introduce the file."""
    paragraphs = [block for block in section.blocks if block.kind == PARAGRAPH]
    if section.level > 1:
        return paragraphs
    own = [block for block in paragraphs if not vocabulary.is_about_the_file(block.text) and not _label(block)]
    return own if len(own) > 1 or not section.title else []


def _ends(starts: list[Block], section: Section) -> Iterator[int]:
    """A paragraph runs on to the next lesson; a bullet takes along only the code or quotation right after it."""
    last = section.children[0].start if section.children else section.end
    following = dict(zip((block.start for block in section.blocks), section.blocks[1:], strict=False))
    for block, limit in zip(starts, [*(block.start for block in starts[1:]), last], strict=False):
        tail = block
        while (after := following.get(tail.start)) and after.kind == OTHER:
            tail = after
        yield limit if block.kind == PARAGRAPH else tail.end


def _stated_title(parts: dict[str, str]) -> str:
    return next((labels.first_sentence(parts[name]) for name in labels.TITLE_LABELS if parts.get(name)), "")


def _opening(text: str) -> str:
    lines = [line for line in text.split("\n") if not (line.startswith("#") or is_fence_mark(line))]
    pair = labels.label_of(lines[0]) if lines else None
    if pair and vocabulary.names_part(pair[0]):
        values = labels.labelled(text).values()
        return labels.first_sentence(next(filter(_is_sentence, values), pair[1]))
    return labels.unadorned(labels.first_sentence("\n".join(lines)).removeprefix("- "))
