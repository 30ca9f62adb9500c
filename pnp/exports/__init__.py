"""Exports: each is a module whose `files(request)` yields names and contents."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from pnp.errors import InputError, suggest
from pnp.kits.edition import Edition
from pnp.progress import Progress

TARGETS = ("png", "svg")

Files = Iterator[tuple[str, bytes]]


@dataclass(frozen=True)
class Request:
    edition: Edition
    folder: Path
    base_url: str | None
    progress: Progress
    warnings: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    """An export adds to these two as it goes."""


def exporter(target: str) -> Callable[[Request], Files]:
    if target not in TARGETS:
        raise InputError(f"--to cannot be '{target}'. {suggest(target, TARGETS)}")
    files: Callable[[Request], Files] = import_module(f"pnp.exports.{target}").files
    return files
