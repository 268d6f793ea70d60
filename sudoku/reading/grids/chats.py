"""A chat: a list of messages, each an object that says whose it is."""

from typing import Any, TypeGuard

ROLE_KEYS = ("role", "from")
ASSISTANT_ROLES = ("assistant", "gpt", "model", "bot", "ai")


def role_of(message: object) -> str:
    """Empty for anything but a message."""
    if not isinstance(message, dict):
        return ""
    return next((message[key].lower() for key in ROLE_KEYS if isinstance(message.get(key), str)), "")


def is_chat(value: object) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and bool(value) and bool(role_of(value[0]))


def last_turn(chat: list[Any]) -> dict[str, object] | None:
    """The assistant's last message."""
    return next((message for message in reversed(chat) if role_of(message) in ASSISTANT_ROLES), None)
