"""A book's Markdown, and the line of its file from which each part came."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from pnp.errors import InputError
from pnp.faces.renderer import FaceRenderer
from pnp.files import read_text
from pnp.templating.markdown import fill_manuscript

_COMPARED = 200
"""Characters at the start of a line that are enough to know it by."""


class Manuscript(NamedTuple):
    name: str
    source: str
    """As it is in the file."""
    text: str
    """With its placeholders filled in, which may add lines or take some away."""

    def place(self, line: int) -> str:
        """Return the file and line behind a line of `text`, which counts from 0."""
        filled, written = (
            [row.strip()[:_COMPARED] for row in whole.split("\n")]
            for whole in (self.text, self.source)
        )
        if self.source.rstrip() == self.text.rstrip():
            return f"{self.name}, line {line + 1}"
        wanted, repeats = filled[line], filled[:line].count(filled[line])
        if wanted not in written:
            computed = [row for row in written if "{" in row] or written
            wanted, repeats = get_close_matches(wanted, computed, 1, 0)[0], 0
        alike = [number for number, row in enumerate(written, 1) if row == wanted]
        return f"{self.name}, line {alike[min(repeats, len(alike) - 1)]}"

    @contextmanager
    def blaming(self, line: int) -> Iterator[None]:
        """Put the file and line in front of the message of any `InputError` from inside."""
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.place(line)}: {error}") from None


def read_manuscript(name: str, renderer: FaceRenderer) -> Manuscript:
    """Read a Markdown file of the kit, in the language being printed, and fill it in."""
    name, context = renderer.text(name), renderer.context
    if language := context.language:  # `rules_de.md` is the German for `rules.md`
        stem, dot, suffix = name.rpartition(".")
        own = (f"{stem}_{code}{dot}{suffix}" for code in (language, language.split("-")[0]))
        name = next(filter(context.assets.file, own), name)
    if not (file := context.assets.file(name)):
        raise InputError(f"there is no file '{name}' in the kit's folder.")
    source, scope = read_text(file), {**renderer.scope, "piece": context.page_size._asdict()}
    filled, names = fill_manuscript(source, name, scope, context.assets)
    context.books_read.update(map(".".join, names))
    context.inputs.add_text(filled)
    return Manuscript(name, source, filled)
