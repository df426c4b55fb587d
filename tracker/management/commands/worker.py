import time
from typing import Any

from django.core.management import call_command

from tracker.apply import jobs
from tracker.language_model import NONE, current_spec
from tracker.management import base


class Command(base.Command):
    help = "Take drafting and proof jobs from the database. `serve` runs one; more can run on any machine."

    def run(self, **options: Any) -> None:
        jobs.reclaim_jobs()
        # Every job needs a model, and one taken without it would fail where a teammate's worker could have done it.
        if current_spec() == NONE:
            self.say("No model is chosen here, so no job is taken until one is: `correctionloop model`.")
        while current_spec() == NONE:
            time.sleep(1)
        call_command("db_worker", "--no-startup-delay", "--no-reload", verbosity=0)
