"""The `{{ … }}` of templates and of `kit.toml`: Jinja expressions, run in its sandbox.

Only a kit's own files are ever compiled. A cell is a value, and what is in it is never run.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from inspect import isroutine
from typing import Any

from pnp.drawing.markup import unstyled
from pnp.errors import InputError
from pnp.tables.cells import Styled
from pnp.tables.model import Row, key_of
from pnp.templating.work_limit import TooMuchWork, spend

Scope = Mapping[str, Any]
Names = tuple[tuple[str, ...], ...]
"""Dotted names, each split at its dots."""

HEADING = re.compile(r"[\w\s]+")
"""A placeholder may also be a column's heading as it was typed: `{{ Hit Points }}`."""

MAX_TURNS = 20_000

_LOOP = re.compile(r"\s*(\w+)\s+in\s+(.+)", re.DOTALL)
_DOTTED_NAME = re.compile(r"\s*[\w.]+\s*")
_MOST_BRACES = 8
"""How many `}}` within one placeholder are tried as its end."""
_PLAIN = frozenset([str, int, float, bool, type(None), type(...)])
"""Values that cannot change."""


def evaluate(expression: str, scope: Scope) -> Any:
    steps, heading, names = _parsed(expression)
    if steps[0] in scope:  # most placeholders only name a cell, and need not wait for Jinja
        value, rest = look_up(steps, scope)
        if not rest:
            return value
    if heading and heading in scope:
        return scope[heading]
    # A template reckons the same lengths for card after card, and Jinja is slow to start on each.
    inputs = values_of(names, scope)
    if not _PLAIN.issuperset(map(type, inputs)):
        return _run(expression, scope)
    if not (result := _result_for(expression, *inputs)):
        result.append(_run(expression, scope))
    return result[0]


def _run(expression: str, scope: Scope) -> Any:
    from pnp.templating.jinja.sandbox import explained, run_expression

    with explained(f"{{{{ {expression.strip()} }}}}", scope):
        return run_expression(expression, scope)


@lru_cache(maxsize=4096, typed=True)
def _result_for(expression: str, *inputs: object) -> list[Any]:
    """Return a place for the result, which is empty the first time."""
    return []


def look_up(steps: tuple[str, ...], scope: Scope) -> tuple[Any, tuple[str, ...]]:
    """Follow a dotted name through tables. Return what is there, and the steps left."""
    value: Any = scope
    for n, step in enumerate(steps):
        if not isinstance(value, dict) or step not in value:
            return value, steps[n:]
        value = value[step]
    return value, ()


@cache
def names_in(expression: str) -> Names:
    """Return the names that an expression may read, such as `item.strength`."""
    if _DOTTED_NAME.fullmatch(expression):
        return (tuple(expression.strip().split(".")),)
    from pnp.templating.jinja.syntax import dotted_names

    return tuple(dict.fromkeys(dotted_names(expression)))


@lru_cache(maxsize=4096)
def split_placeholders(text: str) -> tuple[str, ...]:
    """Return the text before the first `{{ … }}`, its expression, the text after it, and so on."""
    parts: list[str] = []
    done = 0
    while (start := text.find("{{", done)) >= 0 and (end := _end_of(text, start + 2)) >= 0:
        parts += [text[done:start], text[start + 2 : end]]
        done = end + 2
    return (*parts, text[done:])


def placeholders_in(text: str) -> tuple[str, ...]:
    """Return the expression of each `{{ … }}` in a text."""
    return split_placeholders(text)[1::2] if "{{" in text else ()


def _end_of(text: str, start: int) -> int:
    """Return where a placeholder ends: at the first `}}` that is no part of its expression."""
    end = first = text.find("}}", start)
    if first >= 0 and not set("'\"{").isdisjoint(text[start:first]):
        from pnp.templating.jinja.syntax import is_expression

        for _ in range(_MOST_BRACES):
            if (later := text.find("}}", end + 1)) < 0 or is_expression(text[start:end]):
                return end
            end = later
    return first


