"""An actor's abilities, talents and powers, whose text is HTML."""

import re
from collections.abc import Iterator
from contextlib import suppress
from html.parser import HTMLParser

from rulesets.wrath_and_glory.importing.abilities import Prose, with_its_kind
from rulesets.wrath_and_glory.importing.foundry import fields
from rulesets.wrath_and_glory.importing.foundry.fields import at, word

_BLOCKS = ("p", "br", "li", "div", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
_LINK = re.compile(r"(?:@\w{1,30}\[[^][]{0,300}]|\[\[[^][]{0,300}]])\{([^{}]{0,300})}")
_ROLL = re.compile(r"\[\[(?:/\w{1,10} )?([^][#]{0,100})(?:#[^][]{0,100})?]]")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.parts.append("\n" if tag in _BLOCKS else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self.parts.append(re.sub(r"\s+", " ", data))


def text_of(html: object) -> str:
    """A line for each paragraph, with Foundry's links and rolls as their words."""
    parser = _Text()
    with suppress(AssertionError):  # its way of giving up on a broken declaration
        parser.feed(fields.text(html))
        parser.close()
    text = _ROLL.sub(r"\1", _LINK.sub(r"\1", "".join(parser.parts)))
    return "\n".join(filter(None, (" ".join(each.split()) for each in text.split("\n"))))


def read(actor: object) -> Iterator[Prose]:
    for item in fields.items(actor, "ability", "talent", "psychicpower", "mutation"):
        body = fields.body(item)
        texts = [text_of(at(body, each)) for each in ("effect", "description")]
        if texts[0] in texts[1]:
            del texts[0]
        name, kind = with_its_kind(fields.name_of(item), word(at(body, "abilityType")))
        dn = word(at(body, "dn"))
        is_a_power = word(item["type"]) == "psychicpower" and re.fullmatch(r"[1-9]\d?", dn)
        keys = {"psychic": True, "needs": int(dn)} if is_a_power else None
        yield Prose(name, "\n".join(filter(None, texts)), kind, keys)


def is_a_psyker(actor: object) -> bool:
    keywords = (word(fields.name_of(each)) for each in fields.items(actor, "keyword"))
    return "psyker" in keywords or bool(fields.items(actor, "psychicpower"))
