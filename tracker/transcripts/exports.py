"""The data exports of claude.ai and ChatGPT. Both keep edited messages as branches of a tree."""

from typing import Any

from tracker.transcripts.conversation import Conversation
from tracker.transcripts.jsonlines import Options
from tracker.transcripts.values import mapping, objects, string, text_of, tool_input


def is_claude_chat(document: dict[str, Any]) -> bool:
    return "chat_messages" in document


def read_claude_chat(document: dict[str, Any], options: Options) -> Conversation:
    conversation = options.conversation("claude-ai", string(document.get("uuid")))
    conversation.transcript.title = string(document.get("name"))
    messages = objects(document["chat_messages"])
    by_id = {string(message.get("uuid")): message for message in messages}
    if len(by_id) == len(messages) > 1 and all(message.get("parent_message_uuid") for message in messages[1:]):
        leaf = string(document.get("current_leaf_message_uuid"))
        messages = _branch(by_id, leaf if leaf in by_id else string(messages[-1].get("uuid")), "parent_message_uuid")
    for position, message in enumerate(messages, 1):
        at = message.get("created_at")
        text = text_of(message.get("content") or "") or string(message.get("text"))
        if message.get("sender") == "human":
            conversation.user_turn(position, text, at, message.get("uuid"))
        else:
            conversation.saw_time(at)
            conversation.say(text)
            _claude_tools(conversation, position, message)
    return conversation


def _claude_tools(conversation: Conversation, position: int, message: dict[str, Any]) -> None:
    for block in objects(message.get("content")):
        if block.get("type") == "tool_use":
            argument, at = tool_input(block.get("input")), message.get("created_at")
            conversation.call(position, string(block.get("name")), argument, at, string(block.get("id")))
        elif block.get("type") == "tool_result":
            text = text_of(block.get("content"))
            conversation.result(string(block.get("tool_use_id")), text, bool(block.get("is_error")))


def is_chatgpt_chat(document: dict[str, Any]) -> bool:
    return any("message" in mapping(node) for node in mapping(document.get("mapping")).values())


def read_chatgpt_chat(document: dict[str, Any], options: Options) -> Conversation:
    conversation = options.conversation("chatgpt", string(document.get("conversation_id") or document.get("id")))
    conversation.transcript.title = string(document.get("title"))
    conversation.saw_time(document.get("create_time"))
    nodes = {key: mapping(node) for key, node in document["mapping"].items()}
    leaf = string(document.get("current_node"))
    if leaf not in nodes:
        parents = {string(node.get("parent")) for node in nodes.values()}
        leaf = next((key for key in reversed(nodes) if key not in parents), "")
    messages = filter(None, (mapping(node.get("message")) for node in _branch(nodes, leaf, "parent")))
    for position, message in enumerate(messages, 1):
        if mapping(message.get("metadata")).get("is_visually_hidden_from_conversation"):
            continue
        role, at = mapping(message.get("author")).get("role"), message.get("create_time")
        text = text_of(mapping(message.get("content")).get("parts"))
        if role == "user":
            conversation.user_turn(position, text, at, message.get("id"))
        elif role == "assistant" and message.get("recipient") in (None, "all"):
            conversation.saw_time(at)
            conversation.say(text)
    return conversation


def _branch(nodes: dict[str, dict[str, Any]], leaf: str, parent_key: str) -> list[dict[str, Any]]:
    """The nodes from the root down to `leaf`."""
    walked: dict[str, dict[str, Any]] = {}
    while leaf in nodes and leaf not in walked:
        walked[leaf] = nodes[leaf]
        leaf = string(nodes[leaf].get(parent_key))
    return list(reversed(walked.values()))
