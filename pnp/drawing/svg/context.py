"""The interface through which the modules that draw SVG elements call back to the reader."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Protocol

from pnp.drawing.geometry import Box
from pnp.drawing.model import Art, Group, Node
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.object_boxes import ObjectBoxes
from pnp.drawing.svg.references import References
from pnp.drawing.svg.style import Style
from pnp.drawing.typography import Typography

NOTHING = Group()


class Context(Protocol):
    references: References
    boxes: ObjectBoxes
    typography: Typography
    strict: bool
    """Whether the file is a template, in which a fault is an error and not a warning."""

    def node(self, element: Element, parent: Style, view: Box) -> Node:
        """Draw an element."""

    def style(self, attributes: Mapping[str, str], parent: Style) -> Style:
        """Return an element's style, and report what cannot be read of it."""

    def contents(self, definition: Element, user: Style, view: Box) -> Group:
        """Draw the children of a mask, pattern or marker for an element in the style `user`."""

    def original(self, reference: str) -> Element:
        """Return what a `<use>` names. Raise a `MissingError` if that holds the `<use>`."""

    def entering(self, definition: Element) -> AbstractContextManager[None]:
        """Raise a `MissingError` if a definition is being drawn already."""

    def picture(self, element: Element, style: Style) -> Art:
        """Return the picture that an element's `href` names."""

    def passed_over(self, fault: object) -> None:
        """Report a fault in the current element, which is drawn as a browser would draw it."""

    def warn(self, message: str) -> None:
        """Report that the current element is drawn without something."""
