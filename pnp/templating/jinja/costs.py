"""Works out what a filter, method or operator will cost, before it is run."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Sized
from itertools import islice
from string import Formatter
from typing import Any

from pnp.templating.work_limit import MAX_WORK, TooMuchWork, spend

MAX_LENGTH = 1_000_000
"""Characters of a text, or items of a list."""

LARGEST_NUMBER = 10**100

_CALL, _ITEM = 25, 8
"""What a call and a list's item cost, where a character costs 1."""

_TEXTS, _CONTAINERS = (str, bytes), (list, tuple, dict)
_SCALARS = frozenset([int, float, bool, type(None)])
_PERCENT_FIELD = re.compile(r"%(?:\([^)]*\))?([-#+ *.\d]*)")


def charge(name: str, value: Any, arguments: Sequence[Any]) -> None:
    """Count an operation on `value` against the work limit."""
    spend(_CALL + size(value) + sum(map(size, arguments)))
    if growth := GROWTH.get(name):
        spend(growth(value, arguments))


def bounded(value: Any) -> Any:
    """Return a result, unless it is too large to keep or to print."""
    if type(value) is float:
        return value
    if isinstance(value, Iterator):
        value = list(islice(value, MAX_LENGTH + 1))
    if isinstance(value, (str, list, tuple)) and len(value) > MAX_LENGTH:
        raise ValueError(f"a text or list is longer than {MAX_LENGTH:,}")
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise ValueError("a number is too large")
    if isinstance(value, _CONTAINERS):
        spend(size(value))
        if printed_size(value) > MAX_WORK:
            raise TooMuchWork
    return value


def size(value: Any) -> int:
    """Return the cost of going through a value once, and not into its items."""
    if isinstance(value, _TEXTS):
        return len(value)
    return _ITEM * len(value) if isinstance(value, (*_CONTAINERS, range)) else 0


def printed_size(value: Any, seen: dict[int, int] | None = None) -> int:
    """Return about how long a value is as text. A list may hold one large thing many times."""
    if not isinstance(value, _CONTAINERS):
        return len(value) if isinstance(value, _TEXTS) else _ITEM
    seen = {} if seen is None else seen
    if id(value) not in seen:
        items = value.values() if isinstance(value, dict) else value
        kinds = set(map(type, items))
        if kinds <= _SCALARS:
            seen[id(value)] = size(value)
        elif kinds == {str}:
            seen[id(value)] = len(items) + sum(map(len, items))
        else:
            seen[id(value)] = size(value) + sum(printed_size(item, seen) for item in items)
    return seen[id(value)]


def _widest(_: Any, arguments: Sequence[Any]) -> float:
    """Return the largest of the arguments, as a number or as the length of a text."""
    numbers = (abs(given) for given in arguments if isinstance(given, int | float))
    return max([0, *numbers, *map(size, arguments)])


def _padded_list(value: Any, arguments: Sequence[Any]) -> float:
    return _widest(value, arguments) * (2 * _CALL + sum(map(printed_size, arguments)))


def _indented(value: Any, arguments: Sequence[Any]) -> float:
    return printed_size(value) * (1 + _widest(value, arguments))


def _replaced(value: Any, arguments: Sequence[Any]) -> float:
    texts = [str(given) for given in arguments]
    return max(map(str(value).count, texts), default=0) * max(map(len, texts), default=0)


def _joined(value: Any, arguments: Sequence[Any]) -> float:
    """Return the length of the text that `join` would make.

    The filter is given the separator, and the method is given the items.
    """
    one, other = value, arguments[0] if arguments else ""
    return max(_length(one) * printed_size(other), _length(other) * printed_size(one))


def _summed(value: Any, arguments: Sequence[Any]) -> float:
    lists = any(isinstance(given, list | tuple) for given in arguments)
    return _length(value) * printed_size([value, arguments]) if lists else 0


def _formatted(value: Any, arguments: Sequence[Any]) -> float:
    """Return the greatest length of the text that formatting could make.

    Each field may be as wide as its own digits say, or as any argument is or says.
    """
    if not isinstance(value, _TEXTS):
        return 0
    text = value if isinstance(value, str) else value.decode("latin-1")
    fields = _PERCENT_FIELD.findall(text)
    try:
        fields += [spec for _, name, spec, _ in Formatter().parse(text) if name is not None]
    except ValueError:  # a lone brace, which `%` allows
        fields += [text] * text.count("{")
    if any("*" in field or "{" in field for field in fields):
        fields.append(str(arguments))
    widths = (float(digits) for field in set(fields) for digits in re.findall(r"\d+", field))
    return len(fields) * (max(widths, default=0) + printed_size(list(arguments)))


def _slow(value: Any, arguments: Sequence[Any]) -> float:
    """Return the cost of a filter whose time grows with the square of the text."""
    length = printed_size(value)
    return length * (length / 100 + _CALL + sum(map(size, arguments)))


def _length(value: Any) -> int:
    return len(value) if isinstance(value, Sized) else 1


GROWTH: Mapping[str, Callable[[Any, Sequence[Any]], float]] = {
    **dict.fromkeys(["center", "ljust", "rjust", "zfill", "to_bytes"], _widest),
    **dict.fromkeys(["batch", "slice"], _padded_list),
    **dict.fromkeys(["indent", "expandtabs", "tojson"], _indented),
    **dict.fromkeys(["format", "format_map", "%"], _formatted),
    **dict.fromkeys(["wordwrap", "striptags", "urlize", "pprint", "encode", "decode"], _slow),
    **dict.fromkeys(
        ["trim", "strip", "lstrip", "rstrip"], lambda v, a: size(v) * _widest(v, a) / 8
    ),
    **dict.fromkeys(["title", "sort", "unique", "groupby"], lambda v, _: _CALL * _length(v)),
    **dict.fromkeys(["string", "~"], lambda value, _: printed_size(value)),
    "join": _joined,
    "replace": _replaced,
    "round": lambda value, arguments: _widest(value, arguments) ** 2,
    "sum": _summed,
    "translate": lambda value, arguments: size(value) * printed_size(list(arguments)),
}
"""The filters and methods that can cost much more than the size of what they are given."""
