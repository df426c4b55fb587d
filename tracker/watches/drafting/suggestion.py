from dataclasses import asdict, dataclass
from typing import Any

from tracker import predicates


@dataclass(frozen=True, slots=True)
class Suggestion:
    predicate: dict[str, Any]
    # A Watch.Origin.
    origin: str
    # Why it has its exceptions.
    note: str = ""

    @property
    def sentence(self) -> str:
        return predicates.sentence(predicates.parse(self.predicate, checked=True))

    def as_json(self) -> dict[str, Any]:
        return asdict(self)
