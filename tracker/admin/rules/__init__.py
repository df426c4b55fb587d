"""Why a rule failed, on an issue's page; and the report cards."""

from tracker.admin.rules import cards, diagnosis  # noqa: F401
