"""Tells the commands and files that a rule names from its other words."""

import re

from tracker.actions.shell import commands


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PACKAGE_MANAGERS = _words("npm pnpm yarn bun npx bunx pnpx pip pip3 pipx uv uvx poetry pipenv conda pdm")
PROGRAMS = PACKAGE_MANAGERS | _words("""
    git gh glab hg svn jj docker docker-compose podman kubectl helm terraform tofu pulumi aws gcloud az sudo rm mv cp
    chmod chown kill pkill killall curl wget ssh scp rsync grep rg ag ack fd sed awk cat python python2 python3 node
    deno tsx ts-node tsc cargo rustup mvn gradle dotnet cmake bazel nx turbo brew apt apt-get pytest tox nox vitest
    jest mocha rspec ruff flake8 pylint isort mypy pyright eslint prettier biome gofmt golangci-lint rubocop
    pre-commit mise psql mysql sqlite3 prisma alembic composer xcodebuild vercel wrangler doppler trash
""")
# Also ordinary words, and so programs only in backticks or before an argument.
_WORDS_TOO = _words("go make just find black bundle rake rails swift flutter mix task sleep")
_ARGUMENTS = _words("""
    add install i ci remove uninstall update upgrade run exec test tests build lint format fmt check verify typecheck
    vet mod tidy generate clean dev start serve deploy publish release version sync lock audit fix migrate apply
    destroy plan delete compose up down prune system commit push pull fetch merge rebase reset stash pop checkout
    switch restore revert tag branch cherry-pick worktree rm mv pr create db clippy pip all origin main master
""")
# They have so many uses that "for …" or "to …" narrows a rule about one.
GENERAL_TOOLS = _words("git gh rm mv cp cat sed awk curl python python3 node docker sudo kill make go ssh")
TEST_RUNS = [
    *(f"{runner} {run}test*" for runner in ("npm", "pnpm", "yarn", "bun") for run in ("", "run ")),
    *(f"{runner} test*" for runner in ("make", "just", "go", "cargo", "dotnet", "mvn", "gradle*", "mix", "deno")),
    *("pytest", "unittest", "tox", "vitest", "jest", "rspec", "cargo nextest", "mise run test*", "python* *.py test"),
]
_DEEDS = (
    (r"force[- ]push(?:ing|es)?|push(?:ing)? with force", ["git push --force", "git push -f"]),
    (r"amend(?:ing)?(?: commits?)?", ["git commit --amend"]),
    (r"stash(?:ing)?(?: changes)?", ["git stash"]),
    (r"rebas(?:e|ing)", ["git rebase"]),
    (r"(?:(?:make|making) )?commit(?:s|t?ing)?(?: (?:changes|code|anything))?", ["git commit"]),
    (r"push(?:es|ing)?(?: (?:changes|code|commits|anything|to (?:the )?(?:remote|origin|github)))?", ["git push"]),
    (r"merg(?:e|ing) (?:prs?|pull requests?)", ["gh pr merge"]),
    (r"(?:(?:open|creat|rais|submitt?)(?:e|ing)? )?(?:prs?|pull requests?)", ["gh pr create"]),
)
_ARTICLES = re.compile(r"\b(?:the|a|an|any|each|every|your|plain|bare|raw) ", re.IGNORECASE)
_LIST = re.compile(r"\s*(?:,? (?:or|nor|and) |,|(?<=`)\s?/\s?(?=`))\s*")
_QUOTED = re.compile(r"`([^`]+)`|\"([^\"]+)\"|'([^']+)'")
_PATH = re.compile(r"[\w.*~/@{},-]+")
_EXTENSION = re.compile(r"\.(?:\*|[A-Za-z]\w{0,9}|\{[\w,]+\})$")
_KINDS_OF_FILE = {
    **dict.fromkeys(("docs", "doc", "documentation", "markdown"), "**/*.md"),
    **{"python": "**/*.py", "go": "**/*.go", "rust": "**/*.rs", "java": "**/*.java", "ruby": "**/*.rb"},
    **{"typescript": "**/*.{ts,tsx}", "javascript": "**/*.{js,jsx,mjs}"},
    **{"changelog": "**/CHANGELOG*", "readme": "**/README*", "todo": "**/TODO*", "changeset": ".changeset/*.md"},
    **dict.fromkeys(("lockfile", "lock"), "**/{*.lock,*-lock.json,*-lock.yaml,bun.lockb}"),
}


