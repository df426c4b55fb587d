from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TrackerConfig(AppConfig):
    name = "tracker"

    def ready(self) -> None:
        from tracker.forgetting import register_forgetter
        from tracker.models import Decision
        from tracker.serving.team.roles import create_roles

        def forget_decisions(_: object) -> None:
            """Undo must not bring forgotten words back."""
            Decision.objects.all().delete()

        register_forgetter(forget_decisions)
        post_migrate.connect(create_roles, dispatch_uid="tracker.roles")
