"""Reading the lists and tables that files are made of, whoever wrote them."""

from collections.abc import Callable
from typing import Any, TypeVar

from tracker.core.errors import Refusal
from tracker.core.text import cite, clean

T = TypeVar("T")


class InEntry(Refusal):
    """A refusal that knows the innermost table of a list that it is about, to find its line."""

    def __init__(self, where: str, entry: object, refusal: Refusal) -> None:
        super().__init__(f"{where}: {refusal}")
        inner = refusal if isinstance(refusal, InEntry) else None
        self.entry: object = inner.entry if inner and isinstance(inner.entry, dict) else entry
        self.cause: str = inner.cause if inner and inner.entry is self.entry else str(refusal)


def as_table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"Expected a table of keys and values, not {cite(value)}.")
    return value


def as_text(value: object) -> str:
    """One printable line. A number that was meant as a name will do."""
    if isinstance(value, str) or (type(value) is int and abs(value) < 2**63):
        return clean(str(value))
    raise Refusal(f"Expected text in quotes, not {cite(value)}.")


def as_list(value: object) -> list[Any]:
    """A lone entry needs no list, and words may be parted by commas."""
    if isinstance(value, str):
        return [each for each in value.split(",") if each.strip()]
    return value if isinstance(value, list) else [value]


def read_list(value: object, what: str, read: Callable[[Any], T]) -> list[T]:
    """Read each entry of a list, naming the one at fault."""
    results = []
    for place, entry in enumerate(as_list(value), 1):
        try:
            results.append(read(entry))
        except Refusal as refusal:
            names = (
                [v for k, v in entry.items() if k.lower() == "name"]
                if isinstance(entry, dict)
                else []
            )
            named = f" ({cite(names[0])})" if names else ""
            raise InEntry(f"{what} {place}{named}", entry, refusal) from None
    return results
