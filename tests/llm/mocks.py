"""A loopback server that speaks the Anthropic Messages API and OpenAI's chat and Responses APIs.

    with MockServer(Answer('{"ok": true}')) as server:
        ...  # point ANTHROPIC_BASE_URL at server.url, or OPENAI_BASE_URL at server.url + "/v1"
    server.requests[0]["body"]

Answers are used in order and the last one repeats. An answer may be a function of the request's body.
"""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Answer:
    # With `tool`, the call's arguments as JSON. With an error status, the error's message.
    text: str = "Done."
    tool: str | None = None
    status: int = 200
    # "end", "length" or "refusal".
    stop: str = "end"
    headers: dict = field(default_factory=dict)
    # Never reply.
    hang: bool = False
    # Send `text` as the whole body.
    raw: bool = False


def anthropic_message(answer, body):
    block = {"type": "text", "text": answer.text}
    stop = {"end": "end_turn", "length": "max_tokens", "refusal": "refusal"}[answer.stop]
    if answer.tool:
        call_id = f"toolu_{len(body['messages']):04}"
        block, stop = (
            {"type": "tool_use", "id": call_id, "name": answer.tool, "input": json.loads(answer.text)},
            "tool_use",
        )
    return {
        "id": f"msg_{len(body['messages']):04}",
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "content": [block],
        "stop_reason": stop,
        "usage": {"input_tokens": 100, "output_tokens": 20},
    }


def anthropic_events(answer, body):
    message = anthropic_message(answer, body)
    empty = {"input": {}} if answer.tool else {"text": ""}
    delta = (
        {"type": "input_json_delta", "partial_json": answer.text}
        if answer.tool
        else {"type": "text_delta", "text": answer.text}
    )
    return [
        {"type": "message_start", "message": message | {"content": [], "stop_reason": None}},
        {"type": "content_block_start", "index": 0, "content_block": message["content"][0] | empty},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": message["stop_reason"]}, "usage": message["usage"]},
        {"type": "message_stop"},
    ]


def chat_completion(answer, body):
    said = {"content": None, "refusal": answer.text} if answer.stop == "refusal" else {"content": answer.text}
    finish = "length" if answer.stop == "length" else "stop"
    return {
        "id": "chat_1",
        "object": "chat.completion",
        "created": 0,
        "model": body["model"],
        "choices": [{"index": 0, "finish_reason": finish, "message": {"role": "assistant", **said}}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
    }


def response_events(answer, body):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": answer.text}]}
    if answer.tool:
        call_id = f"call_{len(body['input'])}"
        item = {"type": "function_call", "call_id": call_id, "name": answer.tool, "arguments": answer.text}
    usage = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
    return [
        {"type": "response.created", "response": {"id": "resp_1"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "resp_1", "usage": usage}},
    ]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        path = self.path.partition("?")[0]
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not path.endswith(("/messages", "/chat/completions", "/responses")):
            return self.send_error(404)
        body = json.loads(raw)
        answer = self.server.answer({"path": path, "headers": dict(self.headers), "body": body})
        if answer.hang:
            return self.server.closing.wait()
        if answer.raw:
            return self.reply(answer, answer.text, "text/html")
        if answer.status != 200:
            error = {"type": "error", "error": {"type": "mock_error", "message": answer.text}}
            return self.reply(answer, json.dumps(error))
        if body.get("stream"):
            events = (response_events if path.endswith("/responses") else anthropic_events)(answer, body)
            stream = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
            return self.reply(answer, stream, "text/event-stream")
        build = anthropic_message if path.endswith("/messages") else chat_completion
        return self.reply(answer, json.dumps(build(answer, body)))

    def reply(self, answer, text, kind="application/json"):
        self.send_response(answer.status)
        for name, value in {"Content-Type": kind, "Content-Length": len(text.encode()), **answer.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


class MockServer(ThreadingHTTPServer):
    def __init__(self, *answers):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers = list(answers) or [Answer()]
        self.requests = []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def answer(self, request):
        self.requests.append(request)
        answer = self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
        return answer(request["body"]) if callable(answer) else answer

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()
