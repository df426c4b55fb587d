"""The hook of live watches. It imports no Django, and opens no database and no network.

An agent waits for it before every tool call, so it imports little more than `os`. That rules out `json`, `re`,
`typing`, `pathlib` and `contextlib`, each of which costs half a start of Python or more.
"""
