"""What `correctionloop help` prints. Django's own list would bury these among commands such as `flush`."""

COMMANDS = {
    "Every day": {
        "start": "capture, then open the inbox (the default)",
        "repeats": "what you keep having to say",
        "apply": "draft a change, save it on your GO, and prove it",
        "watch": "whether a rule is kept; remind, ask or block when it is not",
        "rules": "each rule of a skill or memory file, with its record",
        "record": "file a correction that you state outright",
    },
    "Set up": {
        "demo": "try the loop on a made-up project",
        "install": "wire in claude, codex, gemini or the nightly schedule",
        "live": "list, pause and share live watches",
        "model": "show or choose the language model",
        "config": "show or change settings; exclude a project",
    },
    "Collect": {
        "capture": "read transcripts and file their corrections",
        "ingest": "bring in retrospectives and ledgers",
        "transcript": "show what is read from one transcript",
    },
    "For scripts and agents": {
        "surface": "name the top repeats, and the skills that are worth a rewrite",
        "brief": "what needs attention, in a few lines for an agent",
        "mcp": "serve the agent's tools on standard input and output",
        "suggest": "list known issues that resemble an error",
        "show": "print one issue",
        "tracker": "the subcommands of tracker.py",
    },
    "Check": {
        "audit": "scored runs, lessons, guards and the loop's health",
        "patterns": "failure shapes that recur across projects",
        "garden": "dead references in skills and memory files",
        "doctor": "check the settings and the data",
    },
    "Data": {
        "export": "write the corpus, a ledger or a CSV",
        "backup": "write everything to one file",
        "restore": "bring a backup back",
        "forget": "remove a conversation, a project or a quote",
    },
    "Team": {
        "serve": "run the admin, with no capture first",
        "migrate": "create or upgrade a server database's tables",
        "createsuperuser": "make the first account",
        "changepassword": "set an account's password",
        "worker": "take drafting and proof jobs",
    },
}


def overview() -> str:
    lines = ["usage: correctionloop [COMMAND] [--help]"]
    for heading, commands in COMMANDS.items():
        lines += ["", heading, *(f"  {name:<17}{purpose}" for name, purpose in commands.items())]
    return "\n".join([*lines, "", "`help --commands` lists Django's own commands too."])
