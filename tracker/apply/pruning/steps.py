"""The steps of a prune, and the checks that let none of them lose a rule unsaid. Nothing here writes."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from tracker.apply import changes, edited_files
from tracker.apply.mending import has_secret
from tracker.apply.phrasing import weakening
from tracker.lib.text import clip
from tracker.loading import foreign_blocks
from tracker.models import Proposal, ProposalItem
from tracker.rules.card import Card
from tracker.rules.splitting import guards_against_harm, split_rules, statement
from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.edits import Edit, Kind, apply_edit, apply_edits, lines_edit, made_inert
from tracker.skillfiles.editing.rules import markers_in
from tracker.skillfiles.passages import Passage, passages


@dataclass(frozen=True, slots=True)
class Span:
    """Lines of the file, from 1 and both included, and what takes their place."""

    first: int
    last: int
    new: str = ""

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)

    def touches(self, passage: Passage) -> bool:
        return passage.line <= self.last and self.first <= passage.end


@dataclass(frozen=True, slots=True)
class Kept:
    """The passage that goes on saying what a step removes."""

    path: Path
    text: str
    # Its lines, if it is in the pruned file.
    numbers: range = range(0)


@dataclass(frozen=True, slots=True)
class NewFile:
    path: Path
    frontmatter: str
    body: str


@dataclass(frozen=True, slots=True)
class Step:
    why: str
    spans: list[Span]
    kept: Kept | None = None
    moved_to: NewFile | None = None
    # The repository contradicts these lines, which is evidence even against a rule that is in use.
    is_stale: bool = False


@dataclass
class Prune:
    """Takes steps that are safe by themselves, and with any choice of the others."""

    proposal: Proposal
    card: Card
    # The lines that an edit changes or relies on.
    taken: set[int] = field(default_factory=set)
    _relied_on: set[int] = field(default_factory=set)
    _items: dict[int, ProposalItem] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.text = self.proposal.before
        self._saved = {line for rule in changes.saved_rules() for line in rule.text.split("\n")}

    @property
    def items(self) -> list[ProposalItem]:
        """In the order of the file."""
        return [self._items[line] for line in sorted(self._items)]

    def source(self, span: Span) -> str:
        return "\n".join(self.text.split("\n")[span.first - 1 : span.last])

    def take(self, step: Step) -> ProposalItem:
        """Raises EditRefused, with the reason."""
        self._check_lines(step)
        touched = [rule for rule in split_rules(self.text) if any(span.touches(rule) for span in step.spans)]
        self._check_rules(step, touched)
        edits = [lines_edit(self.text, span.first, span.last, span.new) for span in step.spans]
        if any(made_inert(edit) != edit for edit in edits):
            raise EditRefused("The new text holds something that an agent would run or import.")
        after = apply_edits(Document(self.text, self.proposal.encoding), edits)[0].text
        if len(after) >= len(self.text) and not step.is_stale:
            raise EditRefused("It makes the file no shorter.")
        lost = self._lost(after, step.moved_to.body if step.moved_to else "")
        if unlisted := [rule for rule in lost if rule not in touched or step.moved_to]:
            raise EditRefused(f"It would change the sense of “{clip(unlisted[0].text, 80)}”.")
        edits += [self._writing(step.moved_to)] if step.moved_to else []
        is_mend = step.is_stale and all(span.new for span in step.spans)
        item = ProposalItem(
            edits=[asdict(edit) for edit in edits], evidence=step.why + ("" if is_mend else _listed(lost))
        )
        if kept := Kept(step.moved_to.path, step.moved_to.body) if step.moved_to else step.kept:
            item.kept = {"path": str(kept.path), "lines": kept.text.split("\n")}
            self._relied_on.update(kept.numbers)
        self.taken.update(number for span in step.spans for number in span.numbers)
        self._items[min(span.first for span in step.spans)] = item
        return item

    def _check_lines(self, step: Step) -> None:
        numbers = [number for span in step.spans for number in span.numbers]
        if not numbers or min(numbers) < 1 or max(numbers) > self.text.count("\n") + 1:
            raise EditRefused("It names lines that the file does not have.")
        relied_on = set(step.kept.numbers if step.kept else ())
        if (
            len(set(numbers)) < len(numbers)
            or (self.taken | self._relied_on | relied_on) & set(numbers)
            or relied_on & self.taken
        ):
            raise EditRefused("Another step changes these lines, or relies on them.")
        if any(block.first <= number <= block.last for block in foreign_blocks(self.text) for number in numbers):
            raise EditRefused("Another tool writes these lines.")
        if any(has_secret(self.source(span)) for span in step.spans):
            raise EditRefused("These lines hold a secret, so we do not keep them as they are.")
        for span in (span for span in step.spans if not (step.is_stale and span.new)):
            if any(
                span.touches(each) and not span.first <= each.line <= each.end <= span.last
                for each in passages(self.text)
            ):
                raise EditRefused("It cuts a paragraph or a code block in two.")
            if not span.new and self._leads_more(span):
                raise EditRefused("It would leave the lines under these without what introduces them.")

    def _leads_more(self, span: Span) -> bool:
        inside = {each.text for each in passages(self.text) if span.touches(each)}
        following = next((each for each in passages(self.text) if each.line > span.last), None)
        if following is None:
            return False
        headings = self.source(Span(span.last + 1, following.line - 1))
        loses_heading = self.source(span).startswith("#") and "#" not in headings
        return following.lead in inside or loses_heading

    def _check_rules(self, step: Step, touched: list[Passage]) -> None:
        used = {rule.passage.line for rule in self.card.rules if rule.chances}
        staying = "\n".join([*(span.new for span in step.spans), step.kept.text if step.kept else ""]).strip()
        for rule in touched:
            said, guards = clip(rule.text, 80), guards_against_harm(statement(rule))
            if step.moved_to and guards:
                raise EditRefused(f"“{said}” guards against harm, so it stays where it is always read.")
            if step.moved_to or (step.is_stale and staying):
                continue
            if staying and (loss := weakening(statement(rule), " ".join(map(statement, passages(staying))) or staying)):
                raise EditRefused(f"What stays is weaker than “{said}”: {loss}.")
            if not staying and (guards or rule.source in self._saved or (rule.line in used and not step.is_stale)):
                raise EditRefused(f"“{said}” guards against harm, fixes an issue or is in use.")

    def _lost(self, *texts: str) -> list[Passage]:
        """The rules that none of `texts` states any more."""
        stated = [statement(each) for text in texts for each in passages(text)]
        return [rule for rule in split_rules(self.text) if statement(rule) not in stated]

    def _writing(self, file: NewFile) -> Edit:
        is_drafted = any(
            edited_files.real_path(self.proposal, name) == file.path.resolve()
            for name in edited_files.files_of(self.proposal)
        )
        if file.path.exists() or is_drafted:
            raise EditRefused(f"{file.path.name} is taken.")
        # Naming the markers as the old text lets them through as they are.
        edit = Edit(Kind.APPEND, file.body, old=" ".join(markers_in(file.body)))
        if made_inert(edit) != edit:
            raise EditRefused(
                "These lines hold an import, a command or a comment, which would not work the same there."
            )
        apply_edit(Document(file.frontmatter), edit)
        name = edited_files.include(self.proposal, file.path, skeleton=file.frontmatter).file
        return Edit(edit.kind, edit.new, edit.old, file=name)


def _listed(lost: list[Passage]) -> str:
    return " No longer stated in these words: " + " ".join(f"“{statement(rule)}”" for rule in lost) if lost else ""
