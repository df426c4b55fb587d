"""Change contracts: writing one, its dated file and its results, and the GO that cannot do without one."""

from collections.abc import Callable, Iterable, Mapping
from itertools import count
from pathlib import Path

from django.utils.text import slugify

from audit.ledgers.entries import safe
from audit.models import CONTRACT_FIELDS, Contract, ContractResult
from correctionloop import home
from tracker import issues
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.markdown import inert
from tracker.lib.text import clip, one_line
from tracker.lib.typed import typed_path
from tracker.models import Issue, Proposal
from tracker.skillfiles.editing.document import Document
from tracker.skillfiles.editing.files import write_atomically
from tracker.skillfiles.parse import parse_skill

HINTS = {
    "component": "the files that change",
    "failure_mode": "the one failure that it targets",
    "improvement": "a number, or an outcome and the sample needed",
    "invariants": "what must keep holding",
    "falsification": "the observation that would show harm",
    "rollback": "how to undo it",
}
_NEEDED = "needs_contract"
_GARDEN_KEY = "garden-"
_RESULTS = "## Results"


def require_contract(issue: Issue, *, actor: str, why: str) -> None:
    """From now on the issue gets no GO until it has a contract."""
    with issues.locked(issue):
        issue.details = (issue.details or {}) | {_NEEDED: True}
        issue.save(update_fields=["details"])
        issues.log(issue, "contract_required", actor=actor, note=why)


def needs_contract(issue: Issue) -> bool:
    return isinstance(issue.details, dict) and bool(issue.details.get(_NEEDED))


def refuse_without_contract(proposal: Proposal, changed: Iterable[Issue]) -> None:
    """A finding about the body can still end in a diff of the description, so for those the diff decides."""
    for issue in changed:
        is_due = needs_contract(issue) or (issue.pattern_key.startswith(_GARDEN_KEY) and _changes_description(proposal))
        if is_due and not issue.contracts.exists():
            raise Refusal(
                f"Issue {issue.pk} changes when a skill fires, so it needs a change contract before its GO. "
                f"Write one on the issue's page, or with: correctionloop patterns contract {issue.pk}"
            )


def _changes_description(proposal: Proposal) -> bool:
    before, after = (parse_skill(text, fallback_name="") for text in (proposal.before, proposal.after))
    return before.frontmatter.get("description") != after.frontmatter.get("description")


def write_contract(issue: Issue, terms: Mapping[str, str | None], *, actor: str, title: str = "") -> Contract:
    """It supersedes the issue's earlier contract, and takes from that one any field that is left out."""
    with issues.locked(issue):
        earlier = issue.contracts.filter(superseded_by=None).last()
        values = {name: one_line(safe(terms.get(name) or getattr(earlier, name, ""))) for name in CONTRACT_FIELDS}
        if missing := [name.replace("_", "-") for name, text in values.items() if not text]:
            raise BadInput(f"A contract needs all six fields. Missing: {', '.join(missing)}.")
        title = title or (earlier.title if earlier else issue.title)
        contract = issue.contracts.create(title=title, author=actor[:200], **values)
        issue.contracts.filter(superseded_by=None).exclude(pk=contract.pk).update(superseded_by=contract)
        issues.log(issue, "contract", actor=actor, note=f"contract {contract.pk}")
    return contract


def find_contract(number: int) -> Contract:
    if contract := Contract.objects.filter(pk=number).first():
        return contract
    raise Refusal(f"There is no contract {number}.")


def file_stem(contract: Contract) -> str:
    return f"{contract.written_on}_{slugify(contract.title)[:60].strip('-') or 'change'}"


def write_file(contract: Contract, folder: Path | None = None) -> Path:
    """YYYY-MM-DD_title.md in `folder`, or in the data folder. It never replaces a file."""
    folder = typed_path(folder or home.private_folder("contracts")).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    stem = file_stem(contract)
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.md" for number in count(1))
    path = next(path for path in map(folder.joinpath, names) if not path.exists() and not path.is_symlink())
    with path.open("x", encoding="utf-8") as file:
        file.write(as_markdown(contract))
    contract.file, contract.machine = str(path), home.machine_id()
    contract.save(update_fields=["file", "machine"])
    return path


def add_result(contract: Contract, verdict: str, *, actor: str, sample: str = "", observed: str = "") -> Path | None:
    """Returns the contract's file if the result could be added to that too."""
    if verdict not in ContractResult.Decision.values:
        raise BadInput(f"The verdict is one of: {', '.join(ContractResult.Decision.values)}.")
    with issues.locked(contract.issue):
        result = contract.results.create(
            verdict=verdict, actor=actor[:200], sample=safe(sample), observed=safe(observed)
        )
        issues.log(contract.issue, "contract_result", actor=actor, note=f"contract {contract.pk}: {verdict}")
    return _amend_file(contract, lambda text: text + _result_row(result) + "\n")


def take_back(result: ContractResult, *, actor: str) -> Path | None:
    """Remove a result that was entered by mistake. The issue's history keeps a line on it."""
    contract, row = result.contract, _result_row(result) + "\n"
    with issues.locked(contract.issue):
        result.delete()
        note = f"contract {contract.pk}: {result.verdict} was taken back"
        issues.log(contract.issue, "contract_result", actor=actor, note=note)
    return _amend_file(contract, lambda text: "".join(text.rsplit(row, 1)))


def _amend_file(contract: Contract, amend: Callable[[str], str]) -> Path | None:
    """A person may have edited the file, so only its results change."""
    path = Path(contract.file)
    try:
        if contract.machine != home.machine_id():
            return None
        document = Document.from_bytes(path.read_bytes())
        if (start := document.text.find(_RESULTS)) < 0:
            return None
        results = amend(document.text[start:].removesuffix("\n") + "\n")
        write_atomically(path, document.splice(start, len(document.text), results).to_bytes())
    except (OSError, Refusal):
        return None
    return path


def as_markdown(contract: Contract) -> str:
    about = f"Written on {contract.written_on} by {inert(contract.author)}, for issue {contract.issue_id}."
    about += "".join(f" It supersedes the contract of {old.written_on}." for old in contract.supersedes.all())
    lines = [f"# Change contract: {inert(clip(contract.title, 200))}", "", about]
    for label, text in contract.terms:
        lines += ["", f"## {label}", "", inert(text)]
    lines += ["", _RESULTS, "", "| Date | Sample size | Observed | Verdict |", "|---|---|---|---|"]
    return "\n".join([*lines, *map(_result_row, contract.results.all()), ""])


def _result_row(result: ContractResult) -> str:
    return f"| {result.date} | {inert(result.sample)} | {inert(result.observed)} | {result.verdict} |"


def recent_contracts(limit: int) -> list[Contract]:
    """The newest that stand: neither superseded nor reverted."""
    standing = Contract.objects.filter(superseded_by=None).order_by("-written_on", "-pk").prefetch_related("results")
    verdicts = ((each, [result.verdict for result in each.results.all()][-1:]) for each in standing[: limit * 20])
    return [contract for contract, last in verdicts if last != [ContractResult.Decision.REVERTED]][:limit]
