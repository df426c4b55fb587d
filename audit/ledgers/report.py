"""What an import found."""

from dataclasses import dataclass, field

from audit.ledgers.entries import Reading, Skipped
from tracker.lib.text import counted


@dataclass
class FileReport:
    reading: Reading
    repo: str = ""
    copy_of: str = ""
    new: int = 0
    updated: int = 0
    issues: int = 0

    @property
    def entries(self) -> int:
        return len(self.reading.entries) + len(self.reading.runs)

    @property
    def dated(self) -> int:
        return sum(entry.date is not None for entry in self.reading.entries) + len(self.reading.runs)


@dataclass
class Report:
    files: list[FileReport] = field(default_factory=list)

    def total(self, name: str) -> int:
        return sum(getattr(file, name) for file in self.files)

    @property
    def skipped(self) -> list[Skipped]:
        return [skipped for file in self.files for skipped in file.reading.skipped]

    @property
    def warnings(self) -> list[str]:
        return [warning for file in self.files for warning in file.reading.warnings]

    def summary(self) -> str:
        entries, files = counted(self.total("entries"), "entry", "entries"), counted(len(self.files), "file")
        return (
            f"Read {entries} in {files}: {self.total('new')} new, {self.total('updated')} updated, "
            f"{len(self.skipped)} skipped. Filed {counted(self.total('issues'), 'issue')}."
        )
