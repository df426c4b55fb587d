"""Removal on request: the one way in which evidence is ever deleted."""

from django.dispatch import Signal

# Sent with `selection`, inside the transaction, for other apps to remove what they built on it.
before_forgetting = Signal()
