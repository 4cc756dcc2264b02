"""Commands in which somebody acts: `attack`, `use` and a game's moves."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tracker.commands import targets
from tracker.commands.call import Call
from tracker.commands.targets import as_target, one, one_of
from tracker.commands.words import Word
from tracker.core.errors import Refusal, nearest, unknown
from tracker.core.text import cite, fold, listing
from tracker.play import turns
from tracker.play.abilities import using
from tracker.play.abilities.moving import Moving
from tracker.play.abilities.using import Using
from tracker.play.strikes import Attacking
from tracker.rules.abilities import Ability, Use
from tracker.rules.attacks import Attack, Move
from tracker.state import arms
from tracker.state.encounter import NOBODY, Combatant, Encounter
from tracker.state.view import View

_NAME_WORDS = 5


def attacker_of(by: str, encounter: Encounter) -> Combatant:
    return _attacker(one(by, encounter) if by else encounter.find(encounter.turn))


def _attacker(who: Combatant | None) -> Combatant:
    if who is None:
        raise Refusal("It is nobody's turn. Start one with go, or name the attacker with by=NAME.")
    if who.dead:
        raise Refusal(f"{who.name} is dead, and can't attack.")
    return who


def attack(verb: type[Attack], call: Call) -> Attacking:
    typed, encounter = verb.read(call.values, call.ruleset), call.encounter
    chosen, attacker = call.targets(), _attacker(call.actor(typed.by))
    _check_still_theirs(call, attacker, "this attack")
    hit = tuple(each for each in chosen if each.id != attacker.id and not each.dead)
    if not hit and attacker in chosen:
        raise Refusal(f"{attacker.name} is the attacker. Say whom they attack: attack NAME.")
    if not hit:
        raise Refusal(f"{listing(each.name for each in chosen)} is dead already.")
    weapons = {each.name: each for each in arms.weapons_of(attacker, call.ruleset)}
    if typed.weapon:
        modifiers = [each.name for each in verb.declared() if each.flag]
        try:
            weapon = weapons[one_of(typed.weapon, list(weapons), f"weapon of {attacker.name}'s,")]
        except Refusal:
            if near := nearest(typed.weapon, modifiers, 0.75):
                raise unknown("modifier", typed.weapon, [near]) from None
            raise
    else:
        weapon = arms.usual_weapon(attacker, call.ruleset)
    typed.prepare(View(encounter, attacker), weapon, [View[Any](encounter, each) for each in hit])
    return Attacking(attacker.id, weapon, tuple(each.id for each in hit), typed)


def _check_still_theirs(call: Call, actor: Combatant, what: str) -> None:
    """In a mended past, what someone did must not pass to whoever has their turn instead."""
    first = call.encounter.find(call.memory.setdefault("attacker", actor.id))
    if first and first.id != actor.id and not turns.takes_turns(View(call.encounter, first)):
        raise Refusal(f"{first.name} made {what}, and could no longer take that turn.")


def _actor(words: Sequence[Word], encounter: Encounter) -> Combatant | None:
    by = [pair[1] for each in words if (pair := each.pair()) and pair[0].lower() == "by"]
    with suppress(Refusal):
        return one(by[0], encounter) if by else encounter.find(encounter.turn)
    return None


def _fits(text: str, names: Sequence[str]) -> bool:
    wanted = fold(text)
    return any(fold(name).startswith(wanted) or targets.has_word(name, wanted) for name in names)


def _as_pair(key: str, text: str) -> Word:
    return Word(f"{key}={text}", f"{key}={Word(text, text).masked().bare}")


def with_weapon_named(words: list[Word], encounter: Encounter) -> list[Word]:
    """`force` names a Force Sword. A modifier stays one, unless it is a weapon's whole name."""
    names = [each.name for each in (_actor(words, encounter) or NOBODY).weapons]
    for place, word in enumerate(words):
        if word.pair() or not _fits(word.text, names):
            continue
        if place and (word.text.lower() == "force" or fold(word.text) in map(fold, names)):
            return [*words[:place], word.masked(), *words[place + 1 :]]
        if place:
            break
    return words


