"""The engines keep their state in tuples, so that a bot cannot change what it is shown."""

from typing import TypeVar

T = TypeVar("T")


def replaced(values: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[place] = value
    return tuple(changed)


def without(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    place = values.index(value)
    return values[:place] + values[place + 1 :]


make = tuple.__new__
"""`make(View, fields)` is `View(*fields)` in half the time. It needs every field, in order."""
