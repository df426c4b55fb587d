"""Review comments as messages. A pull request is one conversation, so it counts once."""
