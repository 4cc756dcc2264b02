"""Long waits: skipped ticks, summaries, slower paces, bonuses and secrets."""

import pytest

from tests.play import fights
from tests.support import FIFTH, FUR, WRATH, Game
from tracker.play import idle, phases
from tracker.rules import registry

STAT = fights.STAT
SCOUTS = "add Scout x4 h=d8 pc"


def shown(game):
    return [str(each) for each in game.log if not each.folded]


def public(game):
    return " | ".join(each.told or each.text for each in game.log if each.public)


def test_a_quiet_month_is_no_more_work_than_a_quiet_hour(monkeypatch):
    moments, plan = [], phases.of_moment
    monkeypatch.setattr(phases, "of_moment", lambda *args: moments.append(1) or plan(*args))
    work = []
    for time in ("1h", "30d"):
        game = Game(f"{SCOUTS}; rad scene rads=4; wait {time}", FUR)
        work.append((len(moments), len(game.log), game.encounter.wait_left))
        moments.clear()
    assert work[0] == work[1] == (4, work[0][1], 0)


@pytest.mark.slow
@pytest.mark.parametrize("game", fights.GAMES)
def test_skipping_changes_no_seeded_result(game, monkeypatch):
    def ends():
        for seed in range(6):
            table = fights.played(game, seed, 6, time=False)
            table.play("set all wounds=900")
            if game == FUR:
                table.play("rad all rads=4 every=5; cold all freezing every=3; rest all every=7")
            elif game == FIFTH:
                table.play("set all swims; deep all every=3; hazard all Din damage=1d3 every=2")
            else:
                table.play("set all shock=-; hazard all Din damage=1d3s every=2")
            table.play(f"wait 4m force; add New x1 {STAT[game]}; heal all all; wait 3m force")
            yield table.encounter

    skipped, real = [], idle.is_idle
    monkeypatch.setattr(phases, "is_idle", lambda *args: skipped.append(real(*args)) or real(*args))
    with_skipping = list(ends())
    monkeypatch.setattr(phases, "is_idle", lambda *args: False)
    assert list(ends()) == with_skipping
    assert any(skipped)


def test_a_test_with_nothing_at_stake_is_still_rolled_for_the_gm():
    game = Game("add Kael t=4 pc; hazard Kael Watch test=awareness dn=2 every=1h")
    assert "Kael: Watch: 8 Tests" in game.play("wait 8h")


def test_a_wait_is_summed_up_and_keeps_only_the_rolls_that_mattered():
    game = Game("add Mallow h=d8 stun=900 pc; rad Mallow rads=16 every=1m; heal Mallow all", FUR)
    before = len(game.log)
    game.play("option cancer=one-roll; wait 10h")
    folded = [each for each in game.log if each.folded]
    taken = game["Mallow"]["tracks"]["stun"]["taken"]
    assert shown(game)[before + 1 :] == [
        f"Mallow: Radiation: 600 Tests, {len(folded)} failed, {taken} Stun",
        "Waited 10h",
    ]
    assert folded and all("misses" in each.text for each in folded)


def test_the_sheet_says_how_many_rolls_are_to_come():
    game = Game("add Kael t=4 pc manual; cold Kael dn=1; wait 6h; roll pass")
    assert game.session.waiting[0].to_come == 4


@pytest.mark.parametrize("game", fights.GAMES)
def test_every_ongoing_hazard_but_breath_and_disease_takes_a_pace(game):
    lacking = {
        each.verb
        for each in registry.find(game).all_hazards
        if "every" not in {key.name for key in each.typed_keys()}
    }
    each_turn = {"ignite"} if game == FIFTH else set()
    assert lacking <= {"breath", "disease", "fall", "poison", "shelter", *each_turn}


@pytest.mark.parametrize("passing", ["next 9 force", "wait 9 force", "next 2; wait 4; next 3"])
@pytest.mark.parametrize(
    ("game", "stats", "hazard", "ticks"),
    [
        (WRATH, "t=9 wounds=99", "heat A dn=1 bonus=30", 3),
        (WRATH, "t=9 wounds=99", "ignite A", 3),
        (WRATH, "t=9 wounds=99", "rad A dn=1 bonus=30", 4),
        (FUR, "h=d8 stun=50/99", "rest A", 3),
        (FUR, "h=d8 stun=99", "fire A match", 4),
    ],
)
def test_a_pace_holds_in_rounds_and_narrative_time_alike(game, stats, hazard, ticks, passing):
    table = Game(f"add A {stats}; {hazard} every=3; {passing}", game)
    rolls = sum(len(table.session.rolls_of(each.number)) for each in table.session.history.past())
    healed = (50 - table["A"]["tracks"]["stun"]["taken"]) // 3 if "rest" in hazard else 0
    assert rolls + healed == ticks


