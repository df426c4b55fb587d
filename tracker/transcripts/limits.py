"""How much a reader takes in, and how much it keeps."""

MB = 1024 * 1024

# Past these, a line is skipped or a file is refused, and the message names the limit.
LINE_BYTES = 32 * MB
FILE_BYTES = 8192 * MB
FILE_LINES = 5_000_000
UNPACKED_BYTES = 2048 * MB
# One conversation of a JSON document, or a whole text file: these are held in memory.
DOCUMENT_BYTES = 64 * MB
JSON_VALUES = 1_000_000
TEXT_LINES = 1_000_000
NESTING = 200
DAMAGED_LINES = 100_000

# Characters of context kept with each message and tool call.
PREV_ASSISTANT = 1200
PREV_USER = 600
PREV_TOOLS = 6
PREV_TOOL = 200
TOOL_TEXT = 2000
# Bytes kept of a line that holds a long, successful result.
GLANCE = 1400
PREAMBLE = 600
REPLY = 600
LOADED_SKILLS = 50
OPEN_CALLS = 20


def in_mb(size: int) -> str:
    return f"{size // MB:,} MB"
