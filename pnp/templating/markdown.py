"""Fills in a rule book's Markdown. A value goes in as text, with only the markup of a cell."""

import re
from typing import Any

from pnp.drawing.asset_loader import AssetLoader
from pnp.drawing.markup import parse_markup
from pnp.drawing.spans import Run
from pnp.templating.expressions import Names, Scope, shown
from pnp.templating.jinja.sandbox import explained, run_document
from pnp.templating.jinja.syntax import parse_document


def fill_manuscript(source: str, name: str, scope: Scope, assets: AssetLoader) -> tuple[str, Names]:
    """Return the filled-in text, and the names that the source reads."""

    def show(value: Any) -> str:
        icons: dict[int, str] = {}

        def icon(word: str) -> Any:
            if art := assets.icon(word):
                icons.setdefault(id(art), word)
            return art

        spans = parse_markup(Run(shown(value)), icon)
        return "".join(_markdown(s) if isinstance(s, Run) else f"[{icons[id(s)]}]" for s in spans)

    with explained(name, scope):
        tree, names = parse_document(source)
        return run_document(tree, scope, show), names


def _markdown(run: Run) -> str:
    text = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", run.text).replace("\n", " ")
    stars = "**" * run.bold + "*" * run.italic
    return re.sub(r"\S(?:.*\S)?", lambda words: f"{stars}{words[0]}{stars}", text)
