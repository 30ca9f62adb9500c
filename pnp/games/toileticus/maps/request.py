"""What kind of map is wanted, checked before any work is done."""

from typing import Literal

from msgspec import Struct

from pnp.errors import InputError, suggest
from pnp.games.toileticus.maps.model import Profile
from pnp.games.toileticus.maps.presets import Style, difficulties, layout, styles
from pnp.games.toileticus.maps.profile import allowance
from pnp.units import Size

Lacking = Literal["mainland", "islands", "reefs"]
"""What a piece of terrain had too little room for."""


class MapOptions(Struct, frozen=True):
    """The settings of `pnp map new`. None stands for what is usual for the style and size."""

    style: str | None = None
    size: Size | None = None
    difficulty: str = "normal"
    islands: int | None = None
    reefs: float | None = None
    """The density of reefs, where 1 is usual."""
    profile: Profile | None = None


class Request(Struct, frozen=True):
    """The options with every number filled in."""

    options: MapOptions
    style: str
    size: Size
    islands: int
    coasts: int
    """Lands on the mainland, if it has room for them."""
    fewest_lands: int
    reefs: int
    villages: int

    def advice_when_crowded(self, lacking: Lacking) -> str:
        """Which setting to change when the terrain has no room."""
        changes = []
        if self.options.islands and lacking != "reefs":
            # Each island more is a Land fewer for the mainland to hold.
            changes.append("fewer --islands" if lacking == "islands" else "more --islands")
        if self.options.reefs is not None and lacking == "reefs":
            changes.append("lower --reefs")
        return _try([*changes, "a larger --size", "another --seed"])

    def advice_when_unfair(self) -> str:
        """Which settings to bring back towards the usual, when no terrain could be made fair."""
        options, plan = self.options, layout()
        changes = []
        if options.islands:
            usual = plan.grown(styles()[self.style].islands, self.size)
            changes.append("more --islands" if self.islands < usual else "fewer --islands")
        if options.reefs is not None:
            changes.append("lower --reefs" if options.reefs > 1 else "higher --reefs")
        if plan.scale(self.size) < 1:
            changes.append("a larger --size")
        elif self.size != plan.board:
            changes.append(f"a --size nearer to {plan.board}")
        if options.difficulty != "normal":
            changes.append("--difficulty normal")
        if options.profile and options.profile.steadiness != 1:
            changes += ["another --seed", "a steadiness nearer to 1 in the profile"]
        return _try(changes or ["another --seed or --style"])


def _try(changes: list[str]) -> str:
    return f"Try {' or '.join(changes)}."


def fill_in(options: MapOptions, items: int) -> Request:
    """Return the request for a game of so many Items, refusing one that no search could meet."""
    plan = layout()
    style = options.style or next(iter(styles()))
    size = options.size or plan.board
    _check_choices(style, options.difficulty)
    _check_size(size)
    usual = styles()[style]
    islands = max(plan.fewest_islands, plan.grown(usual.islands, size))
    if options.islands is not None:
        islands = options.islands
        _check_islands(islands, size, plan.most_lands - plan.grown(usual.coasts, size))
    fewest_lands = max(plan.fewest_lands, items + 1)
    coasts = max(plan.grown(usual.coasts, size), fewest_lands - islands)
    reefs = _reef_count(options, usual, size)
    villages = plan.grown(plan.villages, size)
    return Request(options, style, size, islands, coasts, fewest_lands, reefs, villages)


def _reef_count(options: MapOptions, style: Style, size: Size) -> int:
    plan = layout()
    usual = style.reefs * difficulties()[options.difficulty].reefs
    usual *= allowance(options.profile, "reefs")
    usual = max(plan.fewest_reefs, usual * plan.scale(size) ** plan.reef_growth)
    density = 1 if options.reefs is None else options.reefs
    if not 0 <= density <= plan.densest_reefs:
        raise InputError(
            f"--reefs is a density from 0 to {plan.densest_reefs:g}, not {density:g}. "
            f"1 is usual, and gives {usual:.0f} reefs here."
        )
    return round(usual * density)


def _check_choices(style: str, difficulty: str) -> None:
    if style not in styles():
        raise InputError(f"There is no --style '{style}'. {suggest(style, styles())}")
    if difficulty not in difficulties():
        hint = suggest(difficulty, difficulties())
        raise InputError(f"There is no --difficulty '{difficulty}'. {hint}")


def _check_size(size: Size) -> None:
    plan = layout()
    landscape = Size(max(size), min(size))
    if not (landscape.holds(plan.smallest_board) and plan.largest_board.holds(landscape)):
        raise InputError(
            f"--size must be from {plan.smallest_board} to {plan.largest_board}, not {size}."
        )
    if landscape.width > plan.longest_shape * landscape.height:
        raise InputError(
            f"--size {size} is too long and thin: one side may be {plan.longest_shape:g} times "
            "the other at most."
        )


def _check_islands(islands: int, size: Size, most: int) -> None:
    plan = layout()
    room = int(size.width * size.height / plan.sea_per_island)
    if not plan.fewest_islands <= islands <= min(most, room):
        hint = " A larger --size has room for more." if islands > room and room < most else ""
        raise InputError(
            f"--islands must be from {plan.fewest_islands} to {min(most, room)} on a board of "
            f"{size}, not {islands}.{hint}"
        )
