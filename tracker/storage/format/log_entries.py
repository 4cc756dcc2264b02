"""A log entry as a table of plain values."""

from functools import cache, lru_cache
from typing import Annotated, Any, get_args, get_type_hints

import tomli_w
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    create_model,
)

from tracker.core import limits
from tracker.core.errors import Refusal, unknown
from tracker.core.text import cite, clean, fold
from tracker.rules.keys import Key, canonical
from tracker.state.log import Entry, Tone
from tracker.storage.format.entries import as_table, as_text, read_list


def _unquoted(value: object) -> object:
    return int(value) if isinstance(value, str) and value.isdecimal() else value


_KEYS = tuple(Key(name) for name in Entry._fields if name != "stood")
_DEFAULTS = {"round": 1, "seconds": 0, "text": "", **Entry._field_defaults}
_CHECKED: dict[object, Any] = {
    int: Annotated[int, Field(ge=0, le=limits.CLOCK), BeforeValidator(_unquoted)],
    str: Annotated[str, AfterValidator(clean)],
}


@cache
def _model() -> type[BaseModel]:
    """Made from `Entry`, so that a new field of it is read without a word here."""
    fields: dict[str, Any] = {
        name: (_CHECKED.get(kind, kind), _DEFAULTS[name])
        for name, kind in get_type_hints(Entry).items()
    }
    return create_model("LogEntry", __config__=ConfigDict(strict=True), **fields)


def read_entry(entry: object) -> Entry:
    table = {"text": entry} if isinstance(entry, str) else as_table(entry)
    given = canonical(_KEYS, table.items())
    name = as_text(given.get("name", ""))
    targets = tuple(read_list(given.get("targets", []), "target", as_text))
    values = {"who": fold(name)} | given | {"name": name, "targets": targets}
    try:
        return Entry(**_model().model_validate(values).__dict__)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        if field == "tone":
            raise unknown("tone", values[field], filter(None, get_args(Tone))) from None
        raise Refusal(f"{field} can't be {cite(values[field])}.") from None


@lru_cache(maxsize=4096)  # each save of a campaign writes all its summaries again
def write_section(entry: Entry) -> str:
    return f"\n[[log]]\n{tomli_w.dumps(write_entry(entry))}"


def write_entry(entry: Entry) -> dict[str, Any]:
    values: dict[str, Any] = {"round": entry.round, "seconds": entry.seconds}
    optional = {"name": entry.name, "who": entry.who if entry.who != fold(entry.name) else ""}
    optional |= {"text": entry.text, "tone": entry.tone}
    values |= {name: value for name, value in optional.items() if value}
    later = ("public", "brief", "told", "folded", "attacker", "part", "fight", "title", "day")
    values |= {field: value for field in later if (value := getattr(entry, field))}
    return values | {"targets": list(entry.targets)} if entry.targets else values
