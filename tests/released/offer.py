"""What this version offers to programs. `python -m tests.released.offer` pins it for every later one."""

import argparse
import inspect
import json
import os
from importlib import import_module
from pathlib import Path

PUBLIC_MODULES = (
    *("tracker.issues", "tracker.triage", "tracker.surface", "tracker.errors", "tracker.redact"),
    *("tracker.capture.run", "tracker.capture.record", "tracker.admin.extensions"),
)
PUBLIC_PACKAGES = ("tracker.apply", "tracker.transcripts", "tracker.llm", "tracker.skills", "tracker.guards")
MODELS = ("tracker.models", "audit.models")


def public_names():
    for path in (*PUBLIC_MODULES, *PUBLIC_PACKAGES, *MODELS):
        module = import_module(path)
        for name in getattr(module, "__all__", None) or vars(module):
            value = getattr(module, name)
            home = getattr(value, "__module__", None) or ""
            ours = home == module.__name__ or (path not in PUBLIC_MODULES and home.startswith(("tracker", "audit")))
            if not name.startswith("_") and (ours or name in getattr(module, "__all__", ())):
                yield f"{path}:{name}", value


def parameters(value):
    """`name`, `name=` if it has a default, and `*name` if it can only be given by keyword."""
    if not callable(value) or hasattr(value, "_meta") or (inspect.isclass(value) and issubclass(value, Exception)):
        return []
    return [
        "*" * (each.kind == each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(value).parameters.values()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def members(value):
    if not inspect.isclass(value):
        return []
    fields = [field.name for field in value._meta.fields] if hasattr(value, "_meta") else []
    own = [name for name, member in vars(value).items() if isinstance(member, property) or inspect.isclass(member)]
    methods = [name for name, member in vars(value).items() if inspect.isfunction(member)]
    return sorted({name for name in (*fields, *own, *methods) if name[0] != "_" and not name.endswith("Updated")})


def flags():
    from django.core.management import get_commands, load_command_class

    def of(prefix, parser):
        yield prefix
        for action in parser._actions:
            yield from (f"{prefix} {flag}" for flag in action.option_strings if flag not in common)
            if isinstance(action, argparse._SubParsersAction):
                for name, own in action.choices.items():
                    yield from of(f"{prefix} {name}", own)

    common = set(load_command_class("django.core", "flush").create_parser("", "")._option_string_actions)
    ours = {name: app for name, app in get_commands().items() if app in ("tracker", "audit")}
    return sorted(
        f for name, app in ours.items() for f in of(name, load_command_class(app, name).create_parser("", ""))
    )


def routes():
    from django.urls import get_resolver

    def below(prefix, patterns):
        for each in patterns:
            here = prefix + str(each.pattern)
            yield from below(here, each.url_patterns) if hasattr(each, "url_patterns") else [here]

    # Django and its theme add routes of their own, which differ from one version to the next.
    theirs = ("(?P<", "history/", "delete/", "<path:object_id>/", "jsi18n", "autocomplete", "search/", "toggle")
    return sorted(
        {
            route
            for route in below("/", get_resolver().url_patterns)
            if not route.endswith(theirs) and "(?P<" not in route
        }
    )


def offer():
    names = {name: {"parameters": parameters(value), "members": members(value)} for name, value in public_names()}
    return {
        "names": {name: {k: v for k, v in shape.items() if v} for name, shape in names.items()},
        "flags": flags(),
        "routes": routes(),
    }


if __name__ == "__main__":
    import django

    import tests.isolation  # noqa: F401
    from correctionloop import __version__

    os.environ["DJANGO_SETTINGS_MODULE"] = "correctionloop.settings"
    django.setup()
    Path(__file__).with_name(f"{__version__}.json").write_text(json.dumps(offer(), indent=1, sort_keys=True) + "\n")
