"""Skills, corrections and issues: everything from a transcript to a proven fix."""

import sys

from tracker._moved import OldPaths

sys.meta_path.insert(0, OldPaths())
