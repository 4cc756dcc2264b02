"""The `attack` verb, with its modifiers."""

from collections.abc import Sequence

from rulesets.wrath_and_glory.combat.ammunition import is_empty
from rulesets.wrath_and_glory.combat.weapons import Arms
from rulesets.wrath_and_glory.stats import Seen
from tracker.api import Attack, Refusal, Strike, key

_ADDITION = (-100, 100)


class MakeAttack(Attack):
    """Attack with a weapon: one Test against each target's Defence, then the damage.

    Each shift adds an extra damage die, and a 6 on the Wrath die is a Critical Hit. Each target
    after the first adds 2 to every DN and rules out shifts. The attacker is whoever's turn it is.

    Rulings: distances are not tracked, so short and long apply as you type them.
    """

    examples = ("attack Cultist by=Kael", "attack Cultist unarmed by=Kael all-out called=1")
    for_players = (
        *(
            "short",
            "long",
            "aim",
            "charge",
            "all-out",
            "full-auto",
            "spray",
            "braced",
            "supercharge",
        ),
        *("glory", "called=1", "called=2", "called=3"),
    )

    short: bool = key("Ranged, at short range: +1 die", False)
    long: bool = key("Ranged, at long range: +2 Defence", False)
    aim: bool = key("Ranged: +1 die", False)
    charge: bool = key("Melee: +1 die", False)
    all_out: bool = key("Melee: +2 dice, and −2 Defence until their next turn", False)
    full_auto: bool = key("Ranged, at one target: + Salvo dice", False)
    spray: bool = key("Ranged: up to Salvo less DN for more targets, or Salvo more of a mob", False)
    force: bool = key("Go ahead with an empty weapon", False)
    braced: bool = key("Cancels Heavy", False)
    supercharge: bool = key("+3 ED, and 1d6 Mortal Wounds on a Complication", False)
    glory: bool = key("A pc's first shift goes to Glory", False)
    det: bool = key("Each target rolls Determination", False)
    called: int = key("A called shot: this much more DN and ED, 1 to 3", 0, between=(0, 3))
    shifts: int | None = key("Use no more shifts than this", None, between=(0, 100))
    bonus: int = key("More dice", 0, between=_ADDITION)
    penalty: int = key("More DN", 0, between=_ADDITION)
    ed: int = key("More extra damage dice", 0, between=_ADDITION)
    ap: int = key("More Armour Piercing, with or without its minus sign", 0, between=_ADDITION)
    damage: int = key("More damage", 0, between=(-1000, 1000))

    @property
    def is_basic(self) -> bool:
        return not any(
            (
                self.aim,
                self.charge,
                self.all_out,
                self.full_auto,
                self.spray,
                self.braced,
                self.called,
            )
        )

    def prepare(self, attacker: Seen, weapon: Arms, targets: Sequence[Seen]) -> Strike:
        from rulesets.wrath_and_glory.combat.strike import WeaponStrike  # not needed to start up

        self._check(attacker, weapon, len(targets))
        return WeaponStrike(self, attacker, weapon, targets)

    def _check(self, attacker: Seen, weapon: Arms, targets: int) -> None:
        for word in (
            ("charge", "all-out")
            if weapon.ranged
            else ("short", "long", "aim", "full-auto", "spray")
        ):
            if getattr(self, word.replace("-", "_")):
                kind = "ranged" if weapon.ranged else "a melee weapon"
                raise Refusal(f"'{word}' can't be used with {weapon.name}, which is {kind}.")
        if self.short and self.long:
            raise Refusal("Give 'short' or 'long', not both.")
        if self.full_auto and targets > 1:
            raise Refusal(f"'full-auto' takes one target, not {targets}.")
        if self.spray and self.full_auto:
            raise Refusal("Give 'spray' or 'full-auto', not both.")
        if self.spray and not weapon.salvo:
            raise Refusal(f"'spray' needs a Salvo, which {weapon.name} lacks.")
        if is_empty(attacker, weapon.name) and not self.force:
            raise Refusal(
                f"{attacker.who.name}'s {weapon.name} is empty. Type reload, or add force."
            )
        if self.full_auto and not weapon.salvo:
            raise Refusal(
                f"'full-auto' needs a Salvo, which {weapon.name} lacks. Use bonus= instead."
            )
        if self.supercharge and not weapon.supercharge:
            raise Refusal(f"'supercharge' needs that trait, which {weapon.name} lacks.")
        if self.glory and not attacker.pc:
            raise Refusal(f"'glory' is for a pc, and {attacker.who.name} is not one.")
