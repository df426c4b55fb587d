"""Tunes Python's collector for a program that loads many modules and makes few cycles."""

import atexit
import gc


def collect_seldom() -> None:
    gc.set_threshold(200_000)
    # Otherwise the last collection walks every object, only to free what the system is about to.
    atexit.register(gc.freeze)
