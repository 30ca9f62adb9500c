"""The engines keep their state in tuples, so that a bot cannot change what it is shown."""

from collections.abc import Iterator
from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

T = TypeVar("T")


def replaced(values: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[place] = value
    return tuple(changed)


def without(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    place = values.index(value)
    return values[:place] + values[place + 1 :]


class TupleStruct(Struct, frozen=True, order=True):
    """A struct that a bot can also unpack, index and copy as it would a named tuple.

    A struct is quicker than one to make and to read.
    """

    def __iter__(self) -> Iterator[Any]:
        return iter(astuple(self))

    def __len__(self) -> int:
        return len(self.__struct_fields__)

    def __getitem__(self, place: int | slice) -> Any:
        return astuple(self)[place]

    def _replace(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def _asdict(self) -> dict[str, Any]:
        return asdict(self)
