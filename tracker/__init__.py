"""Skills, corrections and issues: everything from a transcript to a proven fix."""
