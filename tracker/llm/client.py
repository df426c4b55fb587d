"""What every provider needs around it: checking, reuse, back-off, limits and parallel calls."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from typing import Any

from tracker.lib.redact import redact
from tracker.lib.text import clip, fingerprint, one_line
from tracker.llm.limits import Breaker, Budget
from tracker.llm.process import kill_running
from tracker.llm.prompts import OWN_CALL_MARKER, count_tokens
from tracker.llm.schemas import checked_reply
from tracker.llm.types import BadReply, Busy, ModelDown, ModelError, Provider, RawReply, Request, Store, Usage

PARALLEL_CALLS = 4
BACKOFF_SECONDS = (2.0, 6.0, 18.0)
LONGEST_WAIT = 90.0

Answer = dict[str, Any] | ModelError


class NoStore:
    def recall(self, key: str) -> dict[str, Any] | None:
        return None

    def keep(self, key: str, reply: dict[str, Any]) -> None:
        pass

    def count(self, task: str, usage: Usage, *, failed: bool) -> None:
        pass


def name_of(spec: str) -> str:
    """What the database keeps of a setting: no arguments of a command, which may hold a key."""
    kind, colon, detail = spec.partition(":")
    return redact(kind.strip() + colon + "".join(detail.split()[:1]))[:200]


class Client:
    """A `Model` made from a provider."""

    def __init__(
        self,
        name: str,
        provider: Provider,
        *,
        store: Store | None = None,
        budget: int | None = None,
        parallel: int = PARALLEL_CALLS,
    ) -> None:
        self.name = name_of(name)
        self.store = store or NoStore()
        self._provider = provider
        self._budget = Budget(budget)
        self._breaker = Breaker()
        self._parallel = parallel

    def ask(self, request: Request) -> dict[str, Any]:
        [answer] = self.ask_all([request])
        if isinstance(answer, ModelError):
            raise answer
        return answer

    def ask_all(self, requests: list[Request]) -> list[Answer]:
        keys = [key_of(each) for each in requests]
        answers: dict[int, Answer] = {}
        for index, key in enumerate(keys):
            if (kept := self.store.recall(key)) is not None:
                answers[index] = kept
        pool = ThreadPoolExecutor(self._parallel)
        try:
            calls = {pool.submit(self._call, each): i for i, each in enumerate(requests) if i not in answers}
            for call in as_completed(calls):
                index = calls[call]
                answer, usage = call.result()
                answers[index] = answer
                if not isinstance(answer, ModelError):
                    self.store.keep(keys[index], answer)
                if usage:
                    self.store.count(requests[index].task, usage, failed=isinstance(answer, ModelError))
        except (KeyboardInterrupt, SystemExit):
            kill_running()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return [answers[index] for index in range(len(requests))]

    def _call(self, request: Request) -> tuple[Answer, Usage | None]:
        expected = count_tokens(request.system + request.prompt + json.dumps(request.schema))
        try:
            self._breaker.check()
            self._budget.reserve(expected, starts_work=request.starts_work)
        except ModelError as stop:
            return stop, None
        usage = None
        answer: Answer
        try:
            raw = self._send(replace(request, prompt=f"{OWN_CALL_MARKER}\n{request.prompt}"))
            usage = raw.usage or Usage(expected, count_tokens(raw.text), estimated=True)
            if raw.fault:
                raise BadReply(raw.fault)
            answer = checked_reply(raw.text, request)
        except ModelError as error:
            answer = type(error)(clip(one_line(redact(str(error))), 300))
        self._budget.settle(expected, usage.tokens if usage else 0)
        self._breaker.note(answer if isinstance(answer, ModelError) else None)
        return answer, usage

    def _send(self, request: Request) -> RawReply:
        waits = iter(BACKOFF_SECONDS)
        while True:
            try:
                return self._provider.send(request)
            except Busy as busy:
                wait = next(waits, None)
                if wait is None or (busy.retry_after or 0) > LONGEST_WAIT:
                    raise ModelDown(str(busy)) from busy
                # The jitter keeps parallel calls from coming back together.
                time.sleep(wait * random.uniform(0.75, 1.25) if busy.retry_after is None else busy.retry_after)


def key_of(request: Request) -> str:
    """What a stored reply is kept under."""
    return fingerprint(request.task, request.system, request.prompt, json.dumps(request.schema))
