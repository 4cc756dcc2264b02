import socket

import ifaddr
import pytest


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    """The machine's network, as a test sets it up: each adapter's name, and its addresses."""
    found = {"lo": ["127.0.0.1"]}

    def get_adapters():
        return [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])
            for name, ips in found.items()
        ]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    return found


@pytest.fixture(autouse=True)
def listened(monkeypatch):
    """The hosts that were asked for. Whichever they are, only loopback is listened on."""
    hosts, create_server = [], socket.create_server

    def on_loopback(address, family=None):
        hosts.append(address[0])
        return create_server(("127.0.0.1", address[1]))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    return hosts


@pytest.fixture
def unthrottled(monkeypatch):
    """A test asks faster than any player can tap."""
    monkeypatch.setattr("tracker.web.listener.REQUESTS_A_SECOND", 10_000)
