"""Colours, each with the role that lets a palette redraw it for less ink or for grey."""

from typing import Literal, NamedTuple, get_args

Role = Literal["ground", "ink", "accent", "vital"]
"""What a colour is for.

Ground can go without loss, ink carries the meaning, and an accent tells things apart. A vital
colour decides the game, as the line of a deadly shore does, and always stays solid.
"""

ROLES: tuple[Role, ...] = get_args(Role)


class Colour(NamedTuple):
    red: int
    green: int
    blue: int
    role: Role
    opacity: float = 1.0

    @property
    def hex(self) -> str:
        return f"#{self.red:02x}{self.green:02x}{self.blue:02x}"

    @property
    def lightness(self) -> float:
        """From 0 for black to 1 for white, as a grey printer sees it."""
        return (0.299 * self.red + 0.587 * self.green + 0.114 * self.blue) / 255

    def mixed(self, other: "Colour", share: float) -> "Colour":
        """Return this colour with `share` of another mixed in. The role stays."""
        red, green, blue = (
            round(mine + (theirs - mine) * share)
            for mine, theirs in zip(self[:3], other[:3], strict=True)
        )
        return Colour(red, green, blue, self.role, self.opacity)


def colour(code: str, role: Role | None = None) -> Colour:
    """Parse `#rrggbb`. Without a role, dark is ink, pale is ground and the rest accent."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    found = Colour(red, green, blue, role or "accent")
    if role or 0.2 < found.lightness < 0.8:
        return found
    return found._replace(role="ink" if found.lightness <= 0.2 else "ground")


BLACK = colour("#000000")
WHITE = colour("#ffffff")
