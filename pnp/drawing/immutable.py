"""A decorator for dataclasses that are quick to define and to create."""

from dataclasses import dataclass, fields
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False, frozen_default=True)
def immutable(cls: type[T]) -> type[T]:
    """Return a dataclass that compares by identity, and that mypy lets nobody change.

    `frozen=True` would check the same as the program runs, but doubles the time to define
    the class, and to create each object.
    """
    cls.__repr__ = _repr  # type: ignore[method-assign]
    cls.__doc__ = cls.__doc__ or cls.__name__  # or a docstring is made of its signature
    return dataclass(eq=False, repr=False, slots=True, weakref_slot=True)(cls)


def _repr(self: Any) -> str:
    """Show an object as a dataclass does, which would compile this anew for each class."""
    values = ", ".join(f"{field.name}={getattr(self, field.name)!r}" for field in fields(self))
    return f"{type(self).__name__}({values})"
