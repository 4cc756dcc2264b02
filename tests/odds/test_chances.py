"""`chance`, and the previews that use it."""

import pytest

from tests.support import FUR, WRATH, Game
from tracker.core import limits
from tracker.core.deadline import unwatched
from tracker.session.preview import preview


def chance(game, line):
    before = game.session.history.now
    found = game.session.execute(f"chance {line}").data["chance"]
    assert game.session.history.now is before
    return found


def foreseen(game, line):
    return [each.text for each in preview(game.session, line).slow(unwatched)]


def test_a_fall_has_its_closed_form():
    found = chance(Game("add Kael t=2 pc; add Ilsa t=9 pc; add Rat t=1"), "fall pcs 15")
    # 1 + 2d3 is more than 4 in 6 rolls of 9.
    assert found["Kael"]["down"] == found["Kael"]["prone"] == pytest.approx(6 / 9)
    assert found["Ilsa"] == {
        "down": 0,
        "dead": 0,
        "wounded": 1,
        "mean": {"wounds": pytest.approx(5), "shock": 0, "injuries": 0, "corruption": 0},
    }
    assert "Rat" not in found


@pytest.mark.parametrize(
    ("game", "setup"),
    [
        (WRATH, "add A t=3 pc; breath A; ignite A"),
        (
            WRATH,
            "add A t=3; option ticks=turn; bleed A; fire A dn=2 in=2; next; option ticks=round",
        ),
        (FUR, "add A h=d4 pc; cold A freezing for=5; fall A 9 hard in=4"),
    ],
)
def test_the_chances_of_next_are_the_odds(game, setup):
    table = Game(setup, game)
    odds, found = table.session.execute("odds A 4").odds["A"], chance(table, "next 4")["A"]
    assert (found["down"], found["dead"]) == pytest.approx((odds.down[-1], odds.dead[-1]))
    assert found["down"] > 0


@pytest.mark.parametrize(
    ("setup", "line", "name"),
    [
        ("add A t=1; radpoison @x light every=1h", "enter A @x", "A"),
        ("radpoison scene light every=1h", "add B t=1", "B"),
        ("add A t=1; option ticks=turn; radpoison A light every=1 in=1; next", "go", "A"),
    ],
)
def test_any_command_that_rolls_has_chances(setup, line, name):
    game = Game(setup)
    if name == "A":
        game.play("set A t=2")
    # Two dice fail a DN of 3 in 31 rolls of 36, and one die always does.
    assert chance(game, line)[name]["mean"]["wounds"] == pytest.approx(
        31 / 36 if name == "A" else 1
    )


def test_the_chances_of_a_wait_match_seeded_play():
    setup = (
        "option cancer=in-a-row; add A h=d4 race=d4 stun=6 pc; rad A rads=16 every=10m in=1; rest A"
    )
    found = chance(Game(setup, FUR), "wait 2h")["A"]
    ends = [Game(f"{setup}; wait 2h force", FUR, seed) for seed in range(300)]
    assert "samples" not in found
    assert found["down"] == pytest.approx(
        sum("comatose" in e.conditions("A") for e in ends) / 300, abs=0.08
    )
    assert found["cancer"] == pytest.approx(
        sum("cancer" in e.conditions("A") for e in ends) / 300, abs=0.05
    )


@pytest.mark.parametrize("line", ["wait 30m", "hit A 3d6s", "attack A by=B"])
def test_too_many_possibilities_are_sampled_and_say_so(line, monkeypatch):
    game = Game("add A h=d4 race=d4 stun=12 pc; add B h=d4; rad A rads=9 every=30s", FUR)
    exact = chance(game, line)["A"]
    monkeypatch.setattr(limits, "FORECAST_BRANCHES", 12)
    monkeypatch.setattr(limits, "CHANCE_SAMPLES", 400)
    sampled = chance(game, line)["A"]
    assert sampled["samples"] == 400
    assert sampled["mean"]["stun"] == pytest.approx(exact["mean"]["stun"], abs=0.5)
    assert "about" in game.play(f"chance {line}")


def test_sampling_a_long_quiet_stretch_agrees_with_the_exact_chance(monkeypatch):
    game = Game("add A h=d8 stun=3 pc; option cancer=one-roll; rad A rads=9", FUR)
    exact = chance(game, "wait 15m")["A"]
    monkeypatch.setattr(limits, "FORECAST_MOVES", 6_000)
    sampled = chance(game, "wait 15m")["A"]
    assert sampled["samples"] > 50
    assert sampled["down"] == pytest.approx(exact["down"], abs=0.12)


def test_the_preview_of_an_attack_gives_the_chances_and_sees_no_dice():
    setup = "add Thug t=3 ws=6 threat=troop; add Guard t=4 ar=2 def=3 wounds=3"
    setup += "; arm Thug Club damage=8 ed=2"
    texts = {tuple(foreseen(Game(setup, seed=seed), "attack Guard by=Thug")) for seed in range(3)}
    assert texts == {("Thug's Club", "Guard: hits 79% · 1.8 Wounds · down 20%")}


def test_the_preview_of_a_wait_names_grave_conditions_and_those_already_dying():
    game = Game("option cancer=in-a-row; add A h=d4 pc; rad A rads=36 every=1h", FUR)
    assert "cancer" in foreseen(game, "wait 1d")[1]
    game = Game("add Kael t=4 pc; hit Kael 7w; cold Kael dn=2")
    assert "Kael: already Dying" in foreseen(game, "wait 3h")[1]
    game.play("end Kael")
    assert foreseen(game, "wait 3h")[1:] == ["Kael: already Dying"]


def test_a_falling_maximum_is_not_called_healing():
    said = Game("add A h=d8 pc; rad A rads=400; next 5 force", FUR).play("chance next")
    assert "maximum Stun" in said and "healed" not in said


def test_only_a_step_has_chances():
    assert "undo is no step" in Game().refusal("chance undo")


@pytest.mark.parametrize("harmless", ["test=awareness dn=2", "test=awareness dn=2 cond=x every=2"])
def test_a_journey_that_has_settled_is_followed_no_further(harmless):
    game = Game(f"add Kael t=4 pc; hazard Kael Watch {harmless}")
    short, long = (game.session.execute(f"chance wait {t}").data["chance"] for t in ("2m", "10y"))
    assert "samples" not in long["Kael"]
    assert long["Kael"].pop("mean") == short["Kael"].pop("mean")
    assert long["Kael"] == pytest.approx(short["Kael"])
