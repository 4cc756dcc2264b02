"""The listening socket, and the limits that keep any phone from holding up the GM."""

import asyncio
import errno
import logging
import socket
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from aiohttp import web

from tracker.core.errors import Refusal
from tracker.web.addresses import BLOCKED_PORTS, Address

BODY_BYTES = 1024
CONNECTIONS = 50
REQUESTS_A_SECOND = 20
PATIENCE_SECONDS = 10.0
"""How long a phone may take to send a request, or to read what it is sent."""
_GAP_SECONDS = 0.004
"""Between one connection and the next, so that a key can get in."""

_FULL = b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"

# aiohttp logs each malformed request, which would be printed over the GM's screen.
_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())


class Listener(web.Server):
    def __init__(self, routing: web.Server) -> None:
        super().__init__(
            routing.request_handler,
            request_factory=routing.request_factory,
            handler_cancellation=True,
            logger=_LOG,
            access_log=None,
            auto_decompress=False,
        )
        self._transports: dict[web.RequestHandler, asyncio.Transport] = {}
        self._deadlines: dict[web.RequestHandler, asyncio.TimerHandle] = {}

    @classmethod
    async def of(cls, app: web.Application) -> "Listener":
        runner = web.AppRunner(app)
        await runner.setup()
        assert runner.server
        return cls(runner.server)

    def open(self, address: Address, screen_drawn: Callable[[], Awaitable[None]]) -> Address:
        """Start to listen, and give the address with its port."""
        if address.port in BLOCKED_PORTS:
            raise Refusal(f"Browsers refuse port {address.port}. Choose another, such as 8000.")
        self._socket = _listening(address)
        while (port := self._socket.getsockname()[1]) in BLOCKED_PORTS:  # the system chose it
            self._socket.close()
            self._socket = _listening(address)
        self._admitting = asyncio.create_task(self._admit(screen_drawn))
        return address._replace(port=port)

    async def _admit(self, screen_drawn: Callable[[], Awaitable[None]]) -> None:
        """Phones share the screen's event loop, so they come in one at a time, after the GM.

        asyncio's own server takes all that wait at once. On Windows it also stops listening after
        an error in `accept`: cpython #93821.
        """
        loop = asyncio.get_running_loop()
        while True:
            with suppress(OSError), ExitStack() as unless_admitted:
                connection, _ = await loop.sock_accept(self._socket)
                unless_admitted.enter_context(connection)
                await screen_drawn()
                unless_admitted.pop_all()
                await loop.connect_accepted_socket(self, connection)
            await asyncio.sleep(_GAP_SECONDS)

    async def close(self) -> None:
        self._admitting.cancel()
        await asyncio.wait([self._admitting])
        self._socket.close()
        for transport in list(self._transports.values()):
            transport.abort()
        await self.shutdown(timeout=1)

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        if len(self._transports) >= CONNECTIONS:
            transport.write(_FULL)
            transport.close()
        else:
            self._transports[handler] = transport
            self._start_deadline(handler)

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._transports.pop(handler, None)
        self._stop_deadline(handler)

    @contextmanager
    def unhurried(self, request: web.BaseRequest) -> Iterator[None]:
        """Stop a connection's deadline, while it is the phone that waits for the tracker."""
        self._stop_deadline(request.protocol)
        try:
            yield
        finally:
            self._start_deadline(request.protocol)

    def _start_deadline(self, handler: web.RequestHandler) -> None:
        if transport := self._transports.get(handler):
            loop = asyncio.get_running_loop()
            self._deadlines[handler] = loop.call_later(PATIENCE_SECONDS, transport.abort)

    def _stop_deadline(self, handler: web.RequestHandler) -> None:
        if deadline := self._deadlines.pop(handler, None):
            deadline.cancel()


def _listening(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        listening = socket.create_server(address, family=family)
    except OSError as error:
        raise Refusal(f"Can't share on {address}: {_cause(error)}.") from None
    listening.setblocking(False)
    return listening


def _cause(error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return "that port is in use. Choose another, or leave it out"
    if error.errno == errno.EACCES:
        return "this account may not use that port. Choose another above 1023, or leave it out"
    if error.errno == errno.EADDRNOTAVAIL:
        return "that is not an address of this machine"
    return error.strerror or str(error)


class Throttle:
    """Counts each phone's requests of the last second."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._recent: deque[tuple[float, object]] = deque()

    def allows(self, phone: object) -> bool:
        now = self._clock()
        while self._recent and self._recent[0][0] <= now - 1:
            self._recent.popleft()
        if sum(each == phone for _, each in self._recent) >= REQUESTS_A_SECOND:
            return False
        self._recent.append((now, phone))
        return True
