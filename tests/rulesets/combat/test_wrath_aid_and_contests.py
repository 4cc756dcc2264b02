"""First aid, grapples, Interaction Attacks, mobs that part, frenzy and ammunition."""

import pytest

from tests.rulesets.combat.duel import aimed, dice, dn, duel, harm, pools
from tests.support import Game, reopened
from tracker.core.deadline import unwatched
from tracker.session.preview import preview
from tracker.storage import toml_file

HURT = "add Doc t=3 medicae=6 rank=2 pc; hit Kael 9w 9s; bleed Kael; cond Kael +poisoned"


@pytest.mark.parametrize(
    ("words", "answer", "after"),
    [("", "2", (9, 9)), ("", "3", (8, 9)), ("", "7x2", (6, 9)), ("shock", "7x2", (9, 6))],
)
def test_first_aid_heals_by_its_shifts_or_by_rank(words, answer, after):
    game = duel(script=f"{HURT}; go Doc; treat Kael {words}")
    assert (dice(game), dn(game)) == (6, 3)
    game.play(f"roll {answer}")
    assert harm(game, "Kael") == after


def test_first_aid_is_harder_on_oneself_and_a_shift_to_glory_heals_nothing():
    game = duel(script=f"{HURT}; hit Doc 3w; treat Doc by=Doc")
    assert dn(game) == 5  # with 1 for being Wounded
    game.play("roll 7x2; shift Doc")
    assert (harm(game, "Doc")[0], pools(game)[0]) == (2, 1)


def test_first_aid_clears_a_condition_or_stops_bleeding():
    game = duel(script=f"{HURT}; go Doc; treat Kael cond=Poisoned; roll 3")
    game.play("treat Kael cond=bleeding; roll 3")
    assert (game.conditions("Kael"), game.hazards("Kael")) == ({"wounded"}, [])
    assert "no 'poisoned'" in game.refusal("treat Kael cond=poisoned")
    assert "one combatant" in game.refusal("treat pcs")


def test_the_chances_of_first_aid_are_exact():
    game = Game("add Kael t=4 wounds=1 pc; add Doc t=3 medicae=2 pc; hit Kael 2w")
    (said,) = game.session.execute("chance treat Kael by=Doc").data["chance"].values()
    assert said["down"] == pytest.approx(31 / 36)  # 3 Icons are a 6 with a 4, 5 or 6


def test_a_medic_heals_one_of_those_who_regroup():
    game = duel(script=f"{HURT}; hit Doc 2w; regroup pcs medic=doc")
    assert (harm(game, "Kael")[0], harm(game, "Doc")[0]) == (3, 2)
    game.play("regroup pcs medic=Doc patient=Doc")
    assert (harm(game, "Kael")[0], harm(game, "Doc")[0]) == (3, 0)
    assert "not among" in game.refusal("regroup pcs medic=Doc patient=Brute")
    assert "needs a medic" in game.refusal("regroup pcs patient=Kael")


@pytest.mark.parametrize(("size", "pool"), [("small", 3), ("average", 3), ("huge", 7)])
@pytest.mark.parametrize(("icons", "held"), [(2, True), (3, False)])
def test_a_grapple_is_opposed_strength_with_dice_for_size(size, pool, icons, held):
    game = duel(brute=f"size={size}", script="grapple Brute; roll 2")
    assert dice(game) == pool
    game.play(f"roll {icons}")
    assert game.conditions("Brute") == ({"restrained"} if held else set())


def test_what_would_raise_a_dn_gives_the_other_dice_and_the_test_can_be_rerolled():
    game = duel(script="cond Brute +poisoned; hit Kael 1w; grapple Brute")
    assert dice(game) == 4 + 2
    game.play("roll 0")
    assert dice(game) == 3 + 1
    game.play("roll 1; reroll Kael 1")
    assert "restrained" in game.conditions("Brute")


def test_a_grapple_ends_with_an_escape_or_with_its_holder():
    game = duel(script="grapple Brute; roll 2; roll 0; escape Brute; roll 1; roll 2")
    assert game.conditions("Brute") == {"restrained"}
    game.play("cond Brute +restrained for=5; escape Brute; roll 2; roll 2")
    assert "isn't grappled" in game.refusal("escape Brute")
    assert game.conditions("Brute") == {"restrained"}
    game.play("cond Brute -restrained; grapple Brute; roll 2; roll 0; cond Kael +unconscious")
    assert game.conditions("Brute") == set()
    assert "Say to whom" in game.refusal("grapple Kael")


