"""What prose says happens to a target, as damage and the commands of an effect.

It is read clause by clause, and only up to the first that isn't known, since what follows may
depend on that. All text here has been through `words.alike`.
"""

import re
from dataclasses import dataclass, field

from rulesets.fifth_edition.importing.words import CONDITION, CREATURE, DAMAGE, SIZE, sentences

WHO = r"(?:(?:the|that|a|each|any) )?(?:target|creature|attacker|victim)\b|it\b|they\b"
_JOIN = re.compile(rf"[,;]? ?(?:and )?(?:then )?(?:(?:{WHO}) ?)?(?:also )?")

_TERM = rf"<([^<>]+)>(?: (?:magical )?({DAMAGE})\b(?! or (?:{DAMAGE}))(?: damage)?)?"
_ODD_TYPE = re.compile(
    rf"(?:(?: [a-z,]+){{0,6}}? damage| (?:{DAMAGE}) or (?:{DAMAGE}))"
    r"(?: of (?:the|a) [^,]*| \([^()<]*choice\))?"
)
_AMOUNT = re.compile(rf"(?:(?:takes?|taking|suffers?) )?(?:an (?:extra|additional) )?{_TERM}")
_PLUS = re.compile(r",? (?:- )?(?:plus|and|\+) (?=(?:an (?:extra|additional) )?<)")
_STANDS = re.compile(r"$|[,;]| (?:and|plus|or|in melee|[+-])(?: |,|$)")
_OR_ELSE = re.compile(
    r"(?: in melee)?,? (?:- |\()?or <.*?\b(?:if|when|while|with|in|at|against)\b"
    r"[^<]*?(?=,? (?:- )?(?:plus|and|\+) <|,? and (?:the target|target|it|must)\b|$)"
)

_NAMES = rf"(?:knocked )?(?:{CONDITION}|cursed)"
_CONDITIONS = re.compile(
    r"(?:(?:is|are|be|being|becomes?|becoming|has|have|falls?|falling) )?(?:also )?(?:the )?"
    rf"(?:magically )?({_NAMES}(?:(?:,| and|, and) {_NAMES})*)(?! creature| target)"
    r"(?: conditions?)?(?: \(escape dc (\d+)\))?(?: from (?:one of|both|all) [^,]*?(?=,|$))?"
)
_FOR = re.compile(r" (?:for )?(\d+|one) (r|m|h|d)(?:ound|in|inute|our|r|ay)s?\b")
_TURN = re.compile(r" until (?:the )?(start|beginning|end) of ([\w' -]{1,40}?) next turn")
_WITH = re.compile(
    r" (?:until (?:the|this) (grapple) ends|while (?:it is )?(\w+)(?: (?:in )?this way)?(?=,|$))"
)
_DURING = re.compile(
    r"(?:until (?:the|this) (grapple) ends|while (?:it is )?(\w+?)(?: (?:in )?this way)?),? "
    rf"(?={WHO})"
)
_IF_SIZE = rf"if (?:{WHO}) is (?:an? )?({SIZE}) or smaller(?: creature)?"
_GUARD = re.compile(
    rf"(?:{_IF_SIZE}|if (?:{WHO}) is an? (?:creature(?: or (?:a )?flammable object[^,]*?)?"
    rf"|((?:non-\w+ |living )creature|{CREATURE}|creature (?:other than|that isn't) [\w ]+?)))"
    r",? (?=(?:the \w+|target|it|its|target's)\b)"
)
_REPEATS = re.compile(
    r"(?:at (?:the )?end of each of its turns, )?(?:[\w ]{0,30}? )??"
    r"(?:(?:repeats?|repeating) (?:the|this|its) save|re-saves?)"
    r"(?P<when> at (?:the )?end of (?:each of (?:its|their) turns|(?P<once>its next turn[^,]*)))?"
    r"(?:,? (?:ending|success ends) (?:the )?[\w ]{0,30}?(?:on a success|on itself$|(?=,|$)))?"
)
_CAP = re.compile(r"after (\d+) minutes?, it succeeds automatically")
_DRAIN = re.compile(
    r"(?:its|'s) hp max (?:decreases|is reduced) by (?:an|the) amount equal to the "
    rf"(?:({DAMAGE}) )?damage (?:taken|dealt)"
)
_COMMANDS = {
    re.compile(r"starts burning"): "ignite",
    re.compile(r"(?:gains?|suffers?) (?:1|one|a) (?:exhaustion level|level of exhaustion)"): (
        "cond +exhaustion"
    ),
}
_MOVED = re.compile(
    r"(?:(?:is|be|being) (?:pushed|pulled)|the [\w ]{1,30}? (?:pushes|pulls) the target)"
    r" [^,<]*?(?=,| and |$)"
)
_QUALIFIES = re.compile(r"\b(?:if|unless|instead|when|whenever|dc)\b|^,? or (?!until)")


@dataclass
class Given:
    """Conditions that end together."""

    names: list[str]
    ends: str = ""
    repeats: bool = False

    def __str__(self) -> str:
        ends = [self.ends] + ["until=pass"] * self.repeats
        return " ".join(["cond", *(f"+{each}" for each in self.names), *filter(None, ends)])


