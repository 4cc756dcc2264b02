"""A 5E table at which every roll waits for its answer."""

from tests.support import FIFTH, Game


def table(script):
    return Game(f"option dice=all; {script}", FIFTH)


def hp(game, name="A"):
    track = game[name]["tracks"]["hp"]
    return track["max"] - track["taken"]


def count(game, track, name="A"):
    return game[name]["tracks"][track]["taken"]


def exhaustion(game, name="A"):
    return game[name]["levels"].get("exhaustion", 0)


def roll(game):
    """The one roll that waits."""
    (request,) = game.session.waiting
    return request.roll
