"""What a stat block says that a creature is immune to. The text here is `plain`."""

import re

from rulesets.wrath_and_glory.importing.traits import CONDITIONS
from tracker.api import cite, listing

_KEPT_OFF = {
    **{each: (each, f"being {each}") for each in CONDITIONS if each != "bleeding"},
    "poisoned": ("poisoned", "being poisoned", "poison", "poisons"),
    "pinned": ("pinned", "being pinned", "pinning"),
    "rad": ("radiation", "rad", "rads"),
    "radpoison": ("radiation", "rad poison", "rad poisoning", "radiation poisoning"),
    "fire": ("fire", "flame", "flames"),
    "on-fire": ("on fire", "being on fire", "burning"),
    "heat": ("heat", "extreme heat", "extreme temperatures"),
    "cold": ("cold", "extreme cold", "extreme temperatures"),
    "breath": ("suffocation", "drowning", "asphyxiation", "breath"),
    "bleed": ("bleeding", "bleed"),
    "zap": ("electricity", "electrocution", "zap"),
    "fall": ("falling", "falls", "falling damage", "fall"),
}

# Only a cell or a sentence that opens with it. In "allies are immune to fire" it is not theirs.
_PHRASE = re.compile(
    r"(?:^|(?<=[|;\t•·])|(?<=\. )|(?<=\d, )|(?<=\d ))[ \t]{0,20}"
    r"(?:(?:bonuses|traits?|special|[^:|.\n]{1,30}(?=: (?:this|it|they)\b)) ?: ?)?"
    r"(?:(?:this (?:threat|creature)|it|they) (?:is|are) )?"
    r"immun(?:e|ity|ities)(?: to ?:? ?| ?[:=|\t(] ?)(?P<what>[^|;.:\t•·\n]{1,200})(?![^|;.\t•·\n])",
    re.MULTILINE,
)
_PARTING = re.compile(r"[,/&]|\b(?:and|or)\b")
_FILLER = re.compile(r"^(?:to |the |all )+| (?:conditions?|hazards?)$")
_PROVISO = re.compile(r"\b(?:while|when|if|unless|until|except|but|only|during|for|from)\b")


def take(text: str, remarks: list[str]) -> tuple[list[str], str]:
    """The hazards and conditions that are kept off, and the text without those phrases."""
    kinds: list[str] = []

    def read(phrase: re.Match[str]) -> str:
        if _PROVISO.search(phrase["what"]):
            return phrase[0]
        others = []
        for part in _PARTING.split(phrase["what"]):
            name = _FILLER.sub("", part.strip(" ()-"))
            found = [kind for kind, names in _KEPT_OFF.items() if name in names]
            kinds.extend(found)
            if not found and name not in ("", "none"):
                others.append(cite(name))
        if others:
            remarks.append(f"immunity to {listing(others)} is left for you to play")
        return "|"

    rest = _PHRASE.sub(read, text)
    return list(dict.fromkeys(kinds)), rest
