"""Plain dice, random tables and opposed Tests."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tracker.commands import grammar, targets
from tracker.commands.call import Call, Change
from tracker.commands.verbs.cast.own_rules import define
from tracker.commands.words import Word, quote
from tracker.core import limits
from tracker.core.dice import DiceSet, dice
from tracker.core.errors import Refusal
from tracker.core.text import aside, cite, fold, plural
from tracker.core.values import Dice, Name
from tracker.play.abilities.chance_rolls import Opposing, Rolling
from tracker.play.table import Command, Table
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.ruleset import Ruleset
from tracker.rules.tables import RANGE_WORD, RandomTable, Row
from tracker.state.encounter import NOBODY, Encounter

_DICE = r"\d*d\d.*"


def _looks_like_dice(text: str) -> bool:
    return bool(re.fullmatch(_DICE, text.lower()))


class RollDice(Change):
    """Roll dice and log them, or roll on one of your tables and apply the row's effect.

    With targets, it rolls once for each. A result past either end of a table takes that end's row.
    """

    verb = "dice"
    title = "Roll dice"
    aimed = in_effects = True
    examples = ("dice 2d6+1", "dice d66", "dice 4d6kh3")

    what: Name = key("Dice, or the name of a table", word=ANY_WORD)
    bonus: int = key("Added to the result", 0, between=(-limits.NUMBER, limits.NUMBER))

    @classmethod
    def arranged(cls, words: list[Word], encounter: Encounter) -> list[Word]:
        """What to roll usually comes before the targets."""
        if not words or words[0].pair() or any(w.text.lower().startswith("what=") for w in words):
            return words
        is_a_table = any(fold(each.name) == fold(words[0].text) for each in encounter.tables)
        aimed = words[1:] and targets.names_someone(words[0], encounter.combatants)
        if aimed and not (is_a_table or _looks_like_dice(words[0].text) or words[1].pair()):
            return words
        return [*words[1:], Word(f"what={words[0].text}", f"what={words[0].masked().bare}")]

    @classmethod
    def check_effect(cls, values: dict[str, Any], ruleset: Ruleset) -> None:
        if _looks_like_dice(what := cls.read(values, ruleset).what):
            dice(what)

    def _rolled(self, encounter: Encounter) -> DiceSet | RandomTable:
        tables = {fold(each.name): each for each in encounter.tables}
        if fold(self.what) in tables:
            return tables[fold(self.what)]
        if _looks_like_dice(self.what):
            return dice(self.what)
        if not tables:
            raise Refusal(f"{cite(self.what)} is neither dice, like 2d6+1, nor a table of yours.")
        names = [each.name for each in encounter.tables]
        return tables[fold(targets.one_of(self.what, names, "table"))]

    def command(self, call: Call) -> Command:
        what = dice(self.what) if call.deed else self._rolled(call.encounter)
        has_effects = isinstance(what, RandomTable) and any(row.effect for row in what.rows)
        rollers = []
        if call.aim or call.deed:
            rollers = call.targets()
        elif call.source or has_effects:
            with suppress(Refusal):
                rollers = call.targets()
        ids = tuple(each.id for each in rollers or [NOBODY])
        return Rolling(what, ids, self.bonus, call.source)


class MakeTable(Change):
    """Make a random table with its dice, set one of its rows, or with its name alone list them.

    Rows can't overlap, and the same range again replaces its row. dice rolls on it. import reads
    one from Markdown or CSV.
    """

    verb = "table"
    title = "Random table"
    examples = ("table Mishap d6",)

    name: Name = key("What the table is called", word=ANY_WORD)
    dice: Dice | None = key("The dice that are rolled on it", None, word=_DICE)
    drop: bool = key("Delete the table, or the row with that range", False)

    @classmethod
    def offered(cls, ruleset: Ruleset) -> grammar.Keys:
        name, dice, drop = cls.declared()
        return name, dice, *(replace(each, required=False) for each in Row.declared()), drop

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        """The name is the first word. After a range, the loose words are the row's text."""
        if len(words) > 2 and re.fullmatch(RANGE_WORD, words[1].bare):
            loose = [each.text for each in words[2:] if not each.pair()]
            if loose and [each.bare.lower() for each in words[2:]] != ["drop"]:
                text = " ".join(loose)
                words = [*words[:2], Word(text, text).masked(), *filter(Word.pair, words[2:])]
        if words and not words[0].pair():
            words = [words[0].masked(), *words[1:]]
        return super().read_words(words, ruleset)

    def command(self, call: Call) -> Command:
        old = next((t for t in call.encounter.tables if fold(t.name) == fold(self.name)), None)
        if self.dice is not None and not self.dice.terms:
            raise Refusal(f"A table needs dice to roll, not {cite(self.dice)}.")
        if old is None and self.dice is None:
            raise Refusal(
                f"There is no table {cite(self.name)}. Make it: table {quote(self.name)} d6."
            )
        new = old or RandomTable(self.name, DiceSet())
        new = new._replace(dice=self.dice or new.dice)
        keys = {each.name for each in Row.declared()}
        values = {name: value for name, value in call.values.items() if name in keys}
        row = Row.read(values, call.ruleset) if values else None
        if row and self.drop:
            new = new._replace(rows=tuple(each for each in new.rows if each.ends != row.ends))
        elif row:
            new = new.with_rows([row])

        def play(table: Table) -> None:
            if self.drop and not row:
                table.change(tables=tuple(t for t in table.encounter.tables if t is not old))
                table.log(f"The table {new.name} is gone")
                return
            define(table, "tables", new, limits.TABLES)
            if self.drop or not row:
                table.log(f"Table {new.name}: {new.dice}, with {plural(len(new.rows), 'row')}")
            for each in [row] if row and not self.drop else new.rows if not self.dice else ():
                table.log(f"{new.name} {each.results}: {each.text}{aside(each.effect or '')}")

        return play


class Oppose(Change):
    """An opposed Test, by the game's rule. The higher result wins, and the first named on a tie."""

    verb = "oppose"
    title = "Opposed Test"

    first: str = key("Who begins it", word=ANY_WORD)
    first_stat: str = key("The stat that they test", word=ANY_WORD, among=lambda game: game.tests)
    second: str = key("Who opposes them", word=ANY_WORD)
    second_stat: str | None = key(
        "The stat that these test, if not the same",
        None,
        word=ANY_WORD,
        among=lambda game: game.tests,
    )

    def command(self, call: Call) -> Command:
        first, second = call.one(self.first), call.one(self.second)
        if first.id == second.id:
            raise Refusal(f"{first.name} can't oppose themselves.")
        for who in (each for each in (first, second) if each.dead):
            raise Refusal(f"{who.name} is dead.")
        return Opposing(
            (first.id, self.first_stat), (second.id, self.second_stat or self.first_stat)
        )
