"""Django settings."""

USE_TZ = True
