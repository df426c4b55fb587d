from typing import Any

from django.core.management.base import CommandParser

from tracker.management import base
from tracker.serving.addresses import DEFAULT_HOST, DEFAULT_PORT
from tracker.serving.server import Server


class Command(base.Command):
    help = "Run the admin and a worker. On loopback, print a one-time link that signs in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=DEFAULT_HOST, help=f"the address to listen on (default {DEFAULT_HOST})")
        parser.add_argument("--port", type=int, help=f"default: {DEFAULT_PORT}, or for you alone the next free one")
        parser.add_argument("--no-browser", action="store_true", help="print the link without opening it")

    def run(self, **options: Any) -> None:
        server = Server(options["host"], options["port"], browser=not options["no_browser"], say=self.say_now)
        self.before_serving(server, options)
        server.run()

    def before_serving(self, server: Server, options: dict[str, Any]) -> None:
        """For `start`. The port is taken by now, so a wrong one is refused before any long work."""

    def say_now(self, text: str) -> None:
        self.say(text)
        self.stdout.flush()
