"""What each client reads and when, how much of it, and who else writes to it. Imports no Django."""

from tracker.loading.clients import Client, client_of, sends_descriptions
from tracker.loading.files import Loaded, When, loaded_by
from tracker.loading.links import real_file
from tracker.loading.notes import Note, auto_memory
from tracker.loading.owners import Owner, owner_of
from tracker.loading.sizes import Cut, size_cut, tokens
from tracker.skillfiles.blocks import Block, foreign_blocks

__all__ = [
    "Block",
    "Client",
    "Cut",
    "Loaded",
    "Note",
    "Owner",
    "When",
    "auto_memory",
    "client_of",
    "foreign_blocks",
    "loaded_by",
    "owner_of",
    "real_file",
    "sends_descriptions",
    "size_cut",
    "tokens",
]
