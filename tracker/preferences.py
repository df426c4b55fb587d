"""The settings that `config` shows and changes: this machine's, and the thresholds that a team shares."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email

from correctionloop import home
from correctionloop.database import describe
from tracker import policy
from tracker.errors import BadInput
from tracker.language_model import current_spec
from tracker.models import Project
from tracker.storage.schema import ensure_ready

YES_OR_NO = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def _yes_or_no(text: str) -> bool:
    if text.lower() not in YES_OR_NO:
        raise ValidationError("Give true or false.")
    return YES_OR_NO[text.lower()]


def _url(text: str) -> str:
    URLValidator(schemes=["http", "https"])(text)
    return text


def _addresses(text: str) -> str:
    for address in text.split(","):
        validate_email(address.strip())
    return text


def _folders(text: str) -> list[str]:
    folders = [Path(name).expanduser().resolve() for name in text.split(os.pathsep) if name]
    if missing := [str(folder) for folder in folders if not folder.exists()]:
        raise ValidationError(f"There is no folder {missing[0]}.")
    return [str(folder) for folder in folders]


PARSERS: dict[str, Callable[[str], Any]] = {
    "user": str,
    "include_headless": _yes_or_no,
    "skill_folders": _folders,
    "site_url": _url,
    "briefing_email": _addresses,
    "briefing_webhook": _url,
}


def change(name: str, text: str | None, *, actor: str) -> None:
    """None restores the default."""
    name = name.replace("-", "_")
    if name in policy.THRESHOLDS:
        if text is not None and not text.isdecimal():
            raise BadInput(f"{name} must be a whole number.")
        ensure_ready()
        policy.change(name, policy.THRESHOLDS[name].default if text is None else int(text), actor=actor)
    elif name in PARSERS:
        try:
            home.save(name, None if text is None else PARSERS[name](text.strip()))
        except ValidationError as error:
            raise BadInput(f"{name}: {error.messages[0]}") from error
    else:
        raise BadInput(f"There is no setting named {name}. Choose from: {', '.join([*PARSERS, *policy.THRESHOLDS])}.")


def overview() -> dict[str, Any]:
    shown = {"data_folder": str(home.data_folder()), "model": current_spec()}
    shown |= {name: home.saved(name, "") for name in PARSERS} | {"user": home.person()}
    # A webhook's address is its secret.
    shown["briefing_webhook"] = "(set)" if shown["briefing_webhook"] else ""
    if settings.DATABASE_PROBLEM:
        return shown | {"database": settings.DATABASE_PROBLEM}
    ensure_ready()
    excluded = list(Project.objects.filter(excluded=True).values_list("address", flat=True))
    return {**shown, "database": describe(settings.DATABASES["default"]), "excluded": excluded, **policy.current()}
