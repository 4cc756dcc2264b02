"""The game's creatures, spells and traps. Nothing is read before it is asked for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import tomli

from tracker.api import fold

_HEADER = "\n[[combatants]]\n"
_NAME = re.compile(r'name = "(.*)"')


def _text(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class _Entry(Mapping[str, object]):
    """A creature whose name is on its first line, and whose other keys are parsed when wanted."""

    def __init__(self, text: str) -> None:
        found = _NAME.match(text)
        assert found, "each entry of creatures.toml starts with its name"
        self._name, self._text = found[1], text

    @cached_property
    def _keys(self) -> dict[str, object]:
        return dict(tomli.loads(_HEADER + self._text)["combatants"][0])

    def __getitem__(self, name: str) -> object:
        return self._name if name == "name" else self._keys[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


class Creatures(Sequence[Mapping[str, object]]):
    @cached_property
    def _entries(self) -> list[_Entry]:
        return [_Entry(each) for each in _text("creatures.toml").split(_HEADER)[1:]]

    def __getitem__(self, place: Any) -> Any:
        return self._entries[place]

    def __len__(self) -> int:
        return len(self._entries)


@cache
def spells() -> dict[str, Mapping[str, Any]]:
    """By folded name."""
    return {
        fold(name): {"name": name} | keys | ({"magic": True} if "test" in keys else {})
        for name, keys in tomli.loads(_text("spells.toml")).items()
    }


@cache
def abilities() -> list[Mapping[str, Any]]:
    traps = tomli.loads(_text("traps.toml"))
    return [*spells().values(), *({"name": name} | keys for name, keys in traps.items())]
