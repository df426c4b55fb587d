"""Writes this release's upgrade fixtures: python -m tests.storage.make_release

They are a populated database, as SQL, and a backup of it. Run it once for each release, and keep the earlier ones.
"""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import tests.isolation  # noqa: F401
from correctionloop import __version__

HERE = Path(__file__).resolve().parent
RELEASES = HERE / "releases"
# The rows hold paths, so the same ones on every machine.
HOME = Path(tempfile.gettempdir()) / "correctionloop-example"


def use_accounts():
    from django.contrib.auth.models import Group, Permission, User
    from django.test import Client

    User.objects.create_superuser("ada", password="an example password")
    client = Client(SERVER_NAME="localhost")
    client.post("/admin/login/", {"username": "nobody", "password": "a wrong one"})
    client.post("/admin/login/", {"username": "ada", "password": "an example password"})
    client.post("/admin/auth/group/add/", {"name": "Guests", "csrfmiddlewaretoken": "as a browser sends one"})
    viewer = User.objects.create_user("bo", is_staff=True)
    viewer.groups.add(Group.objects.get(name="Viewer"))
    viewer.user_permissions.add(Permission.objects.get(codename="go_proposal"))


def use_patterns():
    from audit.models import Contract, Pattern
    from tests.storage.commands import succeed

    succeed("patterns", "--no-model")
    succeed("patterns", "accept", Pattern.objects.earliest("rank").pk, "--skill", "deps")
    succeed("patterns", "result", Contract.objects.get().pk, "kept", "--sample", "15 sessions", "--observed", "None")


def populate():
    from tests.storage import story, story_release

    story.MODEL = f"command:python3 -IS {shutil.copy(HERE / 'model.py', HOME)}"
    story.play_everything(HOME)
    use_accounts()
    use_patterns()
    story_release.play(HOME)


def write_fixtures():
    from tests.storage.commands import succeed
    from tests.storage.databases import every_row
    from tracker.storage.sqlite import database_file

    with closing(sqlite3.connect(database_file())) as database:
        dump = "\n".join(database.iterdump()) + "\n"
    if local := [path for path in (str(HERE.parents[1]), sys.prefix) if f"{path}/" in dump]:
        sys.exit(f"The database holds the path {local[0]}.")
    RELEASES.mkdir(exist_ok=True)
    (RELEASES / f"{__version__}.sql").write_text(dump, encoding="utf-8")
    succeed("backup", RELEASES / f"{__version__}.zip")
    if empty := [table for table, rows in every_row().items() if not rows]:
        sys.exit(f"Written, but with no rows in: {', '.join(empty)}.")


def main():
    import django

    HOME.mkdir()
    try:
        os.environ.update(HOME=str(HOME), CORRECTIONLOOP_HOME=str(HOME / "data"), CORRECTIONLOOP_USER="ada", TZ="UTC")
        os.environ["DJANGO_SETTINGS_MODULE"] = "correctionloop.settings"
        os.chdir(HOME)
        django.setup()
        populate()
        write_fixtures()
    finally:
        shutil.rmtree(HOME)


if __name__ == "__main__":
    main()
