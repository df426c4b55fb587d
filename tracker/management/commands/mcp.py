from typing import Any

from tracker.management import base


class Command(base.Command):
    help = "Serve the agent's tools over MCP, on standard input and output. `install` registers it."
    # A database that is down is each tool's error, which the agent can pass on.
    needs_database = False

    def run(self, **options: Any) -> None:
        from tracker.agents.mcp import server

        server().run()