def values_of(names: Names, scope: Scope) -> list[Any]:
    """Return what each dotted name leads to, or `...` for a word that is not in the scope."""
    values = []
    for name in names:
        value: Any = scope
        try:
            for step in name:
                value = value[step]
        except (KeyError, TypeError):  # the rest may be an attribute, as in `title.upper()`
            value = ... if value is scope else value
        values.append(value)
    return values


def fill(text: str, scope: Scope, *, styles: bool = False) -> str:
    """Return text with its placeholders filled in. With `styles`, cells keep theirs."""
    if "{{" not in text:
        return text
    parts = list(split_placeholders(text))
    parts[1::2] = [
        _with_styles(expression, scope) if styles else shown(evaluate(expression, scope))
        for expression in parts[1::2]
    ]
    try:
        spend(sum(map(len, parts)))
    except TooMuchWork as error:
        raise InputError(f"{text.strip()[:60]}: {error}.") from None
    return "".join(parts)


def _with_styles(expression: str, scope: Scope) -> str:
    """Return an expression's text, with the marks of the styled cells that went into it."""
    value = evaluate(expression, scope)
    if isinstance(value, Styled):
        return value.marked
    text, (steps, _, names) = shown(value), _parsed(expression)
    if look_up(steps, scope)[0] is value or not any(
        isinstance(cell, Styled) for cell in values_of(names, scope)
    ):
        return text
    # As in `text | upper`. The marks must not change what is said, as they would change a length.
    cells = {first: _marked(scope[first]) for first, *_ in names if first in scope}
    marked = shown(evaluate(expression, {**scope, **cells}))
    return marked if unstyled(marked) == text else text


def _marked(value: Any) -> Any:
    if isinstance(value, Row):
        return {key: _marked(cell) for key, cell in value.items()}
    return value.marked if isinstance(value, Styled) else value


def shown(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return f"{value:z.4f}".rstrip("0").rstrip(".")
    if callable(value) and isroutine(
        value
    ):  # as `title.upper` is, which would print as an address in memory
        raise InputError("a placeholder names a function. Put () after it.")
    return "" if value is None else str(value)


def loop_parts(loop: str) -> tuple[str, str]:
    """Return the name that a loop sets, and the expression that it runs over."""
    match = _LOOP.fullmatch(loop)
    return (match[1], match[2]) if match else ("turn", loop)


def turns(loop: str, scope: Scope) -> list[dict[str, Any]]:
    """Return what each turn of `name in list`, or of a bare count, adds to the scope."""
    name, source = loop_parts(loop)
    items = evaluate(source, scope)
    if isinstance(items, int | float | str):
        items = range(1, whole_number(items, f"'{source.strip()}'", MAX_TURNS) + 1)
    if not isinstance(items, Iterable):
        raise InputError(f"'{source.strip()}' is not a list or a count.")
    listed = list(items)
    if len(listed) > MAX_TURNS:
        raise InputError(f"'{loop}' repeats more than {MAX_TURNS:,} times.")
    return [{name: item, "loop": loop_values(n, len(listed))} for n, item in enumerate(listed)]


def loop_values(turn: int, length: int) -> dict[str, int]:
    """Return what templates see as `loop` on a turn, which counts from 0."""
    return {"index": turn + 1, "index0": turn, "length": length}


def whole_number(value: object, what: str, most: int) -> int:
    """Return a count from a number or from a cell. An empty cell is 0."""
    text = shown(int(value) if isinstance(value, bool) else value).strip()
    match = re.fullmatch(r"([0-9]{0,12})(?:[.,]0{1,2})?", text)
    if not match or int(match[1] or 0) > most:
        raise InputError(f"{what} must be a whole number from 0 to {most:,}, not '{text[:40]}'.")
    return int(match[1] or 0)


@cache
def _parsed(expression: str) -> tuple[tuple[str, ...], str, Names]:
    """Return an expression as one dotted name, as a column's heading, and as the names in it."""
    heading = key_of(expression) if HEADING.fullmatch(expression) else ""
    return tuple(expression.strip().split(".")), heading, names_in(expression)