@pytest.mark.parametrize(("brute", "needed"), [("wil=4", 3), ("wil=4 intimidation=9", 5)])
def test_an_interaction_attack_lasts_until_the_attackers_next_turn(brute, needed):
    game = duel(kael="intimidation=9", brute=brute, script="interact Brute intim vulnerable")
    assert dn(game) == needed
    game.play(f"roll {needed + 4}x2; go Brute; go")
    assert game["Brute"]["levels"] == {"vulnerable": 3}
    assert not any(f"DN {needed}" in (each.told or each.text) for each in game.log if each.public)
    game.play("go Kael")
    assert game.conditions("Brute") == set()


def test_a_mob_parts_with_its_conditions_and_hazards():
    game = Game("add Rats t=2 mob=10; add Kael t=3; hit Rats 2w; cond Rats +prone; bleed Rats")
    assert "at least 1 must stay" in game.refusal("split Rats 8")
    assert "not a mob" in game.refusal("split Kael 1")
    game.play('split Rats 3; split "Rats 2" 1')
    assert game.names == ["Rats", "Rats 2", "Rats 3", "Kael"]
    assert [game.track(name, "members") for name in game.names[:3]] == ["2/7", "0/2", "0/1"]
    assert (game.conditions("Rats 2"), game.hazards("Rats 2")) == ({"prone"}, ["bleed"])


def test_the_frenzied_are_stronger_and_fear_nothing():
    game = duel(script="cond Kael +fear; cond Kael +pinned of=Brute; cond Kael +frenzied")
    game.play("fear Kael dn=9; cond Kael +pinned")
    assert (game.conditions("Kael"), game["Kael"]["stats"]["strength"]) == ({"frenzied"}, 5)
    assert (game.waiting, pools(game)[1]) == ([], 0)


def test_frenzy_and_being_pinned_are_read_from_a_file(tmp_path):
    game = duel("ranged", "cond Kael +pinned of=Brute; cond Brute +frenzied")
    toml_file.save(path := tmp_path / "a.toml", game.encounter, game.log)
    assert aimed(reopened(path), "attack Brute")[1] == 5
    path.write_text(path.read_text().replace("strength+1", ""))
    assert reopened(path).encounter == game.encounter


@pytest.mark.parametrize(("salvo", "needed"), [(1, 6), (3, 4), (9, 3)])
def test_spray_cancels_the_dn_for_more_targets(salvo, needed):
    game = duel(f"salvo={salvo}", "add Other x2 t=3 def=3")
    assert aimed(game, "attack npcs spray")[1] == needed


def test_spray_hits_more_of_a_mob():
    game = duel("salvo=2", "add Rats t=2 def=2 mob=9; attack Rats spray; roll 3; roll 0")
    assert game.track("Rats", "members") == "4/9"


@pytest.mark.parametrize("word", ["spray", "full-auto"])
def test_an_emptied_weapon_takes_a_reload(word):
    game = duel("salvo=2", "arm Kael Knife damage=3")
    assert "option ammo=on" in game.refusal("reload Kael")
    game.play(f"option ammo=on; attack Brute {word}; roll 0; attack Brute knife; roll 0")
    assert "is empty" in game.refusal("attack Brute blade")
    game.play("attack Brute blade force; roll 0; reload Kael")
    assert (game["Kael"]["tallies"], game.conditions("Kael")) == ({"ammo": 2}, set())
    assert "no empty weapon" in game.refusal("reload Kael")
    game.play(f"tally ammo 0 of=Kael; attack Brute {word}; roll 0")
    assert "no ammo" in game.refusal("reload Kael")


def test_the_preview_gives_the_chance_of_a_hold_and_of_its_end():
    def foreseen(line):
        return [each.text for each in preview(game.session, line).slow(unwatched)]

    game = duel(kael="s=1", brute="s=1")
    assert "Brute: restrained 69%" in foreseen("grapple Brute")  # 25 of 36 pairs of faces
    game.play("grapple Brute; roll 2; roll 0")
    assert "Brute: restrained ends 69%" in foreseen("escape Brute")
