"""Who may ask for what, and how much."""

import asyncio
import socket
from contextlib import AsyncExitStack

import pytest

from tests.ui.driver import on_screen
from tests.web.harness import Phone, shared, until
from tracker.web import listener

JSON = {"Content-Type": "application/json"}


async def connection(room, stack, request=""):
    reader, writer = await asyncio.open_connection(*room.sharing.address)
    stack.callback(writer.close)
    writer.write(request.encode())
    return reader, writer


def head(room, method, path, *headers):
    token = room.sharing.link.split("/")[3]
    return "\r\n".join([f"{method} /{token}/{path} HTTP/1.1", "Host: a", *headers, "", ""])


@on_screen
async def test_any_other_path_is_the_same_404():
    async with shared() as room:
        root, token, _ = room.sharing.link.rsplit("/", 2)
        assert len(token) == 22  # 128 bits
        paths = ["", "state", "page.css", token, f"{token[:-1]}/state", f"{token.swapcase()}/"]
        paths += [f"{token}/x", f"{token}/state/", f"{token}/..%2Fsite.py", "é/state"]
        async with Phone(f"{root}/") as phone:
            answers = {(await phone.request("GET", path))[:2] for path in paths}
        ((status, text),) = answers
        assert status == 404 and "This link has ended" in text


@on_screen
async def test_the_page_allows_nothing_inline_and_nothing_from_another_host():
    async with shared() as room:
        page = await (await room.phone()).request("GET", "")
        policy = dict(e.split(" ", 1) for e in page.headers["Content-Security-Policy"].split("; "))
        assert policy["default-src"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'"}
        assert page.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize(
    ("status", "options"),
    [
        (415, {"data": {"name": "Kael"}}),
        (415, {"data": '{"name": "Kael"}'}),
        (400, {"data": b"\xff", "headers": JSON}),
        (400, {"data": "[" * 1000, "headers": JSON}),
        (400, {"data": "", "headers": JSON}),
        (400, {"json": ["Kael"]}),
        (400, {"json": {"name": ["Kael"]}}),
        (200, {"data": '{"name": "Kael"}'.ljust(1024), "headers": JSON}),
        (413, {"data": '{"name": "Kael"}'.ljust(1025), "headers": JSON}),
        (413, {"data": '{"name": "Kael"}'.ljust(1025), "headers": JSON, "chunked": True}),
    ],
)
@on_screen
async def test_a_post_is_json_of_at_most_a_kilobyte(status, options):
    async with shared() as room:
        phone = await room.phone()
        answer = await phone.request("POST", "seat", **options)
        assert (answer.status, "error" in answer.json) == (status, status != 200)
        assert (await phone.state())["you"] == ("Kael" if status == 200 else None)


@on_screen
async def test_a_get_changes_nothing():
    async with shared() as room:
        phone = await room.phone("Kael")
        assert (await phone.request("GET", "leave", json={})).status == 405
        assert (await phone.state())["you"] == "Kael"


@on_screen
async def test_a_huge_body_is_refused_before_it_is_sent():
    async with shared() as room, AsyncExitStack() as stack:
        request = head(room, "POST", "roll", "Content-Length: 1000000000")
        reader, _ = await connection(room, stack, request)
        assert b" 413 " in await reader.readline()


def test_each_phone_has_twenty_requests_in_any_second():
    now = [0]
    throttle = listener.Throttle(lambda: now[0])
    assert [throttle.allows("a") for _ in range(21)] == [True] * 20 + [False]
    now[0] = 0.99
    assert (throttle.allows("a"), throttle.allows("b")) == (False, True)
    now[0] = 1
    assert throttle.allows("a")


@on_screen
async def test_a_phone_that_asks_too_often_is_refused_and_its_neighbour_is_not(monkeypatch):
    monkeypatch.setattr("tracker.web.site.Throttle", lambda: listener.Throttle(lambda: 0))
    async with shared() as room:
        kael, ilsa = await room.phone("Kael"), await room.phone("Ilsa")
        statuses = [(await kael.request("GET", "state")).status for _ in range(21)]
        assert statuses == [200] * 20 + [429]
        assert (await ilsa.state())["you"] == "Ilsa"


@on_screen
async def test_the_fifty_first_connection_is_refused_until_another_ends():
    async with shared() as room, AsyncExitStack() as stack:
        held = [await connection(room, stack) for _ in range(50)]
        reader, _ = await connection(room, stack)
        assert b" 503 " in await reader.readline()
        reader, writer = held[-1]
        writer.write(head(room, "GET", "state").encode())
        assert b" 200 " in await reader.read()
        assert (await (await room.phone()).state())["round"] == 1


@on_screen
async def test_a_phone_waits_for_the_screen_to_be_drawn_but_not_for_ever(monkeypatch):
    async with shared() as room:
        phone, after_repaint = await room.phone("Kael"), []
        room.sharing.audience._after_repaint = after_repaint.append
        with monkeypatch.context() as patch:
            patch.setattr("tracker.web.audience._DRAWING_SECONDS", 60)
            await room.play("next")
            asking = asyncio.ensure_future(phone.state())
            assert not (await asyncio.wait([asking], timeout=0.3))[0]
            after_repaint.pop()()
            assert (await asyncio.wait_for(asking, 20))["round"] == 2
        await room.play("next")
        assert (await asyncio.wait_for(phone.state(), 20))["round"] == 3


@on_screen
async def test_a_connection_that_dawdles_is_dropped_but_a_quiet_stream_is_not(monkeypatch):
    async with shared() as room, AsyncExitStack() as stack:
        event = await stack.enter_async_context((await room.phone()).events())
        await event()
        monkeypatch.setattr(listener, "PATIENCE_SECONDS", 0.5)
        await room.play("next")
        await event()
        unfinished = head(
            room, "POST", "seat", "Content-Type: application/json", "Content-Length: 9"
        )
        for reader, _ in [await connection(room, stack, each) for each in ("", "GET", unfinished)]:
            assert await asyncio.wait_for(reader.read(), 20) == b""
        await room.play("next")
        assert (await event())["round"] == 3


@on_screen
async def test_a_phone_that_reads_nothing_holds_up_nobody_and_is_dropped(monkeypatch):
    async with shared(f"add Kael t=4 pc; add {'N' * 190} x300 t=3") as room:
        followers = room.sharing.audience._followers
        with socket.socket() as deaf:
            deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
            deaf.connect(room.sharing.address)
            deaf.send(head(room, "GET", "events").encode())
            await until(lambda: followers)
            (transport,) = room.sharing._site.listener._transports.values()
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
            with monkeypatch.context() as patch:
                patch.setattr(listener, "PATIENCE_SECONDS", 1)
                for _ in range(20):
                    await room.play("next")
                    await asyncio.sleep(0)
                    assert transport.get_write_buffer_size() < 3 * 100_000  # three states of twenty
            assert (await (await room.phone()).state())["round"] == 21
            await until(lambda: not followers)


@on_screen
async def test_a_malformed_request_prints_nothing_over_the_screen(capfd, monkeypatch):
    monkeypatch.setattr("logging.root.handlers", [])  # as outside a test
    async with shared() as room, AsyncExitStack() as stack:
        reader, _ = await connection(room, stack, "\x16\x03\x01 a phone that tried https\r\n\r\n")
        assert b" 400 " in await reader.readline()
    assert capfd.readouterr() == ("", "")
