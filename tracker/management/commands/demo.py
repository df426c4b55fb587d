import os
from argparse import SUPPRESS
from contextlib import suppress
from typing import Any

from django.core.management.base import CommandParser

from tracker.capture.run import CaptureOptions, capture
from tracker.lib.errors import BadInput
from tracker.management import base
from tracker.serving import demo
from tracker.serving.server import LINK_PREFIX, open_browser
from tracker.serving.shop import story


class Command(base.Command):
    help = "Try the loop on a made-up project, in a data folder of its own."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, help="default: the first free one")
        parser.add_argument("--no-browser", action="store_true", help="print the link without opening it")
        parser.add_argument("--reset", action="store_true", help="throw away what was done in the demo before")
        parser.add_argument("--stage", action="store_true", help=SUPPRESS)

    def run(self, **options: Any) -> None:
        if options["stage"]:
            self._stage()
            return
        if options["reset"]:
            demo.reset_demo()
        link = demo.launch_demo(options["port"])
        self.say(f"The demo's files are in {demo.demo_folder()}.\n{LINK_PREFIX}{link}")
        self.stdout.flush()
        if not options["no_browser"]:
            open_browser(link)
        with suppress(KeyboardInterrupt):
            demo.wait_for_demo()

    def _stage(self) -> None:
        """What the demo's own process runs first."""
        if not os.environ.get("CORRECTIONLOOP_DEMO"):
            raise BadInput("--stage works only inside the demo.")
        self.open_database()
        capture(CaptureOptions())
        story.fix_in_the_past()
