"""`share` in the real app."""

import os
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import aiohttp
import pytest
import zxingcpp
from PIL import Image, ImageDraw

from tests.ui.driver import GM, launched, on_screen, playing, running
from tests.web.harness import LOOPBACK, PARTY, Phone, share, until
from tracker.storage import paths
from tracker.ui.app import TrackerApp
from tracker.ui.launch import first_fight

pytestmark = pytest.mark.usefixtures("unthrottled")
DROWNING = f"{PARTY}; breath all"


def scanned(gm):
    """What a camera reads from the screen, with each cell's halves in their own colours."""
    strips = gm.app.screen._compositor.render_strips()
    image = Image.new("RGB", (8 * gm.app.size.width, 16 * len(strips)))
    draw = ImageDraw.Draw(image)
    for y, strip in enumerate(strips):
        cells = [(glyph, each.style) for each in strip for glyph in each.text]
        for x, (glyph, style) in enumerate(cells):
            for top, inked in ((16 * y, "█▀"), (16 * y + 8, "█▄")):
                colour = style.color if glyph in inked else style.bgcolor
                draw.rectangle((8 * x, top, 8 * x + 7, top + 7), tuple(colour.get_truecolor()))
    return [each.text for each in zxingcpp.read_barcodes(image, try_invert=False)]


def link_of(gm):
    return gm.app.main.phones.server.link


@pytest.mark.parametrize("theme", ["dark", "light"])
@on_screen
async def test_the_qr_code_of_the_longest_address_fits_80_by_24_and_decodes(theme, adapters):
    adapters["wlan0"] = ["192.168.100.200"]
    async with playing(PARTY) as gm:
        await gm.enter(f"theme {theme}", "share 192.168.100.200")
        await gm.sees("http://192.168.100.200:", "Close Esc", "╰")
        assert scanned(gm) == [link_of(gm)]
        assert link_of(gm) in gm.text


@on_screen
async def test_a_window_too_small_for_the_code_still_shows_the_link():
    async with playing(PARTY, size=(80, 16)) as gm:
        await gm.sees(await share(gm, close=False), "Make the window larger")


@on_screen
async def test_the_dialog_offers_the_other_addresses_and_shows_who_has_sat_down(adapters, listened):
    adapters |= {"wlan0": ["192.168.1.20"], "eth0": ["10.0.0.5"]}
    async with playing(PARTY) as gm:
        async with Phone(await share(gm, close=False)) as phone:
            await phone.post("seat", name="Kael")
            async with phone.events():
                await gm.sees("✓ Kael", "· Ilsa")
                await gm.click(" free ", 1)
                await gm.sees("· Kael")
        await gm.click("10.0.0.5")
        await gm.sees("http://10.0.0.5:")
        await gm.press("<tab>")
        await gm.sees("http://192.168.1.20:")
        assert scanned(gm) == [link_of(gm)]
        assert list(dict.fromkeys(listened)) == [LOOPBACK, "10.0.0.5", "192.168.1.20"]


@on_screen
async def test_nothing_listens_until_asked_and_each_refusal_names_its_cause(listened):
    async with playing(PARTY) as gm:
        for line, message in [
            ("share off", "Nothing is shared"),
            ("share grant", "No player is asking"),
            ("share of", "not 'of'"),
            ("share 1.2.3", "is not an address"),
            ("share", "no local network"),
        ]:
            await gm.enter(line)
            await gm.sees(message)
            await gm.press("<escape>")
        assert listened == []
        with socket.create_server((LOOPBACK, 0)) as other:
            await gm.enter(f"share {LOOPBACK}:{other.getsockname()[1]}")
            await gm.sees("that port is in use")
        await gm.press("<escape>", "<ctrl+n>")
        await gm.sees("Round 2")


def test_a_launch_imports_none_of_the_servers_libraries():
    code = "import sys, tracker.ui.app, tracker.ui.phones, tracker.web.records; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tracker.ui.phones" in modules
    assert not {"aiohttp", "segno", "ifaddr"} & set(modules)


@on_screen
async def test_the_link_and_seats_outlast_new_and_share_off_but_not_share_new():
    async with playing(PARTY) as gm, Phone(await share(gm)) as phone:
        await phone.post("seat", name="Kael")
        await gm.enter("new wrath-and-glory Second", "add Kael t=3 pc", "go")
        assert [each["name"] for each in (await phone.state())["combatants"]] == ["Kael"]
        await gm.enter("share off")
        await gm.sees("No longer shared")
        with pytest.raises(aiohttp.ClientConnectorError):
            await phone.state()
        assert await share(gm) == phone.link
        assert (await phone.state())["you"] == "Kael"
        await gm.enter("share new")
        await gm.sees("Stop sharing")
        assert (await phone.request("GET", "state")).status == 404
        assert urlsplit(link_of(gm)).port == urlsplit(phone.link).port
        async with Phone(link_of(gm)) as other:
            assert (await other.post("seat", name="Kael")).status == 200


@on_screen
async def test_a_launch_shares_again_with_the_seats_and_the_waiting_roll():
    async with playing(DROWNING) as gm:
        phone = Phone(await share(gm))
        await phone.post("seat", name="Kael")
        await gm.enter("save moved", "next")
    async with phone, running() as gm:
        await gm.sees("Shared again at")
        assert (await phone.answer("3")).status == 200
        await gm.sees("Round 2")


