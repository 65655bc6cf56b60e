"""Everything that users read, one module a topic, with English and Korean side by side."""

from regkit.messages.message import Lang, Message, language_of, listed

__all__ = ["Lang", "Message", "language_of", "listed"]
