"""Draws a tree of SVG elements. What cannot be drawn becomes a flaw, never a silent gap."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile
from typing import Protocol

from pnp.drawing.fonts import SANS, Font
from pnp.drawing.geometry import IDENTITY, Box
from pnp.drawing.model import Art, Flaw, Group, Node
from pnp.drawing.paths import Path
from pnp.drawing.svg import structure
from pnp.drawing.svg.clips import outline_of
from pnp.drawing.svg.context import NOTHING, Context
from pnp.drawing.svg.effects import EFFECTS, blend_of, isolated, with_effects
from pnp.drawing.svg.elements import MAX_DEPTH, MAX_ELEMENTS, Element
from pnp.drawing.svg.lettering import draw_text, wraps
from pnp.drawing.svg.node_cache import Drawn, Key, NodeCache
from pnp.drawing.svg.painted_text import painted_text
from pnp.drawing.svg.references import MissingError, References
from pnp.drawing.svg.shape_element import draw_shape, has_one_paint
from pnp.drawing.svg.shapes import OUTLINES, diagonal, view_of
from pnp.drawing.svg.style import Style, inherit
from pnp.drawing.svg.text_pieces import undrawn_tags
from pnp.drawing.svg.transforms import transform_of
from pnp.drawing.svg.unsupported import VARIES, may_be_unsupported, unsupported, varying_use
from pnp.drawing.typography import Typography
from pnp.errors import InputError

SOURCE = "data-source"
"""The attribute that names the table column from which an element was filled in."""

_NO_STYLE = frozenset(
    [
        *("d", "points", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "transform"),
        *("x1", "y1", "x2", "y2", "id", "href", "viewBox", SOURCE),
        *("data-box", "data-if", "data-let", "data-repeat", "data-step", "data-transform"),
    ]
)
_HOLDERS = ("g", "a", "svg", "switch", "use")
_DRAWERS: dict[str, Callable[[Element, Style, Box, Context], Node]] = {
    **dict.fromkeys(OUTLINES, draw_shape),
    **dict.fromkeys(["g", "a"], structure.draw_children),
    "svg": structure.draw_nested,
    "switch": structure.draw_switch,
    "use": structure.draw_use,
    "image": structure.draw_image,
}


class Supplies(Protocol):
    typography: Typography

    def picture(self, reference: str, colour: str, beside: str) -> Art:
        """Return the picture that a file refers to. An `InputError` says why there is none."""

    def document(self, reference: str, beside: str) -> tuple[str, Element]:
        """Return the name and the tree of an SVG file, or raise an `InputError`."""


class _PictureError(Exception):
    """A picture cannot be read. The message names it, and so needs no more."""


class Reader:
    """Draws one SVG file, or one template for many cards.

    An element that it has drawn before gives the same node again, which the writers store once.
    A fault that browsers pass over is a warning, or with `strict` an error.
    """

    def __init__(
        self,
        name: str,
        root: Element,
        supplies: Supplies,
        strict: bool = False,
        cache: NodeCache | None = None,
    ) -> None:
        cache = cache or NodeCache()
        self._name, self._supplies, self.strict = name, supplies, strict
        self.references = References(root, lambda file: supplies.document(file, name))
        self.boxes, self.typography = cache.boxes, supplies.typography
        self._shared = cache.drawn
        self._local: dict[Key, Drawn] = {}
        self._styles: dict[tuple[int, Style], tuple[Style, list[str], object]] = {}
        self._open: list[tuple[Element, list[Flaw]]] = []
        """The elements that are being drawn, outermost first, each with its flaws so far."""
        self._entered: set[Element] = set()
        self._count = 0
        self._cycles: set[tuple[Element, Element]] = set()
        """Each element whose reference closed a cycle, and the definition that it referred to."""
        self._blends = False
        """Whether something drawn since the current element began blends with what is under it."""
        self._local_uses = 0
        """How many flaws, and `local` nodes, have gone into the drawing."""

    def draw(self, root: Element, colour: str = "black") -> Art:
        try:
            view = view_of(root.attributes)
        except ValueError as error:
            raise InputError(f"{self._name}: {error}.") from None
        if not root.seen():
            art = self.draw(replace(root, attributes={**root.attributes, "display": ""}), colour)
            hidden = Flaw(f"{self._name} is hidden as a whole, but prints all the same.", False)
            return Art(Group((art.node,), flaws=(hidden,)), view)
        self._count, self._open, self._blends = 0, [], False
        try:
            return Art(self.node(root, _root_style(colour, view, self.strict), view), view)
        except RecursionError:  # pictures within pictures, each of them within the limit
            raise InputError(f"{self._name} and its pictures nest too deep.") from None

    def node(self, element: Element, parent: Style, view: Box) -> Node:
        key, count, blends = (element, parent, view), self._count, self._blends
        drawn = self._shared.get(key) or self._local.get(key) or self._new(key)
        self._count, self._blends = count + drawn.count, blends or drawn.blends
        self._local_uses += drawn.local
        if self._count > MAX_ELEMENTS:
            raise InputError(f"{self._name} draws more than {MAX_ELEMENTS:,} elements.")
        return drawn.node

    def contents(self, definition: Element, user: Style, view: Box) -> Group:
        paints = user.context if definition.tag == "marker" else (user.fill, user.stroke)
        base = Style(color=user.color, role=user.role, context=paints, diagonal=user.diagonal)
        base = base.replace(in_picture=user.in_picture)
        style = self.style(definition.attributes, base).replace(opacity=1)
        return structure.draw_children(definition, style, view, self)

    def original(self, reference: str) -> Element:
        found = self.references[reference]
        outward = (element for element, _ in reversed(self._open))
        holders = takewhile(lambda element: element.tag in _HOLDERS, outward)
        if found.origin and any(holder.origin == found.origin for holder in holders):
            raise MissingError("it refers to itself")
        return found

    @contextmanager
    def entering(self, definition: Element) -> Iterator[None]:
        link = self._open[-1][0], definition
        if definition in self._entered or link in self._cycles:
            self._cycles.add(link)
            raise MissingError(f"a <{definition.tag}> refers to itself")
        if definition.tag == "pattern" and any(e.tag == "pattern" for e in self._entered):
            self.warn(f"uses a pattern within a pattern, {VARIES}")
        self._entered.add(definition)
        try:
            yield
        finally:
            self._entered.remove(definition)

    def picture(self, element: Element, style: Style) -> Art:
        file = element.origin and element.origin.file
        beside = file if file and file in self.references.files else self._name
        reference = element.attributes["href"].strip()
        try:
            art = self._supplies.picture(reference, style.color, beside)
        except InputError as error:
            raise _PictureError(error) from None
        if not self.strict and (use := varying_use(element, art)):
            self.warn(f"uses an SVG file {use}, {VARIES}")
        return art

    def passed_over(self, fault: object) -> None:
        self._report(fault, self.strict)

    def warn(self, message: str) -> None:
        self._open[-1][1].append(Flaw(f"{self._name} {message}.", fatal=False))

    def _report(self, fault: object, fatal: bool) -> None:
        element, flaws = self._open[-1]
        label = f" id='{element.attributes['id']}'" if "id" in element.attributes else ""
        flaws.append(Flaw(f"{self._name}, <{element.tag}{label}>: {fault}.", fatal))

    def _new(self, key: Key) -> Drawn:
        if len(self._open) >= 2 * MAX_DEPTH:
            raise InputError(f"{self._name}: its <use> elements nest too deep.")
        count, uses = self._count, self._local_uses + self.references.lookups
        self._blends = False
        node = self._with_flaws(*key)
        local = self._local_uses + self.references.lookups > uses
        drawn = Drawn(node, self._count - count + 1, self._blends, local)
        if not self._cycles:  # or else it may depend on the way in
            (self._local if local else self._shared)[key] = drawn
        return drawn

    def _with_flaws(self, element: Element, parent: Style, view: Box) -> Node:
        """Return an element's node, which carries its flaws and says where it came from."""
        if not element.seen():
            return NOTHING
        flaws: list[Flaw] = []
        self._open.append((element, flaws))
        node: Node = NOTHING
        try:
            node = self._repaired(element, parent, view)
        except _PictureError as error:
            flaws.append(Flaw(str(error)))
        except ValueError as error:
            self._report(error, self.strict or not isinstance(error, MissingError))
        self._open.pop()
        holder = element.tag in ("g", "svg")  # whose cell is not to blame for its children's faults
        source = element.attributes.get(SOURCE, "") if flaws or not holder else ""
        if may_be_unsupported(element):
            flaws += unsupported(element, self._name, self.strict)
        if flaws:
            self._local_uses += 1
            return Group((node,), IDENTITY, None, (*flaws,), source, origin=element.origin)
        if node is NOTHING or not isinstance(node, Group):
            return node
        if not source and node.origin == element.origin:
            return node
        named = node.named(source, element.origin)
        self.boxes.share(node, named)
        return named

    def _repaired(self, element: Element, parent: Style, view: Box) -> Node:
        """Return an element's node. One whose geometry cannot be read is rewritten and retried."""
        try:
            return self._placed(element, parent, view)
        except ValueError as error:
            from pnp.drawing.svg.repairs import with_ems, without_faults

            if mended := with_ems(element, self._font(inherit(parent, element.attributes, []))):
                return self._repaired(mended, parent, view)
            if isinstance(error, MissingError) or not (mended := without_faults(element)):
                raise
            node = self._placed(mended, parent, view)
            self.passed_over(error)
            return node

    def _placed(self, element: Element, parent: Style, view: Box) -> Node:
        """Return an element with its effects, its opacity and its transform."""
        attributes, style = element.attributes, self.style(element.attributes, parent)
        opacity, blend = style.opacity, None
        if opacity < 1 and has_one_paint(element, style):
            opacity = 1
        elif opacity < 1:
            style = style.replace(opacity=1)
        node = self._content(element, style, view)
        if self._blends and (len(self._open) == 1 or _isolates(attributes)):
            node, self._blends = isolated(node), False
        if not EFFECTS.isdisjoint(attributes):
            node = with_effects(node, attributes, style.replace(opacity=1), view, self)
            blend = blend_of(attributes, self)
        self._blends = bool(blend) or (self._blends and opacity == 1)
        transform = IDENTITY
        if "transform" in attributes:
            transform = transform_of(attributes, view, partial(self.boxes.of, node))
        if element.tag == "use":
            transform = structure.with_offset(transform, element, view)
        if transform == IDENTITY and opacity == 1 and not blend:
            return node
        return Group((node,), transform, opacity=opacity, blend=blend, origin=element.origin)

    def style(self, attributes: Mapping[str, str], parent: Style) -> Style:
        """Return an element's style. Cards that differ only in text share their attributes."""
        key = id(attributes), parent
        if (known := self._styles.get(key)) is None:
            own = tuple([pair for pair in attributes.items() if pair[0] not in _NO_STYLE])
            style, faults = _inherited(parent, own)
            if faults and "font-size" in attributes:  # which may be in the parent font's units
                from pnp.drawing.svg.repairs import in_ems

                size = in_ems(attributes["font-size"], self._font(parent))
                style, faults = _inherited(parent, (*own, ("font-size", size)))
            # It holds on to the attributes, so that their id is not used again.
            known = self._styles[key] = style, faults, attributes
        for fault in known[1]:
            self.passed_over(fault)
        return known[0]

    def _font(self, style: Style) -> Font:
        return (self.typography.fonts.family(style.font_family) or SANS).regular

    def _content(self, element: Element, style: Style, view: Box) -> Node:
        if element.tag in ("text", "flowRoot"):
            return painted_text(element, style, view, self, self._text)
        if len(self._open) == 1:
            return structure.draw_root(element, style, view, self)
        if element.tag == "foreignObject":
            raise ValueError("HTML cannot be drawn. Save the text as plain SVG text")
        if element.tag not in _DRAWERS:
            raise MissingError("this is no element that SVG draws")
        return _DRAWERS[element.tag](element, style, view, self)

    def _text(self, element: Element, style: Style, view: Box) -> Group:
        def outline(shape: str | Element) -> Path:
            found = self.references[shape] if isinstance(shape, str) else shape
            return outline_of(found, self.references, view)

        for tag in undrawn_tags(element):
            self.passed_over(f"<{tag}> cannot be drawn. Convert the text to paths")
        if self.strict or wraps(element):
            return draw_text(element, style, view, self.typography, outline)
        from pnp.drawing.svg.picture_text import draw_picture_text

        return draw_picture_text(element, style, view, self)


@lru_cache(maxsize=4096)
def _inherited(parent: Style, own: tuple[tuple[str, str], ...]) -> tuple[Style, list[str]]:
    """Return a style and its faults. Far more elements differ in their geometry than in style."""
    faults: list[str] = []
    return inherit(parent, dict(own), faults), faults


def _isolates(attributes: Mapping[str, str]) -> bool:
    plain = ("none", "normal", "auto")
    return any(attributes.get(name, "none") not in plain for name in EFFECTS)


@lru_cache(maxsize=256)
def _root_style(colour: str, view: Box, template: bool) -> Style:
    return Style(color=colour, diagonal=diagonal(view), in_picture=not template)