@pytest.mark.parametrize(
    ("game", "script", "dice"),
    [
        (WRATH, "breath A bonus=2; next", "5d6"),
        (WRATH, "fire A dn=3 bonus=2", "5d6"),
        (WRATH, "rad A dn=5 bonus=2", "5d6"),
        (WRATH, "radpoison A light bonus=2", "5d6"),
        (WRATH, "zap A light bonus=2; roll 0", "5d6"),
        (WRATH, "hazard A Fog test=toughness dn=3 damage=1s bonus=2", "5d6"),
        (FUR, "breath A bonus=1d4", "1d8+1d4"),
        (FUR, "poison A destructive intensity=9 bonus=1d4", "1d8+1d6+1d4"),
        (FUR, "disease A cold intensity=9 bonus=1d4", "1d8+1d6+1d4"),
        (FUR, "hazard A Fog test=health dn=3 damage=1s bonus=1d4", "1d8+1d6+1d4"),
    ],
)
def test_a_bonus_adds_dice_to_any_hazards_test(game, script, dice):
    table = Game(f"option dice=all; add A {'h=d8' if game == FUR else 't=3'}; {script}", game)
    assert f" {dice}" in table.waiting[0]


def test_a_secret_hazard_shows_only_its_harm_until_it_is_revealed():
    game = Game("add Kael t=4 wounds=60 shock=60 pc manual; rad Kael dn=40 secret; next")
    assert game.waiting == []
    assert "Wounds +" in public(game)
    assert not {"Radiation:", "Toughness", "staggered"} & set(public(game).replace(";", "").split())
    assert "revealed: Radiation and staggered" in game.play("reveal Kael rad")
    game.play("next")
    assert len(game.waiting) == 1


def test_the_conditions_of_a_secret_hazard_that_is_over_can_be_revealed():
    game = Game("add Mallow h=d4 stun=99 pc; poison Mallow debilitative intensity=20 secret", FUR)
    assert "debilitated" not in public(game)
    game.play("reveal Mallow poison")
    assert "debilitated" in public(game)
    assert "no secret" in game.refusal("reveal Mallow")


@pytest.mark.parametrize("harm", ["hit Mallow 1s 1w", "fire Mallow match", "attack Mallow by=Rat"])
def test_harm_or_an_attack_is_remarked_on_as_disturbing_a_rest(harm):
    game = Game("add Mallow h=d8 pc; add Rat h=d4; rest Mallow", FUR)
    assert game.play(harm).count("disturbs their rest") == 1
    assert "rest" in game.hazards("Mallow")


def test_heal_all_heals_what_can_be_healed():
    game = Game("add Kael t=4 corruption=2 pc; add Mob t=2 mob=5; hit Kael 7w 9s; hit Mob 3w")
    game.play("hit Kael 1w; heal all all")
    tracks = [game.track("Kael", each) for each in ("wounds", "shock", "injuries", "corruption")]
    assert (tracks, game.conditions("Kael")) == (["0/6", "0/4", "1/2", "2"], {"prone"})
    assert game.track("Mob", "members") == "0/5"


def test_a_scheduled_hazard_is_called_secret_only_when_it_is():
    game = Game("add A t=4; breath A in=3; bleed A in=3 secret")
    assert [each["status"] for each in game["A"]["hazards"]] == [
        "Breath, starts in 3 rounds",
        "Bleeding, starts in 3 rounds, secret",
    ]


def test_a_waits_summary_has_permanent_loss_and_conditions_and_players_hear_of_the_loss():
    game = Game("add A h=d4 stun=40 pc; rad A rads=400 secret in=1", FUR)
    summary, still_out, _ = game.play("wait 1h force").splitlines()[-3:]
    assert still_out.startswith("Still out cold: A")
    assert "lower for good" in summary and "comatose" in summary
    assert "lower for good" in public(game) and "comatose" not in public(game)


def test_renewing_a_condition_is_a_quiet_tick():
    game = Game("add A t=4 pc; hazard A Mud cond=slow; wait 1h")
    assert len(game.log) == 4


@pytest.mark.parametrize(
    ("script", "secret"),
    [
        ("cold A dn=9 secret; wait 2h force; hit A 2s", "Exhausted"),
        ("bleed A secret; staunch A", "Staunch"),
        ("ignite A secret; endure A; douse A", "Endure"),
        ("breath A secret; breathe A", "air"),
    ],
)
def test_later_commands_do_not_give_a_secret_away(script, secret):
    game = Game(f"add A t=2 wounds=40 pc; {script}")
    assert secret not in public(game) and "Douse" not in public(game)


def test_a_waits_summary_says_who_woke():
    game = Game("add A h=d8 pc; hit A 22s; rest A", FUR)
    assert "A: Rest: 8 times, 22 Stun healed, no longer unconscious" in game.play("wait 1d")
