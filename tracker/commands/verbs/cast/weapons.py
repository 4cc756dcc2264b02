"""Arming and disarming."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from tracker.commands import grammar, targets
from tracker.commands.call import Call, Change
from tracker.commands.words import Word
from tracker.core.errors import Refusal, nearest
from tracker.core.text import aside, cite, fold
from tracker.core.values import Name
from tracker.play.table import Command, Table
from tracker.rules.abilities import Ability
from tracker.rules.attacks import Weapon
from tracker.rules.keys import ANY_WORD, key, spell, spellings
from tracker.rules.ruleset import Ruleset
from tracker.state import counters, sheet
from tracker.state.encounter import NOBODY, Combatant, Encounter

_TRAITS = "traits"


class _AboutAWeapon(Change):
    aimed = True

    @classmethod
    def takes_target(cls, words: Sequence[Word], encounter: Encounter) -> bool:
        if len(words) < 2 or words[1].pair():
            return False
        is_own = grammar.is_own(words[1], cls.offered(encounter.ruleset), encounter.ruleset)
        return not is_own or targets.fits_someone(words[0].text, encounter.combatants)


class Arm(_AboutAWeapon):
    """Give combatants a weapon. The same name again changes the values that you type."""

    verb = "arm"

    @classmethod
    def available(cls, ruleset: Ruleset) -> bool:
        return ruleset.weapon is not None

    @classmethod
    @cache
    def offered(cls, ruleset: Ruleset) -> grammar.Keys:
        assert ruleset.weapon
        return ruleset.weapon.declared()

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        """The first word is the name. Words that the game doesn't know may be kept as traits."""
        keys, known = cls.offered(ruleset), spellings(cls.offered(ruleset))
        own = [words[0].masked()] if words and not words[0].pair() else []
        traits = []
        for word in (item for each in words[len(own) :] for item in _parts(each)):
            name = spell((word.pair() or (word.text,))[0])
            if name in known and not (word.pair() or known[name].flag or known[name].word == name):
                raise Refusal(f"{cite(word.text)} needs a value, as {name}=1.")
            if _TRAITS in known and name not in known and not word.text[:1].isdigit():
                traits.append(word.text)
            else:
                own.append(word if word.pair() else Word(name, name))
        values = grammar.read(own, keys, ruleset)
        return values | {_TRAITS: traits} if traits else values

    def command(self, call: Call) -> Command:
        if "name" not in call.values:
            raise Refusal("The weapon's name is missing: arm TARGETS NAME, then its numbers.")
        armed = [(who, self._weapon(who, call)) for who in call.targets()]
        remarks = list(self._idle_traits(call))

        def play(table: Table) -> None:
            for remark in remarks:
                table.log(remark, "note")
            for who, weapon in armed:
                weapons = {fold(each.name): each for each in (*who.weapons, weapon)}
                sheet.check_weapons(len(weapons))
                table.edit(who.id, weapons=tuple(weapons.values()))
                table.log(f"has {weapon.name}{aside(weapon.summary(table.view(who.id)))}", who=who)
                if like := _namesake(who, weapon.name):
                    text = f"has {like} too. If you meant to change that, undo and give its name"
                    table.log(text, "note", who)

        return play

    def _idle_traits(self, call: Call) -> Iterator[str]:
        """A remark on each unknown trait that looks meant to do something."""
        known, traits = [each.name for each in self.offered(call.ruleset)], call.values.get(_TRAITS)
        for trait in traits if isinstance(traits, list) else ():
            near = nearest(trait.partition("=")[0], known, 0.75)
            if near or "=" in trait:
                hint = f"Did you mean {near}?" if near else "help arm lists the keys that do."
                yield f"{cite(trait)} is kept, but changes nothing. {hint}"

    def _weapon(self, who: Combatant, call: Call) -> Weapon:
        assert call.ruleset.weapon
        for taken in (a.name for a in who.abilities if fold(a.name) == fold(call.values["name"])):
            raise Refusal(f"{who.name} has an ability called {cite(taken)}. Choose another name.")
        for old in who.weapons:
            if fold(old.name) == fold(call.values["name"]):
                return old.edited(call.values | {"name": old.name}, call.ruleset)
        try:
            return call.ruleset.weapon.read(call.values, call.ruleset)
        except Refusal as refusal:
            if like := _namesake(who, call.values["name"]):
                raise Refusal(f"{refusal} To change {like}, give its whole name.") from None
            raise


def _namesake(who: Combatant, name: str) -> str | None:
    """A weapon of theirs for which a new name may be a slip, or short."""
    names, typed = {fold(each.name): each.name for each in who.weapons}, fold(name)
    if typed in names:
        return None
    near = next((each for each in names if typed in each), None) or nearest(typed, names, 0.8)
    return names[near] if near else None


def _parts(word: Word) -> list[Word]:
    return [word] if word.pair() else word.items()


class Disarm(_AboutAWeapon):
    """Take a weapon or an ability away."""

    verb = "disarm"

    name: Name = key("The weapon or the ability", word=ANY_WORD)

    def command(self, call: Call) -> Command:
        scene = NOBODY._replace(abilities=call.encounter.abilities, counts=call.encounter.counts)
        chosen = [scene] if call.at_scene else call.targets()
        names = {fold(each.name): each.name for who in chosen for each in _held(who)}
        name = fold(targets.one_of(self.name, list(names.values()), "weapon or ability"))
        for who in chosen:
            for ability in (a for a in who.abilities if name in map(fold, a.weapons)):
                raise Refusal(
                    f"{who.name}'s {ability.name} attacks with {names[name]}. Change its attacks=, "
                    "or disarm that first."
                )

        def play(table: Table) -> None:
            for who in (who for who in chosen if name in (fold(each.name) for each in _held(who))):
                abilities = tuple(each for each in who.abilities if fold(each.name) != name)
                gone = (each for each in who.abilities if each not in abilities)
                spent = [each.name for each in counters.uses(gone, personal=True)]
                edit = table.change if who is scene else partial(table.edit, who.id)
                edit(abilities=abilities, counts=tuple(c for c in who.counts if c[0] not in spent))
                if who is scene:
                    table.log(f"The scene no longer has {names[name]}")
                    continue
                edit(
                    weapons=tuple(each for each in who.weapons if fold(each.name) != name),
                    wielded="" if fold(who.wielded) == name else who.wielded,
                    last_used="" if fold(who.last_used) == name else who.last_used,
                )
                table.log(f"no longer has {names[name]}", who=who)

        return play


def _held(who: Combatant) -> list[Weapon | Ability]:
    return [*who.weapons, *who.abilities]
