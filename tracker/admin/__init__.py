"""The triage UI."""
