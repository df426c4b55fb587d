#!/usr/bin/env python
"""The `correctionloop` command, run from a checkout."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from correctionloop.cli import main

if __name__ == "__main__":
    # `make start` builds .venv; use it when this Python lacks the dependencies.
    environment = Path(__file__).resolve().parent / ".venv"
    python = environment / "bin" / "python"
    if find_spec("unfold") is None and python.exists() and Path(sys.prefix) != environment:
        os.execv(python, [str(python), *sys.argv])
    main()
