"""Putting the list in order of initiative."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from tracker.commands import targets, words
from tracker.commands.call import Call, Change
from tracker.commands.words import Word
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import cite
from tracker.play import initiative
from tracker.play.random_dice import RandomDice
from tracker.play.table import Command
from tracker.play.victim import Victim
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.ruleset import Ruleset
from tracker.rules.trials import Trial
from tracker.state.encounter import Encounter

_NAME_WORDS = 5


class Init(Change):
    """Roll initiative for the living and sort the list by it, or place only those you name.

    A number after a name is their whole score, and nothing is rolled for them. In a game that has
    words for a roll, one may follow a name, or stand alone for everyone.
    """

    verb = "init"
    title = "Initiative"
    aliases = ("initiative",)
    examples = ("init", "init Latecomer", "init pcs 12 npcs")

    who: tuple[str, ...] = key(
        "Whom to place, each with their score if it is rolled already", (), word=ANY_WORD
    )

    @classmethod
    def available(cls, ruleset: Ruleset) -> bool:
        return ruleset.initiative is not None

    @classmethod
    def read_words(cls, found: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        """The words keep their order, their commas and their quotes."""
        if any(each.pair() for each in found):
            values = super().read_words(found, ruleset)
            return {"who": [words.quote(str(values["who"]))]}
        typed = [",".join(map(_as_typed, each.items())) for each in found]
        return {"who": typed} if typed else {}

    def command(self, call: Call) -> Command:
        encounter = call.encounter
        scores: dict[str, int | None] = {}
        said: dict[str, tuple[str, ...]] = {}
        for whom, score, roll_words in _entries(" ".join(self.who), encounter):
            for who in targets.resolve(whom, encounter) if whom else encounter.combatants:
                scores[who.id] = scores.get(who.id) if score is None else score
                said[who.id] = said.get(who.id, ()) + roll_words
        typed = {id: (scores[id], said[id]) for id in scores}

        def rule(victim: Victim[Any]) -> tuple[int, ...]:
            assert call.ruleset.initiative
            if (score := scores[victim.who.id]) is None:
                victim.trial = Trial(words=said[victim.who.id])
                return call.ruleset.initiative(victim)
            victim.say(f"scores {score}")
            unlogged: Victim[Any] = Victim(victim.encounter, victim.who, RandomDice(Random(0)))
            return score, *call.ruleset.initiative(unlogged)[1:]  # what breaks a tie

        return lambda table: initiative.roll(table, scores, rule, typed)


def _as_typed(word: Word) -> str:
    return words.quote(word.text, always=True) if word.quoted else word.text


def _is_score(left: Sequence[Word]) -> bool:
    return bool(left and re.fullmatch(r"[-+]?[0-9]{1,12}", left[0].bare))


def _roll_words(left: list[Word], ruleset: Ruleset) -> Iterator[str]:
    while left and left[0].bare.lower().rstrip(",") in ruleset.roll_words:
        yield left.pop(0).bare.lower().rstrip(",")


def _entries(
    text: str, encounter: Encounter
) -> Iterator[tuple[Word | None, int | None, tuple[str, ...]]]:
    """Each name or group, or None for everyone, with the score or the words that follow it."""
    left: list[Word] = []
    for word in words.split(text):
        score = re.match(r"[-+]?[0-9]+(?=,.)", word.bare)  # as in Bo 17, Mira 12
        left += [word.cut(0, score.end()), word.cut(score.end() + 1)] if score else [word]
    for_all = tuple(_roll_words(left, encounter.ruleset))
    if not left:
        yield None, None, for_all
    while left:
        length = _name_length(left, encounter)
        whom = Word(*(" ".join(each) for each in zip(*left[:length], strict=True)))
        left = left[length:]
        typed = int(left.pop(0).text) if _is_score(left) else None
        if typed is not None and abs(typed) > limits.NUMBER:
            raise Refusal(f"A score is at most {limits.NUMBER:,}, not {typed:,}.")
        yield whom, typed, (*for_all, *_roll_words(left, encounter.ruleset))


def _name_length(left: Sequence[Word], encounter: Encounter) -> int:
    """How many of the words are one name, as in `Rat 2 14`."""
    everyone = encounter.combatants
    if _is_score(left) and not targets.named(left[0].text, everyone):
        raise Refusal(f"Whose score is {left[0].text}? The name comes first, as in init NAME 17.")
    for length in range(min(len(left), _NAME_WORDS), 1, -1):
        name = " ".join(each.text for each in left[:length])
        if any(each.quoted for each in left[:length]):
            continue
        ends_in_a_number, scored = _is_score(left[length - 1 :]), _is_score(left[length:])
        if who := targets.named(name, everyone):
            short = targets.named(name.rpartition(" ")[0], everyone)
            if short and ends_in_a_number and not scored:
                raise Refusal(
                    f"{cite(name)} reads two ways: a score for {short.name}, or a roll for "
                    f"{who.name}. Put the name you mean in quotes."
                )
            return length
        if length == 2 and ends_in_a_number and scored:
            return length
    return 1
