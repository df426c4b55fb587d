"""The settings that `config` shows and changes: this machine's, and the thresholds that a team shares."""

import os
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import Error as DatabaseFailure

from correctionloop import home
from correctionloop.database import describe, describe_failure
from tracker import policy
from tracker.language_model import current_spec
from tracker.lib.errors import BadInput
from tracker.lib.typed import typed_path
from tracker.models import Project
from tracker.storage.schema import ensure_ready

YES_OR_NO = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def _yes_or_no(text: str) -> bool:
    if text.lower() not in YES_OR_NO:
        raise ValidationError("Give true or false.")
    return YES_OR_NO[text.lower()]


def _url(text: str) -> str:
    """Not Django's validator, which refuses a host of one word, as on an office network."""
    try:
        parts = urlsplit(text)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and len(text.split()) == 1
    except ValueError:
        usable = False
    if not usable:
        raise ValidationError("Give an address that starts with http:// or https://.")
    return text


def _addresses(text: str) -> str:
    for address in re.split("[,;]", text):
        validate_email(address.strip())
    return text


def _folders(text: str) -> list[str]:
    folders = [typed_path(name).resolve() for name in text.split(os.pathsep) if name]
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
    elif name == "model":
        raise BadInput("The model is chosen with `correctionloop model`.")
    else:
        raise BadInput(f"There is no setting named {name}. Choose from: {', '.join([*PARSERS, *policy.THRESHOLDS])}.")


def overview() -> dict[str, Any]:
    """With a database that cannot be used, this machine's settings and the cause: that is when they are wanted."""
    shown: dict[str, Any] = {"data_folder": str(home.data_folder()), "model": current_spec()}
    shown |= {name: home.saved(name, "") for name in PARSERS} | {"user": home.person()}
    # A webhook's address is its secret.
    shown["briefing_webhook"] = "(set)" if shown["briefing_webhook"] else ""
    shown["include_headless"] = bool(shown["include_headless"])
    try:
        ensure_ready()
    except home.SettingsError as error:
        return shown | {"database": str(error)}
    except DatabaseFailure as error:
        return shown | {"database": describe_failure(error)}
    excluded = list(Project.objects.filter(excluded=True).values_list("address", flat=True))
    return {**shown, "database": describe(settings.DATABASES["default"]), "excluded": excluded, **policy.current()}
