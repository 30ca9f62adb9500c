"""The choices that building, printing a deck, previewing and exporting share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, get_args

from pnp.drawing.palettes import Ink
from pnp.errors import InputError, suggest
from pnp.pieces.model import MAX_BLEED
from pnp.pieces.stock import MARGIN, PAPERS
from pnp.sheets.setup import Backs, Setup
from pnp.units import Size, parse_length, parse_size

T = TypeVar("T", bound=str)

_SMALLEST_PAPER, _LARGEST_PAPER = 100, 5000
_LARGEST_MARGIN = 25
_LARGEST_OFFSET = 10


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each is the command-line option of the same name. A length is millimetres, or `"2.5in"`."""

    paper: str | None = None
    margin: float | str | None = None
    backs: str = "fold"
    bleed: float | str = 0
    back_offset: tuple[float, float] | str | None = None
    ink: str = "colour"
    only: tuple[str, ...] = ()
    since: str | Path | None = None
    force: bool = False
    size: str | None = None
    seed: int | None = None
    map: str | Path | None = None
    players: int | None = None


def setup_of(options: Options) -> Setup:
    return Setup(
        paper=_paper(options.paper or "a4"),
        margin=_length(
            "--margin", MARGIN if options.margin is None else options.margin, 0, _LARGEST_MARGIN
        ),
        backs=_choice("--backs", options.backs, get_args(Backs)),
        bleed=_length("--bleed", options.bleed, 0, MAX_BLEED),
        back_offset=_offset(options.back_offset or (0, 0)),
        ink=_choice("--ink", options.ink, get_args(Ink)),
    )


def _paper(value: str) -> Size:
    try:
        paper = parse_size(value, PAPERS)
    except InputError as error:
        raise InputError(f"--paper: {error}") from None
    if min(paper) < _SMALLEST_PAPER or max(paper) > _LARGEST_PAPER:
        limits = f"{_SMALLEST_PAPER} to {_LARGEST_PAPER} mm"
        raise InputError(f"--paper must be {limits} each way, not {paper}.")
    return paper


def _length(option: str, value: float | str, least: float, most: float) -> float:
    try:
        length = parse_length(value)
    except InputError as error:
        raise InputError(f"{option}: {error}") from None
    if not least <= length <= most:
        raise InputError(f"{option} must be from {least:g} to {most:g} mm, not {length:g}.")
    return length


def _offset(value: tuple[float, float] | str) -> tuple[float, float]:
    parts = value.split(",") if isinstance(value, str) else value
    if len(parts) != 2:
        raise InputError(f"--back-offset takes two lengths, such as 1.5,-0.5, not '{value}'.")
    x, y = (_length("--back-offset", part, -_LARGEST_OFFSET, _LARGEST_OFFSET) for part in parts)
    return x, y


def _choice(option: str, value: str, choices: tuple[T, ...]) -> T:
    for choice in choices:
        if choice == value:
            return choice
    raise InputError(f"{option} cannot be '{value}'. {suggest(value, choices)}")
