"""Finding a stat block's abilities: a kind or a name, a colon, and prose that may wrap."""

import re
from dataclasses import dataclass

from rulesets.wrath_and_glory.importing import abilities, attack_lines
from rulesets.wrath_and_glory.importing.abilities import Prose
from rulesets.wrath_and_glory.importing.scanning import any_of
from rulesets.wrath_and_glory.importing.vocabulary import HEADINGS, LABELS

_SECTION = re.compile(
    r"(?i)(?:bonus(?:es)?|(?:special |mob )?(?:abilities|ability|rules)|talents?"
    r"|(?:psychic )?powers)(?: ?: ?|$)"
)
_KIND = re.compile(rf"(?i)({'|'.join(abilities.KINDS)})s?(?: ?: ?|$)")
_NAMED = re.compile(r"(?P<name>[^\s:.,;](?:[^\s:.;]*)(?: [^\s:.;]+){0,6}): ?(?P<text>.*)")
_OTHER_LABEL = re.compile(
    rf"(?i){any_of((*LABELS, *HEADINGS, 'keywords', 'keyword', 'threat', 'threat level', 'name'))}"
    r" ?:|(?:immun\w+(?: to)?|wargear|equipment|source|description) ?:"
)
_STOPS = (".", "!", "?", ")")
_FEWEST_WORDS = 4
"""With fewer after its name, and no heading above, it is more likely a stat that we don't know."""


@dataclass
class _Open:
    kind: str
    text: str

    def prose(self) -> Prose:
        named = _NAMED.fullmatch(self.text)
        name, text = (named["name"], named["text"]) if named else ("", self.text)
        name, kind = abilities.with_its_kind(name, self.kind)
        return Prose(name, text, kind)


def read(lines: list[str]) -> tuple[list[Prose], list[str]]:
    """The abilities, and what is left of each line."""
    found: list[_Open] = []
    rest, is_open, in_section = [], False, False
    for line in lines:
        pieces, left = attack_lines.pieces_of(line, len(line)), []
        is_open = is_open and bool(pieces or not found[-1].text.endswith(_STOPS))
        for piece in pieces:
            if section := _SECTION.match(piece):
                piece, is_open, in_section = piece[section.end() :], False, True
                if not _NAMED.match(piece) and not _KIND.match(piece):
                    left += [piece] if piece else []
                    continue
            kind, last = _KIND.match(piece), found[-1] if is_open else None
            if kind and _opens_an_ability(kind, piece):
                found.append(_Open(kind[1].lower(), piece[kind.end() :]))
            elif last and _continues(last.text, piece):
                last.text = f"{last.text} {piece}".strip()
            elif _is_named(piece, in_section or is_open):
                found.append(_Open("", piece))
            else:
                left.append(piece)
                is_open = False
                continue
            is_open = True
        rest.append(line if left == pieces else " | ".join(left))
    return [each.prose() for each in found if each.text], rest


def _opens_an_ability(kind: re.Match[str], piece: str) -> bool:
    """`Determination: 4` is a stat, and the word alone may head a column."""
    after = piece[kind.end() :]
    is_a_stat = kind[1].lower() == abilities.DETERMINATION and (
        ":" not in kind[0] or re.match(r"[\d-]", after)
    )
    return not is_a_stat


def _is_named(piece: str, in_section: bool) -> bool:
    named = _NAMED.fullmatch(piece)
    if not named or _OTHER_LABEL.match(piece) or attack_lines.is_a_stat(piece):
        return False
    words = re.findall(r"[^\W\d]{2,}", named["text"])
    return not named["text"][:1].isdigit() and len(words) >= (1 if in_section else _FEWEST_WORDS)


def _continues(text: str, piece: str) -> bool:
    mid_sentence = not text.endswith(_STOPS)
    if _OTHER_LABEL.match(piece) or not any(map(str.isalpha, piece + text[-1:])):
        return False
    if attack_lines.is_a_stat(piece):
        return mid_sentence and piece.endswith(".")
    if _NAMED.match(piece):
        return ":" not in text and mid_sentence and len(text.split()) < 4
    return mid_sentence or piece.endswith(".") or len(piece.split()) >= _FEWEST_WORDS
