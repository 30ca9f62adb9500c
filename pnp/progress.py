"""How long work says what it is doing, without knowing who listens."""

from collections.abc import Callable

Progress = Callable[[str], None]
"""Called with a short phrase each time that the work moves on."""


def silent(_step: str) -> None:
    """Report nothing."""
