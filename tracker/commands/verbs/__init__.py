"""The verbs that every game shares."""

from tracker.commands.call import Shared
from tracker.commands.verbs.app import screen, share
from tracker.commands.verbs.asking import difficulty, help, odds, rehearse
from tracker.commands.verbs.cast import abilities, add, combatants, importing, roster, weapons
from tracker.commands.verbs.fight import (
    campaign,
    conditions,
    dice,
    end,
    initiative,
    pools,
    settings,
    time,
    timers,
    turns,
    zones,
)
from tracker.commands.verbs.past import history, rolls, undo
from tracker.rules.ruleset import Ruleset

SHARED: tuple[type[Shared], ...] = (
    add.Add,
    combatants.Set,
    combatants.Remove,
    conditions.Cond,
    end.End,
    end.Reveal,
    time.Next,
    time.Wait,
    timers.StartTimer,
    campaign.Clock,
    campaign.Begin,
    campaign.Finish,
    turns.Go,
    turns.Acted,
    initiative.Init,
    combatants.Move,
    weapons.Arm,
    weapons.Disarm,
    abilities.GiveAbility,
    pools.Tally,
    dice.RollDice,
    dice.MakeTable,
    dice.Oppose,
    pools.NewSession,
    zones.Enter,
    zones.Leave,
    undo.Undo,
    undo.Redo,
    rolls.AnswerRoll,
    rolls.Fix,
    history.ListHistory,
    history.Drop,
    history.Amend,
    history.Before,
    odds.AskOdds,
    odds.AskChance,
    rehearse.Rehearse,
    difficulty.AskDifficulty,
    settings.Note,
    settings.Option,
    settings.Title,
    settings.About,
    roster.Keep,
    roster.Bring,
    roster.Forget,
    importing.Import,
    help.Help,
    screen.New,
    screen.Prepare,
    screen.Open,
    screen.Save,
    screen.Revert,
    screen.Merge,
    screen.Recap,
    share.Share,
    screen.Theme,
    screen.Quit,
)


def shared_in(ruleset: Ruleset) -> list[type[Shared]]:
    """Those that make sense in this game, and one for each of its pools."""
    return [
        *(each for each in SHARED if each.available(ruleset)),
        *map(pools.verb_for, ruleset.pools),
    ]
