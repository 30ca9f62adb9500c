"""Cards."""

from pnp.pieces.component import Component, Easel, Length, size_of
from pnp.pieces.model import Design


class Card(Component, kw_only=True, frozen=True):
    size: str | float = "poker"
    front: str = "plain/card.svg"
    back: str = "{{ 'plain/back.svg' if known.back else '' }}"
    safe: Length = 3

    def designs(self, easel: Easel) -> list[Design]:
        size = size_of(self.size, easel)
        front = easel.face(self.front, size, safe=self.safe)
        back = easel.face(self.back, size, safe=self.safe) if easel.text(self.back) else None
        return [Design(size, front, back, safe=self.safe)]