@dataclass
class Outcome:
    damage: list[str] = field(default_factory=list)
    effects: list[Given | str] = field(default_factory=list)
    up_to: str = ""
    drain: str | bool = False
    left: list[str] = field(default_factory=list)
    """The words that aren't played."""
    stopped: bool = False
    """Something unknown has come up, on which the rest may depend."""

    @property
    def given(self) -> list[Given]:
        return [each for each in self.effects if isinstance(each, Given)]

    def read(self, text: str) -> None:
        for sentence in sentences(text):
            if self.ending(sentence):
                continue
            if self.stopped:
                self.left.append(sentence)
            elif rest := self._sentence(sentence):
                self.left.append(rest)
                self.stopped = True
                self._repeats(rest.partition(", and it ")[2])

    def ending(self, sentence: str) -> bool:
        """Take a sentence that only says how the conditions end."""
        if (cap := _CAP.fullmatch(sentence)) and (tested := [g for g in self.given if g.repeats]):
            tested[-1].ends = tested[-1].ends or f"for={cap[1]}m"
            return True
        rest = self._repeats(sentence)
        if rest:
            self.left.append(rest)
        return rest is not None

    def _repeats(self, text: str) -> str | None:
        found = _REPEATS.match(text)
        timed = found and (found["when"] or text.startswith("at "))
        lasting = [g for g in self.given if g.names != ["prone"] and g.ends[:3] in ("", "for")]
        if not (found and timed and len(lasting) == 1):
            return None
        lasting[0].repeats = True
        if found["once"]:
            self.left.append(found[0])
        return text[found.end() :]

    def guarded(self, text: str) -> tuple[str, str]:
        """The text after a leading `if` that is about the target's size or kind, and that size."""
        if not (guard := _GUARD.match(text)):
            return text, ""
        if guard[2]:
            self.left.append(guard[0])
        return text[guard.end() :], guard[1] or ""

    def _sentence(self, sentence: str) -> str:
        """Gives what couldn't be read."""
        text, size = self.guarded(sentence)
        along = self._named(during) if (during := _DURING.match(text)) else None
        if during and along:
            text = text[during.end() :]
        if (size and self.effects and size != self.up_to) or (self.up_to and not (size or along)):
            return sentence  # one size limit holds for the whole effect
        count = len(self.effects)
        while text := text[_JOIN.match(text).end() :]:  # type: ignore[union-attr]
            rest = self._conditions(text, along)
            if rest is None and not along:
                rest = self._clause(text, limited=bool(size))
            if rest is None:
                break
            text = rest
        if size and len(self.effects) > count:
            self.up_to = size
        return text

    def _named(self, found: re.Match[str]) -> Given | None:
        name = "grappled" if found[1] else found[2]
        return next((each for each in self.given if name in each.names), None)

    def _clause(self, text: str, limited: bool) -> str | None:
        if not limited and (rest := self.amounts(text)) != text:
            return rest
        if not limited and (found := _DRAIN.match(text)):
            self.drain = found[1] or True
            return text[found.end() :]
        if found := _MOVED.match(text):
            self.left.append(found[0])
            return text[found.end() :]
        for pattern, command in _COMMANDS.items():
            if (found := pattern.match(text)) and not _QUALIFIES.search(text[found.end() :]):
                self.effects.append(command)
                return text[found.end() :]
        return self._repeats(text)

    def amounts(self, text: str, *, opens_a_hit: bool = False) -> str:
        """Take the damage that the text starts with, and give the rest."""
        rest = text
        while found := _AMOUNT.match(text):
            after, odd = text[found.end() :], None
            if not found[2] and not (odd := _ODD_TYPE.match(after)):
                break
            after = after[odd.end() :] if odd else after
            first = opens_a_hit and not self.damage and not after.startswith(" at the ")
            if not (first or _STANDS.match(after)):
                break
            self.damage.append(found[1] + (found[2] or ""))
            if odd and odd[0] != " damage":
                self.left.append(odd[0])
            if other := _OR_ELSE.match(after):
                self.left.append(other[0])
                after = after[other.end() :]
            rest = after
            if not (plus := _PLUS.match(after)):
                break
            text = after[plus.end() :]
        return rest

    def _conditions(self, text: str, along: Given | None) -> str | None:
        if not (found := _CONDITIONS.match(text)):
            return None
        names, rest, ends = re.findall(f"{CONDITION}|cursed", found[1]), text[found.end() :], ""
        if "grappled" in names:
            if not found[2]:
                return None
            ends = f"dn={found[2]} held-by=me"
        elif span := _FOR.match(rest):
            unit = span[2].replace("r", "")
            ends, rest = f"for={span[1].replace('one', '1')}{unit}", rest[span.end() :]
        elif turn := _TURN.match(rest):
            own = re.fullmatch(r"its|their|(?:the |that )?(?:target|creature)'?s", turn[2])
            ends = f"until={'end' if turn[1] == 'end' else 'start'}" + " of=me" * (not own)
            rest = rest[turn.end() :]
        elif during := _WITH.match(rest):
            if not (along := self._named(during)):
                return None
            rest = rest[during.end() :]
        size = None if self.effects else re.match(f" {_IF_SIZE}$", rest)
        rest = "" if size else rest
        tail = re.split(
            r",? and (?=repeats|it |the )|, at which|, which|, when it repeats|, is |, and ", rest
        )[0]
        open_ended = not (ends or along or names == ["prone"])
        # In "is blinded and can't speak until dawn", the end is probably that of both.
        if _QUALIFIES.search(tail) or (open_ended and re.search(r"\w.* (until|for \d)", tail)):
            return None
        if size:
            self.up_to = size[1]
        if "prone" in names and len(names) > 1:  # standing up is what ends it
            names.remove("prone")
            self.effects.append(Given(["prone"]))
        if along and not ends:
            along.names += [each for each in names if each not in along.names]
        else:
            self.effects.append(Given(names, ends))
        return rest
