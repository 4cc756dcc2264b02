import pytest

from tests.support import Game
from tests.ui.driver import on_screen
from tests.web.harness import PARTY, shared, until
from tracker.core.errors import Refusal
from tracker.storage import opening
from tracker.web.seats import Seats


@on_screen
async def test_a_seat_is_one_phones_and_its_cookie_is_out_of_reach_of_scripts_and_other_sites():
    async with shared() as room:
        first, second = await room.phone(), await room.phone()
        assert (await first.state())["you"] is None
        taken = await first.post("seat", name="kael")
        assert taken.status == 200
        assert {"HttpOnly", "SameSite=Strict"} <= set(taken.headers["Set-Cookie"].split("; "))
        assert (await first.post("seat", name="Kael")).status == 200
        assert (await second.post("seat", name="Kael")).status == 409
        assert [(await each.state())["you"] for each in (first, second)] == ["Kael", None]


@on_screen
async def test_a_threat_a_hidden_pc_and_nobody_at_all_get_the_same_refusal():
    async with shared(f"{PARTY}; add Spy t=3 pc hidden") as room:
        phone = await room.phone()
        answers = [await phone.post("seat", name=name) for name in ("Brute", "Spy", "Nobody", "")]
        assert {each[:2] for each in answers} == {(404, answers[0].text)}
        assert [each["name"] for each in (await phone.state())["seats"]] == ["Kael", "Ilsa"]


@on_screen
async def test_changing_or_leaving_a_seat_frees_it():
    async with shared() as room:
        first = await room.phone("Kael")
        assert (await first.post("seat", name="Ilsa")).status == 200
        await room.phone("Kael")
        assert (await first.post("leave")).status == 200
        assert (await first.state())["you"] is None
        await room.phone("Ilsa")


@on_screen
async def test_the_gm_frees_a_seat_by_the_start_of_its_name_and_its_phone_is_told():
    async with shared(f"{PARTY}; add Kara t=3 pc") as room:
        with pytest.raises(Refusal, match="No seat is taken"):
            room.sharing.free("Kael")
        old, _ = await room.phone("Kael"), await room.phone("Kara")
        for typed, message in (("ka", "Kael or Kara"), ("", "Kael or Kara"), ("Kale", "mean Kael")):
            with pytest.raises(Refusal, match=message):
                room.sharing.free(typed)
        async with old.events() as event:
            assert (await event())["you"] == "Kael"
            assert room.sharing.free('"kae"') == "Kael"
            assert (await event())["you"] is None
        await room.phone("Kael")


@on_screen
async def test_a_seat_follows_a_rename_and_sleeps_while_its_character_is_out_of_sight():
    async with shared() as room:
        phone = await room.phone("Kael")
        for script, you in [
            ("set Kael name=Ghost; add Kael t=3 pc", "Ghost"),
            ("set Ghost hidden; set Ghost name=Mole", None),
            ("set Mole hidden=no name=Ghost", "Ghost"),
            ("set Ghost pc=no", None),
            ("undo; remove Ghost", None),
            ("undo", "Ghost"),
        ]:
            await room.play(script)
            assert (await phone.state())["you"] == you, script


@on_screen
async def test_a_seat_lasts_from_one_fight_of_a_campaign_to_the_next():
    async with shared() as room:
        phone = await room.phone("Kael")
        for script in ("begin; add Rat t=1", "finish force", "begin; add Bat t=1; go Kael"):
            await room.play(script)
            assert (await phone.state())["you"] == "Kael", script
        assert (await phone.state())["sheet"]["turn_id"]


@on_screen
async def test_in_another_fight_a_seat_goes_by_name_and_not_by_id():
    async with shared() as room:
        kael, ilsa = await room.phone("Kael"), await room.phone("Ilsa")
        other = Game("add Kael t=3 pc; set Kael name=Vex; add Hero t=3 pc; set Hero name=Ilsa")
        room.runner.fight.close()
        room.runner.adopt(opening.start(other.encounter))
        await room.play("next")
        assert [(await each.state())["you"] for each in (kael, ilsa)] == [None, "Ilsa"]
        await room.play("add Kael t=3 pc")
        assert (await kael.state())["you"] == "Kael"


@on_screen
async def test_a_seat_is_freed_by_any_word_that_names_its_character_and_never_another():
    cast = 'add "Sister Vex" t=3 pc; add Hero x2 t=3 pc; add Kaelen t=3 pc'
    async with shared(f"{PARTY}; {cast}") as room:
        for name in ("Sister Vex", "Hero 1", "Hero 2", "Kaelen", "Ilsa"):
            await room.phone(name)
        with pytest.raises(Refusal, match="No phone has Kael's seat"):
            room.sharing.free("Kael")
        await room.play("remove Ilsa")
        freed = [room.sharing.free(each) for each in ("vex", "h2", "Hero 1", "il")]
        assert freed == ["Sister Vex", "Hero 2", "Hero 1", "Ilsa"]


@pytest.mark.parametrize("first", [True, False])
@on_screen
async def test_of_two_like_named_seats_the_one_in_play_is_freed_first(first):
    async with shared() as room:
        phones = [await room.phone("Kael"), await room.phone("Ilsa")]
        await room.play(f"remove {'Ilsa' if first else 'Kael'}")
        await room.play(f"set {'Kael name=Ilsa' if first else 'Ilsa name=Kael'}")
        name, playing = ("Ilsa", phones[0]) if first else ("Kael", phones[1])
        assert (await playing.state())["you"] == name
        room.sharing.free(name)
        assert (await playing.state())["you"] is None
        room.sharing.free(name)
        assert room.sharing.audience.seats.names == {}


def test_rolls_wait_while_a_phone_is_connected_and_for_two_minutes_after():
    now, encounter = [0], Game(PARTY).encounter
    seats = Seats({}, lambda: now[0])
    seat = seats.of(seats.take(encounter.find("kael")))
    seat.streams, now[0] = 1, 1000
    assert seats.seated() == seats.connected() == {"kael"}
    seat.streams = 0
    seats.hear(seat)
    now[0] += 119
    assert (seats.seated(), seats.connected()) == ({"kael"}, set())
    now[0] += 2
    assert seats.seated() == set()


@on_screen
async def test_a_leased_stream_ends_so_that_a_vanished_phone_stops_counting(monkeypatch):
    monkeypatch.setattr("tracker.web.site.LEASE_SECONDS", 0.3)
    async with shared() as room:
        phone, seats = await room.phone("Kael"), room.sharing.audience.seats
        async with phone.events("events?lease") as event:
            await event()
            assert await event() is None
            await until(lambda: not seats.connected())
        async with phone.events() as event:
            await event()
            assert seats.connected() == {"kael"}
        await until(lambda: not seats.connected())
