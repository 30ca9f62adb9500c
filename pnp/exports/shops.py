"""The print shops of `data/shops.toml`, and which of their products suits a piece."""

from math import dist
from typing import Literal

import msgspec

from pnp.bundled import DATA
from pnp.files import read_toml
from pnp.pieces.model import Contour, Design
from pnp.schema import convert
from pnp.units import INCH, Size

DPI = 300

Stock = Literal["card", "chit", "board"]

_SAME_SIZE = 0.5
"""Millimetres. A shop's knife wanders further than this."""


class Product(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    size: tuple[float, float]
    """In inches."""
    pixels: tuple[int, int]
    stock: Stock = "card"
    shape: Contour = "square"

    @property
    def trim(self) -> Size:
        return Size(*(inches * INCH for inches in self.size))

    @property
    def canvas(self) -> Size:
        """The trim and its bleed."""
        return Size(*(pixels / DPI * INCH for pixels in self.pixels))

    def suits(self, design: Design) -> bool:
        """Upright or on its side."""
        pairs = zip(sorted(self.trim), sorted(design.size), strict=True)
        return design.contour == self.shape and all(abs(a - b) <= _SAME_SIZE for a, b in pairs)


class Shop(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    safe: float
    products: list[Product]

    def nearest(self, design: Design, stock: Stock) -> Product:
        """One that suits, if any does. Otherwise the nearest in size of the same sort."""

        def unlikeness(product: Product) -> tuple[bool, bool, bool, float]:
            return (
                not product.suits(design),
                product.shape != design.contour,
                product.stock != stock,
                dist(sorted(product.trim), sorted(design.size)),
            )

        return min(self.products, key=unlikeness)


def shop_named(name: str) -> Shop:
    file = DATA / "shops.toml"
    return convert(read_toml(file)[name], Shop, f"{file}, [{name}]")
