"""From transcripts to issues: store, judge, route, dedupe and file."""
