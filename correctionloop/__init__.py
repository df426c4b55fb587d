"""Settings and entry points. Importing this package must stay cheap: the hook runs through it."""

__version__ = "0.2.0"
