"""Splitting a line into words. Unlike `shlex`, it must remember which characters were quoted."""

import re
from typing import NamedTuple

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import QUOTES, clean

_MASK = "\0"
_QUOTE = f"[{QUOTES}]"
# Inside quotes, a doubled quote stands for itself, and so does a pair of curly ones.
# The group is atomic, since Python before 3.11.5 mismatches a possessive repeat of a group.
_QUOTED = re.compile(f"{_QUOTE}((?>(?:[^{QUOTES}]|{_QUOTE}{{2}}|“[^{QUOTES}]++”)*)){_QUOTE}")
# Spaces around = and , don't split a word, unless what follows is a key=value of its own.
_GAP = "(?:(?<! ) ++)?"
_WORD = re.compile(f"(?:[^ =,]++|{_GAP}, *+|{_GAP}=(?: ++(?=[^ =]++(?: |$)(?! *+=)))?)+")


class Word(NamedTuple):
    text: str
    bare: str
    """The text with every quoted character masked, so that only real syntax shows."""

    @property
    def quoted(self) -> bool:
        return _MASK in self.bare or not self.bare

    def masked(self) -> "Word":
        """The word as if it had been typed in quotes."""
        return Word(self.text, _MASK * len(self.text))

    def cut(self, start: int, end: int | None = None) -> "Word":
        """A part of the word, without the spaces around it."""
        bare = self.bare[start:end]
        start += len(bare) - len(bare.lstrip(" "))
        end = start + len(bare.strip(" "))
        return Word(self.text[start:end], self.bare[start:end])

    def items(self) -> list["Word"]:
        """The parts between commas."""
        parts = (self.cut(*each.span()) for each in re.finditer("[^,]+", self.bare))
        return [each for each in parts if each.text]

    def pair(self) -> tuple[str, str] | None:
        """The two sides of `key=value`."""
        at = self.bare.find("=")
        return (self.cut(0, at).text, self.cut(at + 1).text) if at > 0 else None


def check_length(line: str) -> None:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(
            f"A command has at most {limits.LINE_LENGTH:,} characters, not {len(line):,}."
        )


def split(line: str) -> list[Word]:
    text = bare = ""
    for place, part in enumerate(_QUOTED.split(clean(line))):
        if place % 2:
            part = re.sub(f"({_QUOTE}){_QUOTE}", r"\1", part) or " "
        elif re.search(_QUOTE, part):
            raise Refusal("A quote is opened and never closed.")
        text += part
        bare += _MASK * len(part) if place % 2 else part
    return [Word(text, bare).cut(*each.span()) for each in _WORD.finditer(bare)]


def quote(text: str, *, always: bool = False) -> str:
    """Text as one word that is read back unchanged."""
    if not always and re.fullmatch(f"[^\\s,={QUOTES}]+", text):
        return text
    return '"' + re.sub(_QUOTE, r"\g<0>\g<0>", text) + '"'


def unquoted(text: str) -> str:
    """The rest of a line, without the quotes if they enclose all of it."""
    whole = _QUOTED.fullmatch(text.strip())
    return re.sub(f"({_QUOTE}){_QUOTE}", r"\1", whole[1]) if whole else text.strip()


def looks_like_an_answer(word: Word) -> bool:
    return bool(
        re.fullmatch(r"[-+\d., ]+(?:x\d+)?[c!]{0,2}|n(?:at)?\d+|pass|fail", word.bare.lower())
    )


def zone_word(name: str) -> str:
    return f"@{quote(name)}"
