from pathlib import Path

import pytest

from tests.support import Game, program
from tracker.storage import paths
from tracker.storage.recaps import RecapFile


def handout(*, players, seed=1):
    return RecapFile(paths.user_path("handout.md"), Game(seed=seed).encounter, players)


@pytest.mark.parametrize("players", [True, False])
def test_a_later_recap_of_one_fight_for_the_same_readers_needs_no_question(players):
    file = handout(players=players)
    for text in ("one", "one", "two"):
        assert (file.reason_to_ask(), file.write(text)) == ("", [])


@pytest.mark.parametrize(
    ("first", "second", "seed", "reason"),
    [
        (True, False, 1, "the players' recap"),
        (False, True, 1, "your own recap"),
        (True, True, 2, "another fight's"),
        (False, False, 2, "another fight's"),
    ],
)
def test_any_other_recap_is_asked_about_and_kept_for_good(first, second, seed, reason):
    handout(players=first).write("one")
    file = handout(players=second, seed=seed)
    assert reason in file.reason_to_ask()
    file.write("two")
    assert [each.read_text() for each in (paths.state_folder() / "replaced").iterdir()] == ["one"]


def test_a_script_never_puts_the_gms_recap_in_the_players_file():
    program("run", "a.toml", stdin="add Lurker t=4 hidden")
    program("recap", "a.toml", "--players", "-o", "handout.md")
    with Path("handout.md").open("a") as file:
        file.write("Next game: Friday")
    ran = program("recap", "a.toml", "-o", "handout.md")
    assert ran.status == 2 and "the players' recap" in ran.err
    assert "Lurker" not in Path("handout.md").read_text()
    Path("handout.md").unlink()
    assert program("recap", "a.toml", "-o", "handout.md").status == 0
