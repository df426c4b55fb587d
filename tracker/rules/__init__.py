"""The rules that are written down: why one failed, and how each of them fares."""
