"""A rehearsed fight, with every cache on, goes as its steps do when they are typed at the table."""

from functools import partial

import pytest

from tests.rehearsal import duel
from tests.rehearsal.encounters import DRAGON, FOUR_ON_EIGHT, duelling
from tests.support import FIFTH, FUR, WRATH, Game
from tracker.commands.targets import as_target
from tracker.core.deadline import unwatched
from tracker.odds.recall.dice import Draws
from tracker.odds.recall.memory import LEARNED
from tracker.odds.rehearsal.dice import stream
from tracker.odds.rehearsal.plan import Plan
from tracker.odds.rehearsal.stage import Stage
from tracker.play.history import History
from tracker.play.roller import TableDice
from tracker.rules.abilities import Ability
from tracker.rules.choices import Remedy

WARMING, COMPARED = 40, 5
SQUADS = (
    "add Kael x2 t=4 tier=2 bs=6 pc; add Ork x2 t=5 tier=3 ws=5; add Grot t=2 mob=6; "
    "arm pcs Flamer damage=6 ed=2 flamer heavy=5; arm Ork* Saw damage=6 ed=2 inflict=bleeding"
)
BEASTS = (
    "add Mallow x2 h=d10 melee=d8 pc; add Rat x3 h=d8; "
    "arm pcs Knife damage=1d6 lethal; arm Rat* Club damage=1d4"
)
BOSS = (
    "add Kael x3 t=4 tier=2 bs=7 wounds=12 pc; arm pcs Gun damage=10 ed=2 ranged; ruin 3; "
    "add Drake t=6 ws=7 wounds=25 tier=3 threat=adversary flees=90%; "
    'arm Drake Bite damage=8 ed=1 test=toughness dn=3 effect="cond +poisoned until=pass"; '
    'arm Drake Claw damage=7 ed=1 effect="cond +restrained held-by=me"; '
    "ability Drake Frenzy attacks=Bite,Claw,Claw; "
    "ability Drake Breath recharge=5 test=agility dn=4 damage=1d6m half reach=3; "
    "ability Drake Tail when=between uses=1 per=turn damage=1d3s; "
    'ability pcs Mend uses=1 effect="heal 1d3w"'
)
TWINS = "add Ann x3 life=6 pc; add Bob x3 life=6; hail scene over=5; arm all Foil hits=4"
wrath, fur = partial(Game, ruleset=WRATH), partial(Game, ruleset=FUR)
FIGHTS = {
    "the scene": (wrath, FOUR_ON_EIGHT),
    "zones and schedules": (
        wrath,
        f"{SQUADS}; fire @Pit dn=2 for=2; enter Ork* @Pit; rad scene dn=3 in=2 for=2",
    ),
    "held ticks": (wrath, f"{SQUADS}; option ticks=turn; rad scene dn=2; ignite Grot; next"),
    "in mid-turn": (
        wrath,
        f'{SQUADS}; go; go; cond Ork* +vulnerable=2 until=end of="Kael 2"; '
        "cond pcs +blinded until=start; cond Grot +hindered for=2",
    ),
    "abilities and pools": (wrath, BOSS),
    "opposed Tests": (
        wrath,
        "add Kael x2 t=4 wil=4 tier=2 bs=7 wounds=12 pc; arm pcs Gun damage=8 ed=1 ranged; "
        "add Seer x2 t=5 wil=5 wounds=12 tier=2; cond Seer* +hindered=3 for=2; "
        "ability Seer* Glare roll=willpower test=willpower damage=1d3m",
    ),
    "a dragon": (partial(Game, ruleset=FIFTH), DRAGON),
    "initiative once": (fur, f"{BEASTS}; init; add Late h=d6; breath scene; fire Rat* match"),
    "initiative each round": (
        fur,
        f"{BEASTS}; option init=each-round ticks=turn cancer=in-a-row; "
        "rad scene rads=100; init; set all stun=9",
    ),
    "no dice left": (fur, f"{BEASTS}; cond Rat* +debilitated=2 for=2"),
    **{f"a rule that reads {what}": (duelling, f"{TWINS} reads={what}") for what in duel.READINGS},
}


def typed(event):
    if event.deed is None:
        return "go"
    names = {who.id: as_target(who.name) for who in event.before.combatants}
    means, targets = event.deed.means, ",".join(names[id] for id in event.deed.targets)
    if isinstance(means, Remedy):
        return means.line.replace("NAME", targets)
    if isinstance(means, Ability):
        return f'use "{means.name}" {targets} by={names[event.actor]}'
    return f'attack {targets} "{means.name}" by={names[event.actor]}'


def state(encounter):
    everyone = [(w.id, w.body, w.acted, w.pools, w.counts) for w in encounter.combatants]
    return everyone, encounter.round, encounter.turn, encounter.pools, encounter.zones


def share_dice(number, monkeypatch):
    """One stream for all, since at the table an attacker throws some of the target's dice."""
    rehearsed, draws = stream(f"{number}"), Draws(stream(f"{number}").__next__)
    monkeypatch.setattr(Plan, "dice_of", lambda self, n, id: stream(id) if " " in id else rehearsed)
    monkeypatch.setattr(TableDice, "throw", lambda self, *roll: draws.throw(*roll))
    monkeypatch.setattr(TableDice, "chose", lambda self, victim, name, again, hint, wise: wise)


@pytest.mark.parametrize("name", FIGHTS)
def test_the_same_dice_leave_everyone_as_typed_steps_do(name, monkeypatch):
    game, script = FIGHTS[name]
    plan = Plan(game(script).encounter, rounds=5)
    stage = Stage(plan, unwatched)
    stage.play(range(COMPARED, COMPARED + WARMING))
    for number in range(COMPARED):
        share_dice(number, monkeypatch)
        runs, events = LEARNED.runs, stage.events_of(number)
        assert LEARNED.runs - runs < 2 * len(events)  # or most of it wasn't recalled
        table = Game(history=History.starting(plan.encounter))
        for event in events:
            table.play(typed(event))
            assert state(table.encounter) == state(event.after), typed(event)
        assert len(events) > 3


def played_plainly(plan, numbers):
    """With every rule run as it is."""
    memory = LEARNED.of(plan.encounter)
    assert memory.trusted
    memory.trusted, runs = False, LEARNED.runs
    try:
        tally = Stage(plan, unwatched).play(numbers)
    finally:
        memory.trusted = True
    assert LEARNED.runs == runs
    return tally


@pytest.mark.parametrize("what", duel.READINGS)
def test_recalling_rules_changes_no_figure_from_the_first_fight_on(what):
    """A tree that lacks a question may put itself right later, so the first fights matter."""
    plan = Plan(duelling(f"{TWINS} reads={what}; hail all over=3").encounter, rounds=5)
    LEARNED.forget()
    recalled = Stage(plan, unwatched).play(range(20))
    assert played_plainly(plan, range(20)) == recalled


@pytest.mark.parametrize("name", FIGHTS)
def test_paths_shared_between_strikes_change_no_figure(name):
    game, script = FIGHTS[name]
    plan = Plan(game(script).encounter, rounds=5)
    recalled = Stage(plan, unwatched).play(range(30))
    assert played_plainly(plan, range(30)) == recalled


def test_every_tick_of_a_hazard_that_a_timer_brings_is_put_down_to_it():
    game = wrath('add Kael t=3 tier=2 wounds=30 pc; timer Leak 1 then="rad scene dn=9"')
    harm = Stage(Plan(game.encounter, rounds=2), unwatched).play(range(5)).harm
    assert list(harm) == [(True, "Radiation")]
