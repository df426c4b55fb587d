"""Steps two to four, a part at a time so that cards show early: judge the stored messages, file, and gather repeats."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from tracker.capture import judging
from tracker.capture.cases import Catalogues
from tracker.capture.report import CaptureReport, Progress
from tracker.capture.verdicts import file_judged
from tracker.judges.types import LOCAL, Judge
from tracker.language_model import current_model
from tracker.lib.text import counted
from tracker.llm.types import Model
from tracker.models import Message
from tracker.repeats.refreshing import unquoted

if TYPE_CHECKING:
    from tracker.repeats.gathering import Gatherer

# Verdicts that may wait before they are filed: few at first, then more, since each round looks over the cards again.
FILE_FIRST, FILE_EVERY = 500, 1_000


@dataclass
class Hearing:
    """For one capture, whose judge and token budget last through all of its parts."""

    report: CaptureReport
    progress: Progress
    explain: bool = False
    budget: int | None = None
    dry_run: bool = False

    @cached_property
    def judge(self) -> Judge:
        return judging.chosen_judge(route_all=self.explain, budget=self.budget, record_usage=not self.dry_run)

    @property
    def model(self) -> Model | None:
        """The judge's own if it has one, so that one budget covers all that this capture asks."""
        own = getattr(vars(self).get("judge"), "model", None)
        return own or current_model(budget=self.budget, record=not self.dry_run)

    @cached_property
    def _gatherer(self) -> "Gatherer":
        # A night with nothing new loads no numpy.
        from tracker.repeats.gathering import Gatherer

        return Gatherer()

    def hear(self, catalogues: Catalogues, *, meanwhile: bool = False) -> None:
        """With `meanwhile`, reading goes on: its progress is the one shown, and the next call makes the cards."""
        progress: Progress = (lambda stage, done, total: None) if meanwhile else self.progress
        by_model = self.report.judge != LOCAL
        unfiled = judging.own_messages().filter(step=Message.Step.JUDGED)
        if judging.waiting_for(model=by_model).exists() or unfiled.exists():
            waiting = 0
            for saved in judging.judge_waiting(self.judge, catalogues, progress):
                waiting += saved
                if waiting >= (FILE_EVERY if "_gatherer" in vars(self) else FILE_FIRST):
                    file_judged(self.judge, catalogues, self.report, explain=self.explain)
                    waiting = 0
                # The encoder works ahead meanwhile. A model's next verdicts may be minutes away, so cards go first.
                self._gather(wait=by_model)
            file_judged(self.judge, catalogues, self.report, explain=self.explain)
        if not meanwhile:
            self._gather()

    def finish(self) -> None:
        report = self.report
        if "judge" in vars(self):
            (report.failures if self.judge.failed else report.warnings).extend(dict.fromkeys(self.judge.problems))
        if "_gatherer" in vars(self):
            report.warnings += [problem for problem in self._gatherer.problems if problem not in report.warnings]
        if report.unreadable_messages:
            report.warnings.append(
                f"{counted(report.unreadable_messages, 'message')} in a language that the local judge cannot read. "
                "Repeats among them are still found. A language model will judge them once you choose one: "
                "`correctionloop model`."
            )

    def _gather(self, *, wait: bool = True) -> None:
        messages = judging.own_messages().filter(step=Message.Step.DONE, gathered=False)
        if not (messages.exists() or unquoted().filter(message=None).exists()):
            return
        # What a card decided for a message replaces what the judge alone made of it.
        later = (self._gatherer.gather if wait else self._gatherer.begin)(messages)
        corrections = {outcome.correction for outcome in later}
        places = {(outcome.path, outcome.line) for outcome in later}
        self.report.findings = [
            *(
                finding
                for finding in self.report.findings
                if (
                    finding.correction not in corrections
                    if finding.correction
                    else (finding.path, finding.line) not in places
                )
            ),
            *later,
        ]
