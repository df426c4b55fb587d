"""A scripted model, for testing plumbing. It says nothing about quality.

    model = use_model(monkeypatch, FakeModel({"edits": []}))             # replies in order
    model = use_model(monkeypatch, FakeModel(draft=lambda request: ...))  # or by task
    assert "pnpm" in model.requests[0].prompt

A reply is a dict, raw text, a ModelError to raise, or a function of the request that returns one of these.
Replies go through the real schema check.
"""

import json

from tracker.llm.client import Client
from tracker.llm.types import ModelError, RawReply


class FakeModel(Client):
    def __init__(self, *replies, name="command:fake", budget=None, store=None, **by_task):
        """A task's reply is given every time; a list of replies is used up in order."""
        super().__init__(name, self, store=store, budget=budget, parallel=1)
        self.replies = list(replies)
        self.by_task = by_task
        self.requests = []

    def send(self, request):
        self.requests.append(request)
        reply = self.by_task.get(request.task, self.replies)
        if isinstance(reply, list):
            assert reply, f"no scripted reply is left for the task {request.task!r}"
            reply = reply.pop(0)
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, ModelError):
            raise reply
        return RawReply(reply if isinstance(reply, str) else json.dumps(reply))

    def asked(self, task):
        return [request for request in self.requests if request.task == task]


def use_model(monkeypatch, fake):
    """Make `current_model()` answer from `fake`, however it was imported, with the real store and budget."""

    def build(spec, *, budget=None, store=None):
        return Client(spec, fake, store=store, budget=budget, parallel=1)

    monkeypatch.setenv("CORRECTIONLOOP_MODEL", fake.name)
    monkeypatch.setattr("tracker.language_model.model_from_spec", build)
    return fake
