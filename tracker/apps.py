from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TrackerConfig(AppConfig):
    name = "tracker"

    def ready(self) -> None:
        from tracker.serving.team.roles import create_roles

        post_migrate.connect(create_roles, dispatch_uid="tracker.roles")
