"""Which of this shell's variables an unattended run would lack."""

import os
import shlex
import shutil
from functools import partial
from pathlib import Path
from urllib.parse import quote

from django.conf import settings

from correctionloop import home
from correctionloop.database import SQLITE, database_settings, database_url
from correctionloop.environment import DATABASE_VARIABLES, env_files, read_env_file
from tracker import language_model
from tracker.agents.install.plan import Step
from tracker.llm.prompts import OWN_CALL_VARIABLE
from tracker.llm.providers.command import split_command

_FOLDERS = ("HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME", "HF_HOME", "HF_HUB_CACHE")
_FOLDERS_BY_STANDARD = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
_NETWORK = ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS")
_OTHERS = ("EMAIL_URL", "REQUESTS_CA_BUNDLE", "PYTHONPATH", "HF_HUB_OFFLINE", "HF_ENDPOINT")
_POSTGRES = ("PGPASS", "PGSSL", "PGHOST", "PGPORT", "PGUSER", "PGDATABASE", "PGSERVICE")
# Only the chosen provider's keys are kept.
_PROVIDERS = {
    "anthropic": ("ANTHROPIC_",),
    "claude-cli": ("ANTHROPIC_", "CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_USE_", "AWS_PROFILE", "AWS_REGION"),
    "openai": ("OPENAI_",),
    "codex-cli": ("OPENAI_", "CODEX_API_KEY"),
}
_NEVER = ("CORRECTIONLOOP_HOME", OWN_CALL_VARIABLE)


def keep_settings() -> tuple[dict[str, str], list[Step]]:
    """The variables to pin, and the steps that save the rest. What a .env file gives is left to that file."""
    if settings.DATABASE_PROBLEM:
        raise home.SettingsError(settings.DATABASE_PROBLEM)
    from_files = _from_files()
    variables = {name: value for name, value in os.environ.items() if _matters(name) and value != from_files.get(name)}
    for name in variables.keys() & {*_FOLDERS, *_FOLDERS_BY_STANDARD}:
        variables[name] = variables[name] and str(Path(variables[name]).expanduser().absolute())
    variables["PATH"] = os.pathsep.join(dict.fromkeys(part for part in os.get_exec_path() if Path(part).is_absolute()))
    if (url := _absolute_url(database_url())) and url not in map(from_files.get, DATABASE_VARIABLES):
        variables["DATABASE_URL"] = url
    if language_model.MODEL_VARIABLE in from_files:
        return variables, []
    # Saved rather than pinned, so that a later `model none` stops the hooks from sending text too.
    variables.pop(language_model.MODEL_VARIABLE, None)
    spec = _absolute_spec(language_model.current_spec())
    if spec == (home.saved("model") or language_model.NONE):
        return variables, []
    return variables, [Step(f"save {spec} as the model", partial(language_model.choose_model, spec))]


def _from_files() -> dict[str, str]:
    given: dict[str, str] = {}
    for path in filter(Path.is_file, env_files()):
        given = read_env_file(path) | given
    return given


def _matters(name: str) -> bool:
    provider = _PROVIDERS.get(language_model.current_spec().partition(":")[0], ())
    prefixes = ("CORRECTIONLOOP_", *provider, *(_POSTGRES if database_url().startswith("postgres") else ()))
    named = name in (*_FOLDERS, *_FOLDERS_BY_STANDARD, *_OTHERS) or name.upper() in _NETWORK
    return (named or name.startswith(prefixes)) and name not in _NEVER


def _absolute_url(url: str) -> str:
    config = database_settings(url)
    return f"sqlite:///{quote(config['NAME'])}" if url and config["ENGINE"] == SQLITE else url


def _absolute_spec(spec: str) -> str:
    """`command:./judge.py` means another file in the folder that a hook runs in."""
    kind, _, program = spec.partition(":")
    if kind != "command":
        return spec
    parts = split_command(program.strip())
    absolute = [str(Path(part).absolute()) if _is_relative_file(part) else part for part in parts]
    return spec if absolute == parts else f"command:{shlex.join(absolute)}"


def _is_relative_file(part: str) -> bool:
    # os.path, because an argument may be too long to be a path at all.
    return os.path.isfile(part) and (os.sep in part or not shutil.which(part))  # noqa: PTH113
