from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_save


class AuditConfig(AppConfig):
    name = "audit"

    def ready(self) -> None:
        from audit.checks.at_capture import notice_lost_rules
        from audit.forgetting import forget_patterns, forget_runs
        from tracker.apply.conditions import register_condition
        from tracker.apply.upkeep import register_upkeep
        from tracker.forgetting import register_forgetter
        from tracker.surface import register_reason

        register_reason("regressed", _regressed_skills)
        register_condition(_require_contracts)
        register_upkeep(notice_lost_rules)
        post_save.connect(_follow_merge, sender="tracker.Skill")
        register_forgetter(forget_patterns)
        register_forgetter(forget_runs)


def _regressed_skills() -> list[str]:
    from audit.scores.history import regressed_skills

    return regressed_skills()


def _require_contracts(proposal: Any, issues: list[Any]) -> None:
    from audit.patterns.contracts import refuse_without_contract

    refuse_without_contract(proposal, issues)


def _follow_merge(instance: Any, **_: Any) -> None:
    """A merged skill's scores and lessons go to the skill that was kept."""
    if instance.merged_into_id:
        instance.scored_runs.update(skill=instance.merged_into_id)
        instance.lessons.update(skill=instance.merged_into_id)
