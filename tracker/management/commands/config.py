from typing import Any

from django.core.management.base import CommandParser

from correctionloop import home
from correctionloop.database import SERVER_SETTING
from tracker import projects
from tracker.management import base, preferences
from tracker.storage.schema import ensure_ready


class Command(base.Command):
    help = "Show or change the saved settings."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        actions = parser.add_subparsers(dest="action")
        setting = actions.add_parser("set", help="save a setting or a threshold")
        setting.add_argument("name")
        setting.add_argument("value")
        actions.add_parser("unset", help="go back to a setting's default").add_argument("name")
        actions.add_parser("use-sqlite", help="go back to the local database after using a server")
        for action, purpose in (("exclude", "leave a project out of capture"), ("include", "capture it again")):
            actions.add_parser(action, help=purpose).add_argument("project", help="its folder, remote or name")

    def run(self, **options: Any) -> None:
        action = options["action"]
        if action in ("set", "unset"):
            preferences.change(options["name"], options.get("value"), actor=self.actor)
            self.say(f"Saved {options['name']}.")
        elif action == "use-sqlite":
            home.save(SERVER_SETTING, None)
            self.say("With no DATABASE_URL set, the local SQLite file is used.")
        elif action:
            ensure_ready()
            project = projects.set_excluded(options["project"], action == "exclude")
            self.say(f"{project.address} is {'left out of' if project.excluded else 'part of'} capture.")
        elif options["json"]:
            self.emit_json(preferences.overview())
        else:
            for name, value in preferences.overview().items():
                self.say(f"{name:<27}{', '.join(value) if isinstance(value, list) else value}")