def with_ability_named(words: list[Word], encounter: Encounter) -> list[Word]:
    """The first words that match an ability name it, and the targets are what is left."""
    loose = [place for place, each in enumerate(words) if not each.pair()]
    if not loose or any((each.pair() or ("",))[0].lower() == "ability" for each in words):
        return words
    user, everyone = _actor(words, encounter) or NOBODY, encounter.combatants
    names = [each.name for each in (*user.abilities, *encounter.abilities)]
    fitting = [place for place in loose if _fits(words[place].text, names)]
    strangers = [n for n in loose if not targets.names_someone(words[n], everyone)]
    start = next(iter([n for n in fitting if n in strangers] or fitting or strangers or loose))
    end = start + 1
    while end in loose and end < start + _NAME_WORDS:
        if not _fits(" ".join(each.text for each in words[start : end + 1]), names):
            break
        end += 1
    rest = sorted([*words[:start], *words[end:]], key=lambda each: bool(each.pair()))
    return [*rest, _as_pair("ability", " ".join(each.text for each in words[start:end]))]


def _ability(typed: Use, user: Combatant | None, encounter: Encounter) -> tuple[Ability, Combatant]:
    """Among the user's, and then the scene's."""
    theirs = user.abilities if user else ()
    for held, owner in ((theirs, user), (encounter.abilities, NOBODY)):
        names = [each.name for each in held]
        exact = fold(typed.ability) in (fold(each.name) for each in encounter.abilities)
        if owner and _fits(typed.ability, names):
            found = held[names.index(one_of(typed.ability, names, "ability"))]
            if not exact or fold(found.name) == fold(typed.ability):
                return found, owner
    for who in encounter.combatants:
        if _fits(typed.ability, [each.name for each in who.abilities]):
            raise Refusal(f"{cite(typed.ability)} is {who.name}'s. Add by={as_target(who.name)}.")
    if not (known := [each.name for each in (*theirs, *encounter.abilities)]):
        raise Refusal(f"Nobody has {cite(typed.ability)}. Give it to someone with ability.")
    raise unknown("ability", typed.ability, known)


def _aimed_at(call: Call, user: Combatant) -> list[Combatant]:
    """In the order typed. A group leaves the user out."""
    chosen = call.targets()
    named = list(call.deed.ids if call.deed else ())
    for item in call.aim.items() if call.aim else ():
        if not item.bare.startswith("-") and targets.names_someone(item, call.encounter.combatants):
            with suppress(Refusal):
                named.append(one(item.text, call.encounter).id)
    others = [who for who in chosen if who.id != user.id or who.id in named or len(chosen) == 1]
    if call.aim and user.id not in named:
        others = [who for who in others if who.id != user.id]
    if not others:
        raise Refusal(f"That is nobody but {user.name}, the user. To mean them, give their name.")
    return sorted(others, key=lambda who: named.index(who.id) if who.id in named else len(named))


def use(verb: type[Use], call: Call) -> Using:
    typed, encounter = verb.read(call.values, call.ruleset), call.encounter
    ability, user = _ability(typed, call.actor(typed.by), encounter)
    if user.dead and ability.when != "death":
        raise Refusal(f"{user.name} is dead, and can't use {ability.name}.")
    if user is not NOBODY:
        _check_still_theirs(call, user, "this use of an ability")
    elif ability.rolls:
        raise Refusal(f"{ability.name} is the scene's, so there is nobody to make its roll=.")
    aimed = _aimed_at(call, user) if ability.needs_a_target or call.aim else []
    view: View[Any] = View(encounter, user)
    ability = ability.as_used(typed, view, [View[Any](encounter, each) for each in aimed])
    arms.named_weapons(ability.weapons, user, call.ruleset)
    if not typed.force and (obstacle := using.obstacle(ability, view)):
        raise Refusal(f"{obstacle} Add force to use it anyway.")
    return Using(ability, user.id, tuple(each.id for each in aimed), typed)


def move(verb: type[Move], call: Call) -> Moving:
    typed, aimed = verb.read(call.values, call.ruleset), call.targets()
    actor, others = typed.parties([View[Any](call.encounter, who) for who in aimed], call.view_of)
    for each in (each for each in (actor, *others) if each.dead):
        raise Refusal(f"{each.who.name} is dead.")
    _check_still_theirs(call, actor.who, f"this {verb.heading()}")
    return Moving(typed, actor.who.id, tuple(each.who.id for each in others))
