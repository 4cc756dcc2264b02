"""Giving abilities."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from tracker.commands import grammar, targets
from tracker.commands.call import Call, Change
from tracker.commands.words import Word
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import aside, cite, fold
from tracker.play.abilities import using
from tracker.play.table import Command, Table
from tracker.rules.abilities import Ability
from tracker.rules.ruleset import Ruleset
from tracker.state import arms, counters
from tracker.state.encounter import NOBODY, Combatant, Encounter
from tracker.storage.roster import Roster


def ready_made(name: str, ruleset: Ruleset) -> Mapping[str, object] | None:
    """The keys of the ability of this name in the roster, or else among the game's."""
    if isinstance(kept := Roster(ruleset).rules.get(fold(name)), Ability):
        return kept.written()
    return next((a for a in ruleset.abilities() if fold(str(a["name"])) == fold(name)), None)


class GiveAbility(Change):
    """Give combatants an ability, which use then plays. The same name again changes what you type.

    An effect is the commands that you know, without targets and joined by semicolons. In one, me is
    the user. An ability of the scene has no user, as a trap has none. The name of a ready-made one,
    or of one that keep has stored, copies it.
    """

    verb = "ability"
    aimed = True
    examples = (
        'ability Kael Shove uses=2 effect="cond +prone"',
        'ability scene Net effect="cond +stuck for=2"',
    )

    @classmethod
    @cache
    def offered(cls, ruleset: Ruleset) -> grammar.Keys:
        return tuple(sorted(ruleset.ability.declared(), key=lambda each: each.name != "name"))

    @classmethod
    def takes_target(cls, words: Sequence[Word], encounter: Encounter) -> bool:
        if len(words) < 2 or (words[1].pair() or ("name",))[0].lower() != "name":
            return False
        is_own = grammar.is_own(words[1], cls.offered(encounter.ruleset), encounter.ruleset)
        return not is_own or targets.names_someone(words[0], encounter.combatants)

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        """The first word is the name, whatever else it could be."""
        if words and not words[0].pair():
            words = [words[0].masked(), *words[1:]]
        return super().read_words(words, ruleset)

    def command(self, call: Call) -> Command:
        if "name" not in call.values:
            raise Refusal("The ability's name is missing: ability TARGETS NAME, then what it does.")
        owners = [NOBODY] if call.at_scene else call.targets()
        given = [(who, self._ability(who, call)) for who in owners]

        def play(table: Table) -> None:
            for who, ability in given:
                held = table.encounter.abilities if who is NOBODY else who.abilities
                abilities = tuple({fold(each.name): each for each in (*held, ability)}.values())
                counters.check_number(len(abilities), limits.ABILITIES, "abilities")
                text = f"has {ability.name}{aside(ability.summary())}"
                if who is NOBODY:
                    table.change(abilities=abilities)
                else:
                    table.edit(who.id, abilities=abilities)
                table.log(f"{who.name} {text}" if who is NOBODY else text, who=who)
                _remark_on_the_cost(table, ability, who)

        return play

    def _ability(self, who: Combatant, call: Call) -> Ability:
        name, ruleset = call.values["name"], call.ruleset
        if any(fold(each.name) == fold(name) for each in who.weapons):
            raise Refusal(f"{who.name} has a weapon called {cite(name)}. Choose another name.")
        held = call.encounter.abilities if who is NOBODY else who.abilities
        old = next((each for each in held if fold(each.name) == fold(name)), None)
        if old is None:
            if "ready-made" not in call.memory:
                call.memory["ready-made"] = dict(ready_made(name, ruleset) or {})
            model = call.memory["ready-made"]
            ability = ruleset.ability.read(
                model | call.values | {"name": model.get("name", name)}, ruleset
            )
        else:
            ability = old.edited(call.values | {"name": old.name}, ruleset)
        if who is NOBODY:
            ability.check_for_the_scene()
        arms.named_weapons(ability.weapons, who, ruleset)
        return ability


def _remark_on_the_cost(table: Table, ability: Ability, who: Combatant) -> None:
    """The tally may be made later, so one that is missing is no fault yet."""
    try:
        using.charges(ability, table.view(who.id))
    except Refusal as refusal:
        table.log(f"{refusal} Make it with tally", "note")
