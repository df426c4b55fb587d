from contextlib import suppress
from typing import Any

from django.core.management.base import CommandParser

from tracker.management import base
from tracker.serving import demo
from tracker.serving.server import LINK_PREFIX, open_browser


class Command(base.Command):
    help = "Try the loop on a made-up project, in a data folder of its own."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, help="default: the first free one")
        parser.add_argument("--no-browser", action="store_true", help="print the link without opening it")
        parser.add_argument("--reset", action="store_true", help="throw away what was done in the demo before")

    def run(self, **options: Any) -> None:
        if options["reset"]:
            demo.reset_demo()
        link = demo.launch_demo(options["port"])
        self.say(f"The demo's files are in {demo.demo_folder()}.\n{LINK_PREFIX}{link}")
        self.stdout.flush()
        if not options["no_browser"]:
            open_browser(link)
        with suppress(KeyboardInterrupt):
            demo.wait_for_demo()
