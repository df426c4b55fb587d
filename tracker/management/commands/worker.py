from typing import Any

from django.core.management import call_command

from tracker import apply
from tracker.management import base


class Command(base.Command):
    help = "Take drafting and proof jobs from the database. `serve` runs one; more can run on any machine."

    def run(self, **options: Any) -> None:
        apply.reclaim_jobs()
        call_command("db_worker", "--no-startup-delay", "--no-reload", verbosity=0)