@on_screen
async def test_a_restart_keeps_a_request_and_waits_for_a_phone_that_is_not_back_yet():
    async with playing(PARTY) as gm:
        phone = Phone(await share(gm))
        await phone.post("seat", name="Kael")
        await gm.enter("hit Kael 3w")
        await phone.post("ask", label="Determination")
    async with phone, running() as gm:
        await gm.sees("Kael asks for Determination")
        await gm.press("<ctrl+g>")
        assert (await phone.answer("2")).status == 200
        assert gm.game.track("Kael", "wounds") == "1/6"


@on_screen
async def test_the_gm_and_the_player_are_both_told_when_a_phone_loses_its_rolls(monkeypatch):
    async with playing(DROWNING) as gm, Phone(await share(gm)) as phone:
        with monkeypatch.context() as patch:
            patch.setattr("tracker.web.seats.GRACE_SECONDS", 0.3)
            assert not (await phone.post("seat", name="Kael")).json["missed"]
            await gm.sees("Phone away, so the tracker rolls for Kael")
            await gm.press("<ctrl+n>")
            await gm.sees("Round 2")
        async with phone.events() as event:
            assert (await event())["missed"]
            await until(lambda: "Phone away" not in gm.text)
            await gm.press("<ctrl+n>")
            assert not (await phone.state())["missed"] and await phone.waiting()


@pytest.mark.parametrize("since", ["share off", "13 hours", "damage", "port taken"])
@on_screen
async def test_a_launch_does_not_share_again_after(since):
    async with playing(PARTY) as gm:
        port = urlsplit(await share(gm)).port
        (record,) = (paths.state_folder() / "shared").iterdir()
        if since == "share off":
            await gm.enter(since)
    with socket.socket() as other:
        if since == "13 hours":
            os.utime(record, (time.time() - 13 * 3600,) * 2)
        elif since == "damage":
            record.write_text('{"token": ""')
        elif since == "port taken":
            other.bind((LOOPBACK, port))
            other.listen()
        async with running() as gm:
            await gm.app.main.phones.begin(None)
            assert not gm.app.main.phones.sharing
            assert ("Type share" in gm.text) == (since in ("damage", "port taken"))
            async with Phone(await share(gm)) as phone:
                assert (await phone.state())["round"] == 1


@on_screen
async def test_the_flag_shares_at_launch():
    async with launched(first_fight(None, "cold-march", None, 1)._replace(share=LOOPBACK)) as gm:
        await gm.sees("http://127.0.0.1:")


@on_screen
async def test_the_flag_leaves_the_question_of_a_first_launch_open_behind_the_link():
    app = TrackerApp(first_fight(None, None, None, 1)._replace(share=LOOPBACK))
    async with app.run_test() as pilot:
        gm = GM(app, pilot)
        await gm.sees("http://127.0.0.1:")
        await gm.press("<escape>")
        await gm.sees("Choose a game to begin")


@on_screen
async def test_the_list_marks_who_is_connected():
    async with playing(PARTY) as gm, Phone(await share(gm)) as phone:
        await phone.post("seat", name="Ilsa")
        async with phone.events():
            await gm.sees("☎")
            assert "Ilsa" in gm.row("☎")
        await until(lambda: "☎" not in gm.text)


@on_screen
async def test_an_answer_leaves_the_gms_line_and_open_form_alone():
    async with playing(DROWNING) as gm, Phone(await share(gm)) as phone:
        await phone.post("seat", name="Kael")
        await gm.press("<ctrl+n>", "note half a thou")
        await phone.answer("6")
        await gm.sees("Round 2")
        assert gm.app.main.line.value == "note half a thou"
        await gm.press("ght", "<enter>", "<ctrl+n>", "<f2>")
        await until(lambda: gm.in_dialog)
        await gm.press("Ogr")
        await phone.answer("6")
        await gm.press("yn")
        await gm.sees("Ogryn")
        assert gm.in_dialog and gm.game.state["round"] == 3


@on_screen
async def test_dice_that_the_gm_was_typing_for_one_player_do_not_slide_on_to_the_next():
    async with playing(f"{DROWNING}; set Ilsa manual") as gm, Phone(await share(gm)) as phone:
        await phone.post("seat", name="Kael")
        await gm.press("<ctrl+n>", "5")
        await phone.answer("5")
        await gm.press("<enter>")
        await gm.sees("Kael's phone has answered that roll. Enter gives this to Ilsa.")
        assert gm.game.state["round"] == 1
        await gm.press("<enter>")
        await gm.sees("Round 2")


@on_screen
async def test_the_gm_grants_an_ask_with_one_key_or_denies_it():
    async with playing(PARTY) as gm, Phone(await share(gm)) as phone:
        await phone.post("seat", name="Kael")
        await gm.enter("hit Kael 3w")
        await phone.post("ask", label="Determination")
        await gm.click(" Deny ", 1)
        sheet = (await phone.state())["sheet"]
        assert sheet["offers"] == [{"label": "Determination", "asked": False}]
        assert sheet["ended"] == [{"label": "Determination", "outcome": "denied"}]
        await phone.post("ask", label="Determination")
        await gm.sees("Kael asks for Determination  Grant")
        await gm.press("<ctrl+g>")
        await phone.answer("2")
        assert gm.game.track("Kael", "wounds") == "1/6"
        assert "Grant" not in gm.text
        assert (await phone.state())["sheet"]["ended"][0]["outcome"] == "granted"
