"""Jinja, set up so that a kit from a stranger can compute but do no harm."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import islice
from typing import Any

from jinja2 import (
    StrictUndefined,
    TemplateError,
    TemplateSyntaxError,
    Undefined,
    UndefinedError,
    nodes,
)
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from pnp.drawing.colours import WHITE
from pnp.drawing.svg.values import parse_colour
from pnp.errors import InputError, suggest
from pnp.kits.card_layout import lines_of, paragraphs_of

MAX_MANUSCRIPT = 1_000_000
"""Characters, after the placeholders are filled in. No text or list on the way may be longer."""

MAX_STEPS = 200_000
"""Turns of a book's loops, and calls of its macros."""

_LARGEST_NUMBER = 10**100
_STEPS: ContextVar[int] = ContextVar("steps")

_CALL = re.compile(r"""('[^']*'|"[^"]*"|[|.]\s*\w+)|\b(?:min|max|range)\(""")
"""A call of one of our functions, or else (in group 1) text, a filter or a method."""


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["+", "*", "**"])

    def make_globals(self, d: Mapping[str, Any] | None) -> dict[str, Any]:
        """Jinja copies these for every expression, and its own `ChainMap` is slow to copy."""
        return {**self.globals, **(d or {})}

    def getattr(self, obj: Any, attribute: str) -> Any:
        """A column called `items` or `values` is that column, not the method of a dict."""
        if isinstance(obj, Mapping) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            return math.pow(left, right)
        if operator == "+":
            return _bounded(left + right)
        for many, times in ((left, right), (right, left)):
            if isinstance(many, Sized) and isinstance(times, int):
                if isinstance(many, str):
                    raise TypeError("a cell is text, so write (cell | int) to reckon with it")
                if len(many) * times > MAX_MANUSCRIPT:
                    raise ValueError("the list is too long")
        return _bounded(left * right)


def _bounded(value: Any) -> Any:
    if isinstance(value, str | list | tuple) and len(value) > MAX_MANUSCRIPT:
        raise ValueError(f"a text or list is longer than {MAX_MANUSCRIPT:,}")
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        raise ValueError("a number is too large")
    return value


def _counted(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        _STEPS.set(_STEPS.get() + 1)
        if _STEPS.get() > MAX_STEPS:
            raise ValueError(f"its loops and macros take more than {MAX_STEPS:,} steps")
        yield item


def _guarded(tree: nodes.Template) -> nodes.Template:
    """Jinja has no hook for loops, macros, `~` or `set`, which can run on and print nothing."""

    def through(name: str, node: Any) -> nodes.Filter:
        return nodes.Filter(node, name, [], [], None, None, lineno=getattr(node, "lineno", 1))

    for macro in list(tree.find_all(nodes.Macro)):
        once = nodes.For(nodes.Name("_", "store"), nodes.Const((0,)), [], [], None, False)
        macro.body.insert(0, once.set_lineno(macro.lineno))
    for loop in list(tree.find_all(nodes.For)):
        loop.iter = through("_counted", loop.iter)
    for joined in list(tree.find_all(nodes.Concat)):
        joined.nodes = [through("_bounded", part) for part in joined.nodes]
    for block in list(tree.find_all(nodes.AssignBlock)):
        block.filter = through("_bounded", block.filter)
    return tree


def _tint(code: str, share: float = 0.85) -> str:
    return parse_colour(code).mixed(WHITE, min(1, max(0, share))).hex


def _shade(code: str, share: float = 0.4) -> str:
    return parse_colour(code).mixed(parse_colour("black"), min(1, max(0, share))).hex


def _contrast(code: str) -> str:
    """The colour in which text can be read on another."""
    return "#211d1a" if parse_colour(code).lightness > 0.58 else "#ffffff"


def _lines(text: str, letters: float) -> int:
    return lines_of(paragraphs_of(text), letters)


_JINJA = _Sandbox(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, optimized=False)
_JINJA.filters.update(tint=_tint, shade=_shade, contrast=_contrast, lines=_lines)
_JINJA.filters.update(_bounded=_bounded, _counted=_counted)
_JINJA.globals = {"range": _JINJA.globals["range"], "min": min, "max": max}
_JINJA.globals |= {f"_{name}": function for name, function in _JINJA.globals.items()}
del _JINJA.filters["random"]  # the same inputs give the same bytes


def run_expression(expression: str, scope: Mapping[str, Any]) -> Any:
    value = _compiled(expression)(scope)
    if isinstance(value, Iterator):
        value = list(islice(value, MAX_MANUSCRIPT + 1))
    for part in value if isinstance(value, list | tuple) else [value]:
        if isinstance(part, Undefined):
            str(part)  # raises the error that names it
    return _bounded(value)


def run_document(source: str, scope: Mapping[str, Any], show: Callable[[Any], str]) -> str:
    parts, length = [], 0
    _STEPS.set(0)
    jinja = _JINJA.overlay(finalize=show)
    for part in jinja.from_string(_guarded(jinja.parse(source))).generate(scope):
        parts.append(part)
        if (length := length + len(part)) > MAX_MANUSCRIPT:
            raise ValueError(f"the text is longer than {MAX_MANUSCRIPT:,} characters")
    return "".join(parts)


@contextmanager
def explained(where: str, scope: Mapping[str, Any]) -> Iterator[None]:
    """Turns whatever a user's expression raises into a message that starts with `where`."""
    try:
        yield
    except UndefinedError as error:
        name = re.findall(r"'(.*?)'", str(error))[-1:] or [str(error)]
        inner = (key for value in scope.values() if isinstance(value, dict) for key in value)
        known = list(scope) if str(error).endswith("is undefined") else sorted(set(map(str, inner)))
        raise InputError(f"{where}: there is no '{name[0]}'. {suggest(name[0], known)}") from None
    except TemplateSyntaxError as error:
        line = "" if where.startswith("{{") else f", line {error.lineno}"
        raise InputError(f"{where}{line}: {str(error.message).rstrip('.')}.") from None
    except RecursionError:
        raise InputError(f"{where}: it calls itself without end, or nests too deep.") from None
    except MemoryError:
        raise InputError(f"{where}: the result is too large for the memory.") from None
    except (
        InputError,
        TemplateError,
        ArithmeticError,
        AssertionError,
        AttributeError,
        LookupError,
        NameError,  # Jinja compiles 1e999 to `inf`
        SyntaxError,
        TypeError,
        ValueError,
    ) as error:
        raise InputError(f"{where}: {str(error).rstrip('.')}.") from None


@cache
def _compiled(expression: str) -> Callable[[Mapping[str, Any]], Any]:
    # A column called Max would otherwise hide the function from every template.
    calls = _CALL.sub(lambda found: found[1] or f"_{found[0]}", expression)
    return _JINJA.compile_expression(calls, undefined_to_none=False)
