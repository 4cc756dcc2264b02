"""The base of everything that a ruleset declares: stats, options, verbs and hazards."""

import inspect
import re
from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from typing import Any, ClassVar, Self, cast

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from tracker.core.errors import Refusal
from tracker.core.text import cite, listing
from tracker.rules import signs
from tracker.rules.keys import Game, Key, canonical, describe, spellings

_EXPECTED = {
    "int": "a whole number",
    "finite": "a whole number",
    "float": "a number",
    "bool": "yes or no",
    "string": "text",
    "tuple": "a list",
}


class Params(BaseModel):
    """A frozen set of values that can be typed as `key=value`, filled in on a form, or saved."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, protected_namespaces=()
    )
    __slots__ = ("_hash",)

    @classmethod
    def declared(cls) -> tuple[Key, ...]:
        return _keys(cls)

    @classmethod
    def read(cls, values: Mapping[str, object], ruleset: Game) -> Self:
        """Validate values as people type them. Validators get the ruleset as their context."""
        known = spellings(cls.declared())
        prepared = {
            known[name].field: known[name].prepare(value, ruleset)
            for name, value in canonical(cls.declared(), values.items()).items()
        }
        for each in cls.declared():
            if each.required and each.field not in prepared:
                raise Refusal(_missing(each, ruleset))
        try:
            return cls.model_validate(prepared, context=ruleset)
        except ValidationError as error:
            raise Refusal(_explain(cls, error.errors()[0])) from None

    @classmethod
    def check_some(cls, values: Mapping[str, object], ruleset: Game) -> None:
        """Refuse what is wrong with these values, whatever the others will be."""
        known, changes = spellings(cls.declared()), cls.changes_among(values)
        prepared = {
            known[name].field: known[name].prepare(value, ruleset)
            for name, value in canonical(cls.declared(), values.items()).items()
            if name not in changes and not (known[name].formula and value == "auto")
        }
        try:
            cls.model_validate(prepared, context=ruleset)
        except ValidationError as error:
            for each in (e for e in error.errors() if e["loc"] and e["loc"][0] in prepared):
                raise Refusal(_explain(cls, each)) from None

    def written(self) -> dict[str, Any]:
        """The values that `read` needs to make this again, with defaults left out."""
        return dict(_written(self))

    @classmethod
    def changes_among(cls, values: Mapping[str, object]) -> dict[str, object]:
        """The values whose sign makes them a change to what is there."""
        known, typed = spellings(cls.declared()), canonical(cls.declared(), values.items())
        return {k: v for k, v in typed.items() if signs.is_change(cls, known[k], v)}

    def resolved(self, values: Mapping[str, object]) -> dict[str, object]:
        """Typed values, with what each change would come to in its place."""
        known = spellings(self.declared())
        return canonical(self.declared(), values.items()) | {
            name: signs.applied(known[name], getattr(self, known[name].field), str(change))
            for name, change in self.changes_among(values).items()
        }

    def edited(self, values: Mapping[str, object], ruleset: Game) -> Self:
        """A copy with typed values laid over it. `auto` gives a value back to its default."""
        known = spellings(self.declared())
        merged = self.written() | self.resolved(values)
        return self.read(
            {
                name: value
                for name, value in merged.items()
                if not (known[name].formula and isinstance(value, str) and value.lower() == "auto")
            },
            ruleset,
        )

    def changed(self, **fields: Hashable) -> Self:
        """A copy with fields replaced by the rules, without validation."""
        return cast(Self, _changed(self, **fields))

    def _pinned(self) -> list[str]:
        """Fields for which it matters that they were typed, whatever their value."""
        return [k.field for k in self.declared() if k.formula and k.field in self.model_fields_set]

    def __hash__(self) -> int:
        # Odds hash the same few hazards hundreds of thousands of times.
        try:
            return _read_hash(self)  # type: ignore[no-any-return]
        except AttributeError:
            _store_hash(self, hash((type(self), *self.__dict__.values())))
            return hash(self)

    def __eq__(self, other: object) -> bool:
        return (
            type(other) is type(self)
            and self.__dict__ == other.__dict__
            and [*map(type, self.__dict__.values())] == [*map(type, other.__dict__.values())]
            # The first is only a short cut: every look at a combatant compares their stats.
            and (
                self.model_fields_set == other.model_fields_set or self._pinned() == other._pinned()
            )
        )


_read_hash = Params.__dict__["_hash"].__get__
_store_hash = Params.__dict__["_hash"].__set__


class Verb(Params):
    """A command. Its docstring is its help, and the first paragraph its summary."""

    verb: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    title: ClassVar[str] = ""
    examples: ClassVar[tuple[str, ...]] = ()
    for_players: ClassVar[tuple[str, ...] | None] = None
    """What a phone may add to an attack, use or Test: `charge`, `called=1`. None is its flags."""

    @classmethod
    def paragraphs(cls) -> list[str]:
        return [" ".join(each.split()) for each in (inspect.getdoc(cls) or "").split("\n\n")]

    @classmethod
    def heading(cls) -> str:
        return cls.title or cls.verb.capitalize()


@cache
def _keys(model: type[Params]) -> tuple[Key, ...]:
    keys = (describe(field, info) for field, info in model.model_fields.items())
    return tuple(sorted(keys, key=lambda each: each.last))


@lru_cache(maxsize=4096, typed=True)  # or True would be taken for 1
def _changed(params: Params, /, **fields: Hashable) -> Params:
    return _shared(params.model_copy(update=fields))


@lru_cache(maxsize=4096)
def _shared(params: Params) -> Params:
    """One object for equal values, so that comparing states is a matter of identity."""
    return params


@lru_cache(maxsize=4096)
def _written(params: Params) -> dict[str, Any]:
    dumped, pinned = params.model_dump(mode="json"), params._pinned()
    return {
        each.name: "-" if dumped[each.field] is None else dumped[each.field]
        for each in params.declared()
        if each.required
        or each.field in pinned
        or (not each.formula and getattr(params, each.field) != each.default)
    }


def _missing(key: Key, ruleset: Game) -> str:
    help = re.sub(r"^(The|An?|What|How|Which)\b", lambda word: word[0].lower(), key.help)
    wanted = listing(key.choices(ruleset), "or") or help
    return f"{key.name + '=' if key.word is None else 'The ' + key.name} is missing: {wanted}."


def _explain(model: type[Params], error: ErrorDetails) -> str:
    """One of pydantic's errors, in the GM's terms."""
    found = next((k for k in model.declared() if error["loc"][:1] == (k.field,)), None)
    context = error.get("ctx", {})
    if "error" in context:
        named = found and found.word is None
        return f"{found.name}: {context['error']}" if found and named else str(context["error"])
    if "ge" in context or "le" in context:
        wanted = f"at least {context['ge']:,}" if "ge" in context else f"at most {context['le']:,}"
    elif error["type"] == "int_parsing_size":
        wanted = "a far smaller number"
    else:
        wanted = _EXPECTED.get(error["type"].split("_")[0], "")
    name = found.name if found else "That"
    if not wanted:
        return f"{name} can't be {cite(error['input'])}: {error['msg']}."
    return f"{name} must be {wanted}, not {cite(error['input'])}."
