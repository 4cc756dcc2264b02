import asyncio
import errno
import socket

import ifaddr
import pytest

from tests.ui.driver import on_screen
from tests.web.harness import LOOPBACK, Room, shared
from tracker.core.errors import Refusal
from tracker.web import addresses


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("", ("", 0)),
        (":8000", ("", 8000)),
        ("192.168.1.20", ("192.168.1.20", 0)),
        ("192.168.1.20:65535", ("192.168.1.20", 65535)),
        ("LocalHost:0", ("127.0.0.1", 0)),
        ("[::1]:8000", ("::1", 8000)),
        ("::1", ("::1", 0)),
    ],
)
def test_an_address_may_leave_out_its_host_or_its_port(typed, address):
    assert addresses.parse(typed) == address


@pytest.mark.parametrize(
    "typed", ["8000", "a.example:80", "1.2.3", "1.2.3.4:", "1.2.3.4:x", ":65536"]
)
def test_what_is_no_address_is_refused_by_name(typed):
    with pytest.raises(Refusal, match=typed.lstrip(":")):
        addresses.parse(typed)


def test_the_home_network_comes_before_virtual_ones_and_public_addresses_are_left_out(adapters):
    adapters |= {
        "docker0": ["172.17.0.1"],
        "vboxnet0": ["192.168.56.1"],
        "eth0": ["10.0.0.5", "169.254.3.3", "93.184.216.34"],
        "wlan0": [("fe80::1", 0, 3), "192.168.1.20"],
    }
    assert addresses.local() == ["192.168.1.20", "10.0.0.5", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize(
    ("driver", "connection", "prefix"),
    [
        ("WireGuard Tunnel", "office", 24),
        ("Wintun Userspace Tunnel", "Local Area Connection", 24),
        ("NordLynx Tunnel", "NordLynx", 16),
        ("nordlynx", "nordlynx", 16),
        ("Some Driver", "Work VPN", 24),
        ("office", "office", 32),
    ],
)
def test_a_tunnel_is_not_the_first_address(monkeypatch, driver, connection, prefix):
    found = [
        ifaddr.Adapter("a", driver, [ifaddr.IP("192.168.7.2", prefix, connection)]),
        ifaddr.Adapter("b", "Intel(R) Wi-Fi 6 AX201", [ifaddr.IP("10.0.0.5", 24, "Wi-Fi")]),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert addresses.local() == ["10.0.0.5", "192.168.7.2"]


@on_screen
async def test_a_port_that_browsers_refuse_is_never_used(monkeypatch, listened):
    class FirstChoiceIsBlocked:
        def __contains__(self, port):
            return port and len(listened) == 2

    async with shared() as room:
        for port in (6000, 6666, 10080):
            with pytest.raises(Refusal, match=f"Browsers refuse port {port}"):
                await room.sharing.start(f":{port}")
        await room.sharing.stop()
        monkeypatch.setattr("tracker.web.listener.BLOCKED_PORTS", FirstChoiceIsBlocked())
        fresh = Room(room.runner.fight, None).sharing
        await fresh.start(LOOPBACK)
        assert len(listened) == 3
        await fresh.stop()


@on_screen
async def test_an_error_in_accept_does_not_end_the_sharing(monkeypatch):
    loop = asyncio.get_running_loop()
    accept, errors = loop.sock_accept, [OSError(errno.EINVAL, "A phone left the network")]

    async def fails_once(listening):
        if errors:
            raise errors.pop()
        return await accept(listening)

    monkeypatch.setattr(loop, "sock_accept", fails_once)
    async with shared() as room:
        assert (await (await room.phone("Kael")).state())["you"] == "Kael"
    assert not errors


@on_screen
async def test_the_default_is_the_local_network_and_without_one_it_says_so(adapters, listened):
    async with shared() as room:
        await room.sharing.stop()
        fresh = Room(room.runner.fight, None).sharing
        with pytest.raises(Refusal, match="no local network"):
            await fresh.start("")
        adapters["wlan0"] = ["192.168.1.20"]
        await fresh.start("")
        assert fresh.link.startswith("http://192.168.1.20:")
        await fresh.stop()
        await fresh.start("0.0.0.0")
        assert fresh.link.startswith("http://192.168.1.20:")
        await fresh.stop()
        assert listened == [LOOPBACK, "192.168.1.20", "0.0.0.0"]


@on_screen
async def test_after_a_change_of_network_share_moves_to_the_new_one(adapters):
    async with shared() as room:
        await room.phone("Kael")
        await room.sharing.stop()
        adapters["wlan0"] = ["192.168.1.20"]
        await room.sharing.start("192.168.1.20")
        assert room.sharing.audience.seats.names == {}  # no phone has a cookie for that host
        await room.sharing.stop()
        adapters["wlan0"] = ["10.0.0.5"]
        await room.sharing.start("")
        assert room.sharing.link.startswith("http://10.0.0.5:")


@on_screen
async def test_a_port_in_use_is_a_message_and_the_old_link_goes_on():
    async with shared() as room:
        phone = await room.phone("Kael")
        with socket.create_server((LOOPBACK, 0)) as other:
            port = other.getsockname()[1]
            for typed in (f"{LOOPBACK}:{port}", f":{port}"):
                with pytest.raises(Refusal, match=f"{port}: that port is in use"):
                    await room.sharing.start(typed)
        assert (await phone.state())["you"] == "Kael"


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (OSError(errno.EADDRNOTAVAIL, "x"), "not an address of this machine"),
        (OSError(errno.EACCES, "x"), "above 1023"),
    ],
)
@on_screen
async def test_an_address_that_cannot_be_had_names_the_cause(monkeypatch, error, message):
    def refuse(*_, **__):
        raise error

    async with shared() as room:
        monkeypatch.setattr(socket, "create_server", refuse)
        with pytest.raises(Refusal, match=message):
            await room.sharing.start("10.0.0.5:80")
