"""Draws the pictures of a saved object, and says where the game will find them."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple
from urllib.parse import quote

from pnp.drawing.digest import digest
from pnp.drawing.geometry import Box, scale, turn_into
from pnp.drawing.model import Group, Page
from pnp.drawing.paths import rectangle
from pnp.exports import Files
from pnp.progress import Progress
from pnp.units import INCH, Size
from pnp.writers.pdf import write_pdf
from pnp.writers.png import write_png

MOST_PIXELS = 4096
"""Each way."""

_PER_MM = 10
_FEWEST_PIXELS = 512
"""Along the longer side, since players zoom in on small pieces."""


class Patch(NamedTuple):
    """A face, and the pixels of a picture that it fills."""

    face: Group
    size: Size
    box: Box
    turn: int = 0


class Assets:
    def __init__(self, base_url: str, progress: Progress) -> None:
        self._base_url, self._progress = base_url.rstrip("/"), progress
        self._names: dict[str, str] = {}
        self._waiting: list[tuple[str, bytes]] = []
        self.sheet_numbers = count(1)
        """Decks that are shuffled together must not have numbered their sheets alike."""

    def picture(self, stem: str, pixels: Size, patches: Iterable[Patch]) -> str:
        """The URL of a new picture."""
        self._progress(f"Drawing {stem}")
        page = Page(pixels, Group(tuple(map(_drawn, patches))))
        return self.file(stem, "png", write_png(write_pdf([page], ""), dpi=INCH))

    def face(self, stem: str, face: Group, size: Size) -> str:
        pixels = pixels_for(size)
        return self.picture(stem, pixels, [Patch(face, size, Box.of(pixels))])

    def file(self, stem: str, ending: str, data: bytes) -> str:
        """The game never fetches a URL twice, so a file that changes must change its name."""
        if (mark := digest(data)) not in self._names:
            self._names[mark] = f"assets/{stem}-{mark[:8]}.{ending}"
            self._waiting.append((self._names[mark], data))
        return f"{self._base_url}/{quote(self._names[mark])}"

    def take(self) -> Files:
        """The files made since the last call."""
        waiting, self._waiting = self._waiting, []
        return iter(waiting)


def pixels_for(size: Size, columns: int = 1, rows: int = 1) -> Size:
    """For one cell of a grid that is a single picture."""
    wanted = max(_PER_MM, _FEWEST_PIXELS / max(size))
    per_mm = min(wanted, MOST_PIXELS // columns / size.width, MOST_PIXELS // rows / size.height)
    return Size(*(round(length * per_mm) for length in size))


def _drawn(patch: Patch) -> Group:
    face, size, box, turn = patch
    stretch = scale(box.width / size.width, box.height / size.height)
    return Group((face,), turn_into(box, box.size, turn) @ stretch, rectangle(Box.of(size)))