def _items(phrase: str) -> list[str]:
    """ "`a, b` or c" is two."""
    hidden = _QUOTED.sub(lambda found: found[0].replace(" ", "\0").replace(",", "\1"), phrase)
    items = _LIST.split(_ARTICLES.sub("", hidden))
    return [item.replace("\0", " ").replace("\1", ",").strip() for item in items if item.strip()]


def _unquoted(item: str) -> tuple[str, bool]:
    quoted = _QUOTED.fullmatch(item)
    return (quoted[quoted.lastindex or 0].strip(), True) if quoted else (item, False)


def commands_in(phrase: str, *, said_to_run: bool = False) -> list[str]:
    """The commands that the phrase lists; empty unless it is nothing else."""
    found: list[str] = []
    for item in _items(phrase):
        text, quoted = _unquoted(re.sub(r" (?:command|flag|option|cli)s?$", "", item, flags=re.IGNORECASE))
        if not (named := _quoted_command(text, said_to_run) if quoted else _bare_command(text)):
            return []
        found += named
    return found


def _quoted_command(text: str, said_to_run: bool) -> list[str]:
    if re.fullmatch(r"--[a-z][\w-]+", text):
        return [f"* {text}"]
    found = commands(re.split(r" (?:<\w|\[|\.\.\.|…|\$)", text.removeprefix("$ "))[0])
    steps = [[*command.via, *command.words] for command in found]
    first = found[0].words[0] if found and found[0].words else ""
    is_program = first in PROGRAMS or first.startswith("./") or first.endswith(".sh") or text == "sudo"
    is_likely = (said_to_run or (first in _WORDS_TOO and " " in text)) and re.fullmatch(r"[a-z][\w/.-]*", first)
    if len(steps) != 1 or not (is_program or is_likely) or found[0].writes or any(" " in word for word in steps[0]):
        return []
    return [re.split(r" (?:<\w|\[|\.\.\.|…|\$)", text.removeprefix("$ "))[0]]


def _bare_command(text: str) -> list[str]:
    for deed, runs in _DEEDS:
        if re.fullmatch(deed, text, re.IGNORECASE):
            return runs
    if re.fullmatch(r"--[a-z][\w-]+", text):
        return [f"* {text}"]
    name, *arguments = text.split()
    name = name.lower()
    is_program = name in PROGRAMS or (name in _WORDS_TOO and bool(arguments)) or name.startswith("./")
    is_plain = all(
        word in _ARGUMENTS
        or re.fullmatch(r"--?[A-Za-z][\w=-]*|\.|\w+:[\w:-]+|\./\.\.\.", word)
        or before in ("run", "-m")
        for before, word in zip([name, *arguments], arguments, strict=False)
    )
    return [" ".join([name, *arguments])] if is_program and is_plain else []


def globs_in(phrase: str) -> list[str]:
    """The files that the phrase lists; empty unless it is nothing else."""
    found = []
    for item in _items(phrase):
        item, inside = re.subn(
            r"^(?:\w+ )?(?:files?|anything|everything|code) (?:in|under|inside) ", "", item, flags=re.I
        )
        item, is_folder = re.subn(r" (?:folder|directory|dir)$", "", item, flags=re.IGNORECASE)
        text, quoted = _unquoted(re.sub(r"^generated | (?:files?|entry|pages?)$", "", item, flags=re.IGNORECASE))
        if not (glob := _glob(text.removeprefix("./"), is_folder=bool(inside or is_folder), quoted=quoted)):
            return []
        found.append(glob)
    return found


def _glob(text: str, *, is_folder: bool, quoted: bool) -> str | None:
    if not _PATH.fullmatch(text):
        return None
    name = text.rpartition("/")[2]
    is_file = bool(_EXTENSION.search(name)) or name in ("Makefile", "Dockerfile", "LICENSE")
    if is_file and re.fullmatch(r"\.(?:md|py|js|ts|tsx|go|rs|json|ya?ml|lock|log|sql|snap)", name):
        return f"**/*{name}"
    if not (is_folder or quoted) and (
        kind := _KINDS_OF_FILE.get(text.lower()) or _KINDS_OF_FILE.get(text[:-1].lower())
    ):
        return kind
    if "*" in text or (is_file and not is_folder):
        return text if "/" in text else f"**/{text}"
    if is_folder or text.endswith("/") or (quoted and "/" in text) or text == "node_modules":
        folder = text.rstrip("/")
        return f"{folder}/**" if "/" in folder else f"**/{folder}/**"
    return None
