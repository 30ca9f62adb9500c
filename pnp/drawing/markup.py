"""The little markup of a cell: `**bold**`, `*italic*` and `[icon]`. All else prints as typed."""

import re
from collections.abc import Callable, Iterator

from pnp.drawing.model import Art
from pnp.drawing.spans import Run, Span

Icons = Callable[[str], Art | None]

# Stars count only where they hug words, so that `2 * 3 * 4`, `2*3*4` and `*/*` stay as they are.
_MARKUP = re.compile(
    r"""
      \\(?P<escaped>[*\[])
    | \[(?P<icon>[\w-]{1,60})\]
    | (?<![\w*]) (?P<stars>\*{1,3}) (?=\**[\w\[("'“‘„«¿¡+\-−♠♥♦♣])
      (?P<words>(?:\\.|(?>\*\*[^*]+\*\*|\*[^*]+\*|\*)|[^\\*]){1,1000}?)
      (?<=[\w\])"'”’»%.,:;!?…♠♥♦♣*]) (?P=stars) (?![\w*])
    """,
    re.VERBOSE | re.DOTALL,
)


def parse_markup(run: Run, icons: Icons) -> list[Span]:
    if "*" not in run.text and "[" not in run.text:
        return [run]
    spans: list[Span] = []
    for span in _spans(run, icons):
        last = spans[-1] if spans else None
        if isinstance(last, Run) and isinstance(span, Run) and last[1:] == span[1:]:
            spans[-1] = last._replace(text=last.text + span.text)
        elif not isinstance(span, Run) or span.text:
            spans.append(span)
    return spans


def _spans(run: Run, icons: Icons) -> Iterator[Span]:
    done = 0
    for match in _MARKUP.finditer(run.text):
        yield run._replace(text=run.text[done : match.start()])
        done = match.end()
        if stars := len(match["stars"] or ""):
            bold, italic = run.bold or stars > 1, run.italic != (stars != 2)
            yield from _spans(Run(match["words"], bold, italic, run.colour), icons)
        elif match["icon"] and (icon := icons(match["icon"])):
            yield icon
        else:
            yield run._replace(text=match["escaped"] or match[0])
    yield run._replace(text=run.text[done:])
