"""Columns that outside SQL may leave out, for the two core tables."""

from typing import Any

from django.db import models
from django.db.models.sql.compiler import SQLCompiler


def optional_text(verbose_name: str | None = None, **options: Any) -> "models.TextField[str, str]":
    return models.TextField(verbose_name, blank=True, default="", db_default="", **options)


def optional_word(max_length: int, default: str = "", **options: Any) -> "models.CharField[str, str]":
    return models.CharField(max_length=max_length, blank=not default, default=default, db_default=default, **options)


class Today(models.Func):
    """The database's current date, as a column default."""

    template = "CURRENT_DATE"
    output_field = models.DateField()

    def as_microsoft(self, compiler: SQLCompiler, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="CAST(GETDATE() AS DATE)", **context)
