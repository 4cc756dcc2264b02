"""The keys that a timer has, whether it is typed or written in a file."""

from typing import Annotated, Any

from pydantic import AfterValidator, ValidationInfo

from tracker.core import limits
from tracker.core.clock import parse_duration, write_duration
from tracker.core.errors import Refusal
from tracker.core.rolled_time import rolled_time
from tracker.core.text import cite
from tracker.rules import effects
from tracker.rules.keys import key, marked

FOREVER = "yes"


def checked_duration(text: str) -> str:
    """A duration that may be dice, in its one spelling."""
    if (time := rolled_time(text)) and not time.sign:
        return "".join(text.lower().split())
    return str(write_duration(parse_duration(text)))


def times_in(repeat: str) -> int | None:
    """How often a timer acts in all. None for ever."""
    if (word := repeat.lower()) in (FOREVER, "repeat", "true", "on"):
        return None
    if word in ("", "no", "false", "off", "-"):
        return 1
    if not (word.isdecimal() and len(word) < 9 and 0 < int(word) <= limits.NUMBER):
        raise Refusal(f"repeat is yes, no, or how many times in all, not {cite(repeat)}.")
    return int(word)


def repeat_key() -> Any:
    offers = {FOREVER: "Until it is ended", "3": "Three times in all"}
    return key("Start again each time: yes, or how often in all", "", word="repeat", offers=offers)


def _checked(text: str, info: ValidationInfo) -> str:
    if text and info.context is not None:
        effects.timed().check_verbs(text, info.context)
    return text


Then = Annotated[str, AfterValidator(_checked)]


def then_key() -> Any:
    return marked(key("Commands with their targets, joined by ;", None, lines=True), effect=True)
