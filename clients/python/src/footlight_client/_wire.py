"""Turns Python's names and dataclasses into the protocol's JSON, and back."""

from dataclasses import asdict, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def write(params: dict[str, Any]) -> dict[str, Any]:
    """Leaves out what is None, so that the server's default holds."""
    return {
        _camel_case(name): asdict(value) if is_dataclass(value) and not isinstance(value, type) else value
        for name, value in params.items()
        if value is not None
    }


def read(kind: type[T], data: Any) -> T:
    """Fields that a newer server adds are ignored."""
    return cast(T, _read(kind, data))


@cache
def _fields(kind: Any) -> list[tuple[str, str, Any]]:
    return [(name, _camel_case(name), hint) for name, hint in get_type_hints(kind).items()]


def _read(kind: Any, data: Any) -> Any:
    if data is None:
        return None
    if get_origin(kind) is UnionType:
        return _read(get_args(kind)[0], data)
    if get_origin(kind) is list:
        return [_read(get_args(kind)[0], item) for item in data]
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: _read(hint, data.get(key)) for name, key, hint in _fields(kind)})
    return data
