"""Lists the characters of a `<text>`, each with the place and the turn that its spans give it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from unicode_segmentation_rs import graphemes

from pnp.drawing.geometry import Box
from pnp.drawing.model import Art
from pnp.drawing.spans import Run
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.lettering import with_markup
from pnp.drawing.svg.picture_text.spans import Span, span_of
from pnp.drawing.svg.repairs import in_ems
from pnp.drawing.svg.text_properties import keeps_spaces
from pnp.drawing.svg.values import parse_length, parse_numbers
from pnp.drawing.typesetting.paragraphs import cased

_ICON = "\N{OBJECT REPLACEMENT CHARACTER}"
_ON_THE_LINE = {"x": ("x", 1), "y": ("y", 1), "dx": ("dx", 1), "dy": ("dy", 1)}
_ON_A_VERTICAL_LINE = {"x": ("y", -1), "y": ("x", 1), "dx": ("dy", -1), "dy": ("dx", 1)}


@dataclass(slots=True)
class Character:
    """A letter with its accents, or an icon."""

    text: str
    span: Span
    source: Run | Art
    places: dict[str, float] = field(default_factory=dict)
    """Its `x` and `dx` along the line, its `y` and `dy` across it, and its `rotate`."""
    after_line_feed: bool = False
    split_by_a_list: bool = False
    """Whether a list of places has one for its accent too, which is passed over."""

    @property
    def starts_chunk(self) -> bool:
        """Whether it starts a stretch that is shaped, ordered and anchored by itself."""
        return "x" in self.places or "y" in self.places


def characters_of(root: Span, view: Box, context: Context) -> list[Character]:
    characters = _collapsed(_within(root, view, context))
    _capitalize(characters)
    held: dict[Span, list[Character]] = {}
    for inner, alike in groupby(characters, lambda character: character.span):
        own = list(alike)
        for span in inner.lineage:
            held.setdefault(span, []).extend(own)
    for span, own in held.items():  # an inner span comes later, and overrides
        if span.element.tag in ("text", "tspan"):
            _give_places(span, own, view, context)
    for path, stretch in groupby(characters, lambda character: character.span.path):
        if path:
            _put_on_path(list(stretch))
    if characters:
        characters[0].places = {"x": 0, "y": 0} | characters[0].places
        _break_lines(characters)
    return characters


def _within(span: Span, view: Box, context: Context) -> Iterator[Character]:
    for child in span.element.children:
        if isinstance(child, str):
            for part in with_markup(child, span.style, span.look, context.typography):
                if isinstance(part, Art):
                    yield Character(_ICON, span, part)
                elif isinstance(part, Run):
                    case = span.look.case.replace("capitalize", "")
                    text = cased(part.text.replace("\t", " "), case, span.look.language)
                    yield from (Character(letter, span, part) for letter in graphemes(text, True))
        elif child.tag in ("tspan", "a", "textPath") and child.seen():
            if child.tag == "textPath" and span.element.tag not in ("text", "a"):
                context.passed_over(f"a <textPath> cannot be drawn in a <{span.element.tag}>")
                continue
            style = context.style(child.attributes, span.style.replace(opacity=1))
            yield from _within(span_of(child, style, span, view, context), view, context)


def _collapsed(characters: Iterator[Character]) -> list[Character]:
    """Leave out the spaces at either end and after another, unless their style keeps them."""

    def collapses(character: Character) -> bool:
        return character.text == " " and not keeps_spaces(character.span.style.typography)

    kept: list[Character] = []
    for character in characters:
        if not collapses(character) or (kept and not collapses(kept[-1])):
            kept.append(character)
    return kept[:-1] if kept and collapses(kept[-1]) else kept


def _capitalize(characters: list[Character]) -> None:
    """Apply `text-transform: capitalize`, whose words may run on from one span to the next."""
    before = " "
    for character in characters:
        if character.span.look.case == "capitalize" and not (before.isalnum() or before in "'’"):
            character.text = character.text.title()
        before = character.text[0]


def _give_places(span: Span, characters: list[Character], view: Box, context: Context) -> None:
    """Share out a span's lists of values, in which an accent uses one up."""
    names = _ON_A_VERTICAL_LINE if span.vertical else _ON_THE_LINE
    for attribute, (name, sign) in (names | {"rotate": ("rotate", 1)}).items():
        values, n = _values(span, attribute, view, context), 0
        for character in characters if values else ():
            if n >= len(values) and name != "rotate":  # whose last value serves for the rest
                break
            character.places[name] = sign * values[min(n, len(values) - 1)]
            if len(character.text) > 1 and n + 1 < len(values) and name != "rotate":
                character.split_by_a_list = True
            n += len(character.text)


def _values(span: Span, name: str, view: Box, context: Context) -> list[float]:
    if not (listed := span.element.attributes.get(name)):
        return []
    whole = view.width if "x" in name else view.height
    try:
        if name == "rotate":
            return list(parse_numbers(listed))
        lengths = in_ems(listed, span.font).replace(",", " ").split()
        return [parse_length(length, whole, span.look.size) for length in lengths]
    except ValueError as error:
        context.passed_over(f"{name}='{listed[:40]}': {error}")
        return []


def _put_on_path(characters: list[Character]) -> None:
    """Along a path `x` is the distance from its start, and `y` means nothing."""
    for character in characters:
        character.places.pop("y", None)
    characters[0].places = {"x": 0, "y": 0} | characters[0].places


def _break_lines(characters: list[Character]) -> None:
    """Start a line after each line feed that is kept, unless the file places what follows."""
    x, down = characters[0].places["x"], 0.0
    for before, character in pairwise(characters):
        down += before.span.look.leading * before.span.look.size * (before.text == "\n")
        if character.starts_chunk:
            x, down = character.places.get("x", x), 0
        elif down and character.text.strip():
            character.places |= {"x": x, "dy": down + character.places.get("dy", 0)}
            character.after_line_feed, down = True, 0
