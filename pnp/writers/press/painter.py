"""Turns an opaque drawing into PDF operators in CMYK."""

from collections.abc import Iterator, Set
from io import BytesIO
from itertools import pairwise

import PIL.Image

from pnp.drawing.colours import Colour
from pnp.drawing.geometry import IDENTITY, Box
from pnp.drawing.model import Gradient, Group, Image, Node, Shape, Text
from pnp.drawing.paths import Path
from pnp.writers.pdf_objects import PdfFile, Reference
from pnp.writers.pdf_paints import shading_operators
from pnp.writers.pdf_paths import path_operators
from pnp.writers.pdf_shapes import line_operators
from pnp.writers.pdf_text import TextWriter
from pnp.writers.press.inks import BLACK_INK, Inks, is_black
from pnp.writers.reuse import matrix_numbers, numbers

_FINE_FILL, _FINE_LINE = 10.0, 2.0
"""Black art up to so many millimetres across is printed as text is. Larger gets a rich black."""
_STEPS = 8
"""Between two stops of a gradient, since inks do not blend as light does."""
_OVERPRINT = {"Type": "/ExtGState", "op": True, "OPM": 1}


class Painter:
    def __init__(self, file: PdfFile, inks: Inks) -> None:
        self._file, self._inks, self._texts = file, inks, TextWriter(file)

    def operators(self, node: Node, overprinted: Set[Text], zoom: float = 1) -> str:
        """Return the operators that draw a node. `zoom` is the millimetres to one of its units."""
        match node:
            case Text():
                return self._text(node, node in overprinted)
            case Shape():
                return " ".join(self._shape(node, zoom)) if node.path else ""
            case Image():
                name = self._file.resource("XObject", node.fingerprint, lambda: self._image(node))
                return f"q {node.width} 0 0 -{node.height} 0 {node.height} cm {name} Do Q"
        zoom *= node.transform.stretch
        content = "\n".join(self.operators(child, overprinted, zoom) for child in node.children)
        return f"q {steps}\n{content}\nQ" if (steps := _steps(node)) else content

    def _text(self, text: Text, overprint: bool) -> str:
        shown = f"{numbers(self._inks.for_text(text.colour))} k {self._texts.operators(text)}"
        if not overprint:
            return shown
        return f"q {self._file.resource('ExtGState', 'overprint', lambda: _OVERPRINT)} gs {shown} Q"

    def _shape(self, shape: Shape, zoom: float) -> Iterator[str]:
        path, rule = path_operators(shape.path), "*" * shape.even_odd
        box = Box.around(shape.path.points())
        if shape.gradient:
            yield f"q {path} W{rule} n {self._gradient(shape.gradient, box)} Q"
        elif shape.fill:
            fine = is_black(shape.fill) and _is_fine(shape.path, zoom)
            yield f"{self._ink(shape.fill, fine)} k {path} f{rule}"
        if line := shape.stroke:
            ink = self._ink(line.colour, line.width * zoom <= _FINE_LINE)
            yield f"q {ink} K {line_operators(line)} {path} S Q"

    def _ink(self, colour: Colour, fine: bool) -> str:
        return numbers(BLACK_INK if fine and is_black(colour) else self._inks.mixed(colour))

    def _gradient(self, gradient: Gradient, box: Box) -> str:
        stops = [
            (start + (end - start) * step / _STEPS, first.mixed(last, step / _STEPS))
            for (start, first), (end, last) in pairwise(gradient.stops)
            for step in range(_STEPS if end - start > 0.01 else 1)
        ]
        finer = gradient._replace(stops=(*stops, gradient.stops[-1]))
        box = box.grown(max(box.size) / 100)
        shadings = shading_operators(self._file, finer, box, "DeviceCMYK", self._inks.mixed)
        return f"{matrix_numbers(gradient.place)} cm {' '.join(shadings)}"

    def _image(self, image: Image) -> Reference:
        """Store a picture without loss, since JPEG would carry some pixels over the ink limit."""
        picture = self._inks.picture(PIL.Image.open(BytesIO(image.data)))
        size = {"Width": picture.width, "Height": picture.height, "BitsPerComponent": 8}
        entries = {"Subtype": "/Image", "ColorSpace": "/DeviceCMYK", **size}
        return self._file.stream(picture.tobytes(), entries)


def _is_fine(path: Path, zoom: float) -> bool:
    """Return whether a filled path is all small marks, such as letters, or thin rules."""
    sizes = (Box.around(part.points()).size for part in path.parts())
    return all(max(s) * zoom <= _FINE_FILL or min(s) * zoom <= _FINE_LINE for s in sizes)


def _steps(group: Group) -> str:
    steps = [f"{matrix_numbers(group.transform)} cm"] if group.transform != IDENTITY else []
    if group.clip:
        steps.append(f"{path_operators(group.clip)} W{'*' * group.clip_even_odd} n")
    return " ".join(steps)
