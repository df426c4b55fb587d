from typing import Any

from django.core.management.base import CommandParser

from correctionloop import home
from correctionloop.database import SERVER_SETTING
from tracker import projects
from tracker.capture.reviews import choice
from tracker.management import base
from tracker.storage import preferences
from tracker.storage.schema import ensure_ready

PROJECT_ACTIONS = {
    "exclude": "leave a project out of capture",
    "include": "capture it again",
    "reviews-on": "read a project's review comments at every full capture",
    "reviews-off": "stop reading them",
}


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
        for action, purpose in PROJECT_ACTIONS.items():
            actions.add_parser(action, help=purpose).add_argument("project", help="its folder, remote or name")

    def run(self, **options: Any) -> None:
        action = options["action"]
        if action in ("set", "unset"):
            preferences.change(options["name"], options.get("value"), actor=self.actor)
            self.say(f"Saved {options['name']}.")
        elif action == "use-sqlite":
            home.save(SERVER_SETTING, None)
            self.say("With no DATABASE_URL set, the local SQLite file is used.")
        elif action in ("reviews-on", "reviews-off"):
            ensure_ready()
            project = projects.find_project(options["project"])
            choice.switch(project, on=action == "reviews-on")
            self.say(f"Reviews of {project.address} are {action.removeprefix('reviews-')}.")
        elif action:
            ensure_ready()
            project = projects.set_excluded(options["project"], action == "exclude")
            self.say(f"{project.address} is {'left out of' if project.excluded else 'part of'} capture.")
        elif options["json"]:
            self.emit_json(_overview())
        else:
            for name, value in _overview().items():
                self.say(f"{name:<27}{', '.join(value) if isinstance(value, list) else value}")


def _overview() -> dict[str, Any]:
    shown = preferences.overview()
    is_connected = "excluded" in shown
    return shown | ({"reviews": [project.address for project in choice.chosen_projects()]} if is_connected else {})
