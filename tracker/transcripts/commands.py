"""Claude Code's own slash commands. Any other name is a person's skill or command file."""

SETTINGS_COMMANDS = frozenset(
    "add-dir agents branch cd chrome clear color config context copy cost diff doctor effort exit export fast "  # noqa: SIM905
    "fork help hooks ide login logout mcp memory model output-style permissions plugin plugins quit reload-plugins "
    "remote-control rename resume rewind sandbox skills stats status statusline tasks terminal-setup theme usage "
    "vim voice".split()
)
# The arguments of these are a person's prose.
BUILT_IN_COMMANDS = SETTINGS_COMMANDS | {"compact", "plan", "btw", "init", "goal"}
