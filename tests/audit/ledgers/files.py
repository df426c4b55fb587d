"""Repositories and ledgers for tests."""

import json

from tests.skillfiles.files import put

LOG = """# Learnings

## [LRN-20260301-001] correction

**Logged**: 2026-03-01T09:30:00Z
**Priority**: high
**Status**: pending
**Area**: docs

### Summary
Keep release notes under one screen.

### Suggested Action
Cut the notes to ten lines.

### Metadata
- Pattern-Key: docs.long_notes
- Recurrence-Count: 2

---

## [ERR-20260302-001] bundler

**Logged**: 2026-03-02T10:00:00Z
**Status**: resolved

### Summary
The bundler ran out of memory.

### Error
```
## [ERR-20260302-009] not an entry
```
"""


def repository(folder, name, remote=True):
    root = folder / name
    put(root / ".git/config", f'[remote "origin"]\n\turl = git@example.com:acme/{name}.git\n' if remote else "")
    return root


def lessons(root, *bullets):
    put(root / "LESSONS.md", "# Lessons\n\n" + "".join(f"- {bullet}\n" for bullet in bullets))
    return root / "LESSONS.md"


def row(key="npm-in-pnpm-repo", **fields):
    times = {"first_seen": "2026-02-01T08:00:00Z", "last_seen": "2026-02-09T08:00:00Z"}
    return {"summary": f"Mind {key}", "pattern_key": key, "status": "open", "recurrence": 1, **times, **fields}


def ledger(root, *rows):
    path = root / ".learnings/ledger.jsonl"
    put(path, "".join(json.dumps(each) + "\n" for each in rows))
    return path
