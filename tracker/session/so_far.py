"""The fight as the table has played it, which is ahead of the history while a step's rolls wait."""

from dataclasses import replace

from tracker.play.playback import Playback
from tracker.reports import players
from tracker.state.encounter import Encounter


def encounter(playback: Playback) -> Encounter:
    """With what has come of the answers given. Those of a rewrite belong to the past."""
    now, pending = playback.encounter, playback.history.pending
    if pending is None or pending.replays is not None or not playback.so_far:
        return now
    bodies, latest = playback.last_dice()[-1].settled, playback.so_far[-1]
    everyone = tuple(who._replace(body=bodies.get(who.id, who.body)) for who in now.combatants)
    return replace(now, combatants=everyone, round=latest.round, seconds=latest.seconds)


def board(playback: Playback) -> players.Board:
    now, shown = encounter(playback), players.board(playback)
    if now is playback.encounter:
        return shown
    return shown._replace(round=now.round, seconds=now.seconds, combatants=players.combatants(now))
