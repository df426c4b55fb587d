"""The inbox: one card for each rule, request or failure, and the decisions on it."""

from tracker.admin.inbox import deciding, pages, single  # noqa: F401
