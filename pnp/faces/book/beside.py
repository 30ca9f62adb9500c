"""Runs text beside a picture, and on below it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from pnp.drawing.geometry import translate
from pnp.drawing.model import Group
from pnp.drawing.spans import Run, Span, TextStyle
from pnp.drawing.text import fitted_leading, line_count, text_rows
from pnp.drawing.typesetting.breaks import unbreakable_parts
from pnp.faces.book.paragraph import set_paragraph
from pnp.faces.book.rows import Row, height, merged, shifted

GAP = 3.0
"""Between a picture and the text beside it."""

_BELOW = 0.8
_LEAST_LINES_BELOW = 2
_TOO_WIDE = Run(" " + "0" * 300)


@dataclass
class Beside:
    """A picture at one side of a column, and the rows that have been set beside it so far."""

    figure: Row
    figure_width: float
    on_left: bool
    column: float
    centred: bool = False
    """Whether text that is shorter than the picture stands level with its middle."""
    rows: list[Row] = field(default_factory=list)

    @property
    def width(self) -> float:
        """What is left for the text."""
        return self.column - self.figure_width - GAP

    @property
    def depth(self) -> float:
        """How much further down the picture reaches than the text."""
        return self.figure.height + _BELOW - height(self.rows)

    def add_paragraph(self, spans: Sequence[Span], style: TextStyle, gap: float) -> list[Row]:
        """Add the lines that stand beside the picture, and return the rest at the full width."""
        style = fitted_leading(spans, style)
        pitch = style.size * style.leading
        fitting = max(1, -int((gap * bool(self.rows) - self.depth) // pitch))
        whole = style.replace(hyphens=False)
        head, tail = spans, list[Span]()
        if line_count(spans, self.width, style) >= fitting + _LEAST_LINES_BELOW:
            head, tail = _split(spans, fitting, self.width, whole)
        if tail:
            # A word that goes to a further line keeps the last one here justified.
            count = line_count(head, self.width, whole)
            rows = [Row(line, pitch) for line in text_rows([*head, _TOO_WIDE], self.width, whole)]
            rows = rows[:count]
        else:
            rows = set_paragraph(spans, self.width, style)
        self.rows += [rows[0]._replace(gap=gap), *rows[1:]]
        return set_paragraph(tail, self.column, style) if tail else []

    def finished(self) -> list[Row]:
        """Return the picture and the rows beside it as one, and then any rows below it."""
        rows = shifted(self.rows, self.figure_width + GAP if self.on_left else 0)
        count = next(
            (n for n in range(1, len(rows)) if height(rows[:n]) >= self.figure.height), len(rows)
        )
        text = merged(rows[:count]) if rows else Row(Group(), 0)
        spare = max(0, self.figure.height - text.height)
        x = 0 if self.on_left else self.column - self.figure_width
        parts = (
            Group((self.figure.drawing,), translate(x, _BELOW * (not self.centred))),
            Group((text.drawing,), translate(0, spare / 2 * self.centred)),
        )
        tall = max(text.height, self.figure.height + _BELOW)
        return [Row(Group(parts), tall, self.figure.gap, text.sticky, text.headings), *rows[count:]]


def _split(
    spans: Sequence[Span], lines: int, width: float, style: TextStyle
) -> tuple[list[Span], list[Span]]:
    """Return as many words as fit in so many lines, and the rest."""
    words: list[Span] = []
    ends = []
    for span in spans:
        if not isinstance(span, Run):
            words.append(span)
            continue
        parts = unbreakable_parts(span.text)
        for n, part in enumerate(parts, 1):
            words.append(span._replace(text=part))
            ends += [len(words)] if n < len(parts) or part.endswith((" ", "\n")) else []
    fitting = bisect_right(ends, lines, key=lambda end: line_count(words[:end], width, style))
    if not fitting or line_count(words[: ends[fitting - 1]], width, style) < lines:
        return words, []
    return words[: ends[fitting - 1]], words[ends[fitting - 1] :]
