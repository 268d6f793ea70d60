"""A chat: a list of messages, each an object that says whose it is."""

from typing import Any, TypeGuard

ROLE_KEYS = ("role", "from")
ASSISTANT_ROLES = ("assistant", "gpt", "model", "bot", "ai")
TYPES_THAT_ARE_ROLES = ("human", "ai", "system")  # as LangChain writes its messages


def role_of(message: object) -> str:
    """Empty for anything but a message."""
    if not isinstance(message, dict):
        return ""
    if message.get("type") in TYPES_THAT_ARE_ROLES:
        return str(message["type"])
    return next((message[key].lower() for key in ROLE_KEYS if isinstance(message.get(key), str)), "")


def is_chat(value: object) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and bool(value) and bool(role_of(value[0]))


def last_turn(chat: list[Any]) -> dict[str, object] | None:
    """The assistant's last message."""
    return next((message for message in reversed(chat) if role_of(message) in ASSISTANT_ROLES), None)


def has_assistant_turn(value: object) -> bool:
    """At any depth."""
    if isinstance(value, dict):
        return role_of(value) in ASSISTANT_ROLES or any(map(has_assistant_turn, value.values()))
    return isinstance(value, list) and any(map(has_assistant_turn, value))
