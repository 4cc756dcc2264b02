"""Changing one `key = value` of a hand-written file, and keeping the comments on it."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Item

from tracker.core.text import fold
from tracker.rules.keys import spell
from tracker.storage import toml_text


def identity(entry: object) -> str:
    """What tells an entry from the others as its values change. A rename leaves an id."""
    if isinstance(entry, Mapping):
        values = {spell(name): value for name, value in entry.items()}
        entry = next((values[k] for k in ("id", "name", "label", "kind") if k in values), "")
    return fold(str(entry).lstrip("+@").partition("=")[0])


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({name: _inline(each) for name, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    item: Item = tomlkit.item(value)
    return item


def new_line(name: str, value: object) -> str:
    return tomlkit.dumps({name: _inline(value)})


def retired(text: str) -> str:
    """What is no longer in the fight goes, unless it has comments. Then it all becomes one."""
    if not toml_text.comments(text):
        return ""
    lines = text.removesuffix("\n").split("\n")
    return "".join(f"{x}\n" if x.lstrip()[:1] in ("", "#") else f"# {x}\n" for x in lines)


def with_value(line: str, value: object) -> str:
    """The line with another value, under the key as the GM spelled it."""
    document = tomlkit.parse(line)
    ((name, old),) = (each for each in document.body if each[0])
    assert name
    inner = toml_text.comments(old.as_string())
    if inner and isinstance(old, list) and isinstance(value, list):
        document[name] = _commented_list(old.as_string(), old, value)
        return document.as_string()
    document[name] = _inline(value)
    return "".join(f"{each}\n" for each in inner) + document.as_string()


def _commented_list(text: str, old: list[Any], new: list[Any]) -> Item:
    """A list with an entry on each line. A comment follows its entry, or else goes to the end."""
    above: dict[int, list[str]] = defaultdict(list)
    beside: dict[int, str] = {}
    commas = 0
    for token, depth in toml_text.tokens(text):
        commas += token[0] == "," and depth == 1
        if token[0].startswith("#"):
            code = text[text.rfind("\n", 0, token.start()) + 1 : token.start()].strip()
            place = commas - (code.endswith(",") and depth == 1)
            if code in ("", "[") or place in beside:
                above[place].append(token[0])
            else:
                beside[place] = token[0]
    places = defaultdict(list)
    for place, entry in enumerate(old):
        places[identity(entry)].append(place)
    lines = []
    for entry in new:
        place = places[identity(entry)].pop(0) if places[identity(entry)] else -1
        lines += above.pop(place, [])
        lines.append(f"{_inline(entry).as_string()},  {beside.pop(place, '')}".rstrip())
    lines += [*(each for rest in above.values() for each in rest), *beside.values()]
    return tomlkit.array("[\n" + "".join(f"  {each}\n" for each in lines) + "]")
