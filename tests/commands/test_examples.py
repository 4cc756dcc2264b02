"""Every example in the help plays, and every command that the manual quotes can be read."""

import re
from pathlib import Path

import pytest

from tests.play.fights import Fight
from tests.support import FIFTH, FUR, TESTS, WRATH, Game
from tracker.commands import help_pages, parser
from tracker.core.errors import Refusal
from tracker.rules import registry

GAMES = [registry.find(each) for each in (WRATH, FUR, FIFTH)]
WORDS = {
    WRATH: {"TEST": "test Kael 4", "HELD": "cond Kael +restrained held-by=Cultist"},
    FUR: {"TEST": "test Kael health"},
    FIFTH: {"TEST": "test Kael con", "HELD": "cond Kael +grappled held-by=Cultist dn=12"},
}
WAITING = "option dice=all; hazard Kael,Ilsa Gas damage=3d6s"
FOURTH_STEP = "add Kael STAT pc; next; next; TEST"
NEEDS = {
    "reroll": "set Kael manual; test Kael 6; roll 1 2 2 2 2 2",
    "resist": "set Cultist legendary-resistance=1; test Cultist con dc=99",
    "det": "hit Kael 3w",
    "shift": "set Kael manual; test Kael 6; roll 4 6 6 6 4 4",
    "spend": "glory 2; set Kael manual; test Kael 2 dn=4; roll 2 4",
    "reload": "option ammo=on; arm Kael Gun damage=1 salvo=2; attack Cultist gun by=Kael full-auto",
    "split": "add Cultists STAT mob=9",
    "deny": "add Ysolde STAT psyker pc; set Cultist manual; "
    "ability Cultist Smite psychic needs=1 damage=1s; use smite Kael by=Cultist; roll 1",
    "escape": "HELD",
    "remove dead": "cond Ilsa +dead",
    "end scene": 'hazard scene "Acid fog" damage=1s',
    "reveal Kael": "breath Kael secret",
    "reveal scene": "breath scene secret",
    "wait": "timer Bell 1m; wait 2m",
    "leave": "enter Kael @core",
    "bring": "keep pcs as=party; keep Cultist; remove pcs",
    "forget": "keep Cultist",
    "roll 2": "option dice=all; hit Kael 1d6s",
    "roll": WAITING,
    "fix": "hazard Kael,Ilsa Gas damage=1d6s; hazard Kael,Ilsa Fog damage=1d6s; next",
}
"""What comes before the examples that start with these words, beyond the cast."""


def filled(text, game):
    words = {"STAT": help_pages.sample_stat(game), **WORDS[game.id]}
    return re.sub("|".join(words), lambda found: words[found[0]], text)


def cast(game):
    heroes = "; ".join(f"add {name} STAT pc" for name in ("Kael", "Ilsa", "Mallow", "Brock"))
    return filled(f"{heroes}; add Cultist STAT; add Crow x2 STAT; add Latecomer STAT", game)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "example"),
    [
        pytest.param(game, example, id=f"{game.id}: {example}")
        for game in GAMES
        for verb in parser.offered(game)
        for example in verb.examples
    ],
)
def test_an_example_in_the_help_plays(game, example):
    needs = next(
        (each for start, each in NEEDS.items() if f"{example} ".startswith(f"{start} ")), ""
    )
    if example.startswith("import"):
        stat = help_pages.sample_stat(game).replace("=", ' = "')
        text = f'ruleset = "{game.id}"\n[[combatants]]\nname = "Rat"\n{stat}"'
        Path(example.split()[1]).write_text(text)
    script = FOURTH_STEP if example.endswith("step=4") else f"{cast(game)}; {needs}"
    played = Fight(filled(script, game), game.id)
    before = (played.session.history.now, played.session.history.pending)
    reply = played.session.execute(filled(example, game))
    changed = (played.session.history.now, played.session.history.pending) != before
    assert changed or reply.messages or reply.odds or reply.request


def quoted_commands():
    """Those without a placeholder such as NAME or [FILE]."""
    for page in (TESTS.parent / "README.md", *sorted((TESTS.parent / "docs").glob("*.md"))):
        prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
        for quoted in re.findall(r"`([^`]+)`", prose):
            line = " ".join(quoted.split())
            if " " in line and not re.search(
                r"\b[A-Z]+\b|\bx?N[a-z]?\b|[\[|…]|\.\.\.|--|=( |$)", line
            ):
                yield page.name, line


def test_every_command_that_the_manual_quotes_can_be_read():
    """Most need a fight that only their paragraph describes, so they are not played."""
    fights = {
        game: Game(f"{cast(game)}; add Rat {help_pages.sample_stat(game)}", game.id)
        for game in GAMES
    }
    faults, read = [], 0
    for page, line in quoted_commands():
        refusals, games = [], [each for each in GAMES if parser.is_command(line, each)]
        for game in games:
            try:
                parser.parse(line, fights[game].encounter)
            except Refusal as refusal:
                refusals.append(str(refusal))
        read += len(refusals) < len(games)
        if games and len(refusals) == len(games):
            faults.append((page, line, refusals[0]))
    assert read > 50 and faults == []
