"""The ``regkit`` command."""

from regkit.cli.command import main

__all__ = ["main"]
