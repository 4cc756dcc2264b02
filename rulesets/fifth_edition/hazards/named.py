"""Hazards that come in named sorts, of which a creature can have several at once."""

import re
from collections.abc import Collection, Mapping
from typing import ClassVar

from pydantic import field_validator

from rulesets.fifth_edition.afflictions import Affliction
from tracker.api import Refusal, cite, listing, suggestion


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


class Named(Affliction):
    """Its `label` is one of `sorts`, typed in full or by any part that fits no other."""

    sorts: ClassVar[Collection[str]] = ()

    @classmethod
    def label_in(cls, values: Mapping[str, object]) -> str:
        typed = str(values.get("label", ""))
        fitting = [typed] if typed in cls.sorts else cls._fitting(typed)
        return fitting[0] if len(fitting) == 1 else typed

    @classmethod
    def _fitting(cls, typed: str) -> list[str]:
        return [each for each in cls.sorts if _letters(typed) and _letters(typed) in _letters(each)]

    @field_validator("label", check_fields=False)
    @classmethod
    def _known(cls, typed: str) -> str:
        if len(fitting := cls._fitting(typed)) > 1:
            raise Refusal(f"{cite(typed)} could be {listing(fitting, 'or')}.")
        if not fitting:
            words = [word for each in cls.sorts for word in each.split() if len(word) > 3]
            raise Refusal(
                f"Unknown {cls.verb} {cite(typed)}. {suggestion(typed, [*cls.sorts, *words])}"
            )
        return fitting[0]
