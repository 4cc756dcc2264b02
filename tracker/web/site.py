"""The paths under the link, and who may ask for them."""

import asyncio
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Literal, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError

from tracker.web import listener
from tracker.web.addresses import Address
from tracker.web.audience import Audience
from tracker.web.denied import Denied
from tracker.web.listener import Listener, Throttle
from tracker.web.seats import Seat
from tracker.web.wishes import Wish

COOKIE = "seat"
LEASE_SECONDS = 30.0
"""When a stream asked for with `?lease` ends. A phone that has vanished renews none."""

_COOKIE_SECONDS = 30 * 24 * 60 * 60
_FAREWELL_SECONDS = 0.5
_PAGE = Path(__file__).with_name("page")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "Server": "hazard-tracker",
}

Ending = Literal["off", "new"]
"""Why a link is no longer served: it may come back, or another has replaced it."""
Body = TypeVar("Body", bound=BaseModel)


class _Nothing(BaseModel):
    pass


class _Seat(BaseModel):
    name: str


class _Id(BaseModel):
    id: str


class _Roll(_Id, coerce_numbers_to_str=True):
    answer: str = ""
    follow_up: bool = False


class _Ask(BaseModel):
    label: str
    id: str | None = None


class Site:
    listener: Listener

    def __init__(self, audience: Audience, token: str) -> None:
        self._root = f"/{token}/"
        self._audience = audience
        self._throttle = Throttle()
        self._streams: dict[asyncio.Event, asyncio.Future[None]] = {}
        """What wakes each open stream, and what is done once it has ended."""
        self._ending: Ending | None = None

    async def open(self, address: Address) -> Address:
        """Start to serve, and give the address with its port."""
        app = web.Application(middlewares=[_refusals])
        app.on_response_prepare.append(_add_headers)
        routes: list[tuple[str, str, Handler]] = [
            ("GET", "", partial(_file, "index.html")),
            ("GET", "state", self._state),
            ("GET", "events", self._events),
            ("POST", "seat", self._sit),
            ("POST", "leave", self._leave),
            ("POST", "roll", self._roll),
            ("POST", "rest", self._rest),
            ("POST", "ask", self._ask),
            ("POST", "act", self._act),
            ("POST", "done", self._done),
        ]
        for method, path, handler in routes:
            app.router.add_route(method, self._root + path, partial(self._counted, handler))
        for file in _PAGE.iterdir():
            app.router.add_get(self._root + file.name, partial(_file, file.name))
        self.listener = await Listener.of(app)
        return self.listener.open(address, self._audience.screen_drawn)

    async def close(self, ending: Ending | None) -> None:
        """With an ending, the phones are told it, and put the fight away."""
        self._ending = ending
        if ending and self._streams:
            for news in self._streams:
                news.set()
            await asyncio.wait(self._streams.values(), timeout=_FAREWELL_SECONDS)
        await self.listener.close()

    async def _counted(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        seat = self._seat(request)
        if not self._throttle.allows(seat or request.remote):
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "Too many requests. Wait a second.")
        if seat:
            self._audience.seats.hear(seat)
        return await handler(request)

    def _seat(self, request: web.Request) -> Seat | None:
        return self._audience.seats.of(request.cookies.get(COOKIE, ""))

    async def _state(self, request: web.Request) -> web.StreamResponse:
        return web.json_response(text=self._audience.state(self._seat(request)))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        audience, seat, news = self._audience, self._seat(request), asyncio.Event()
        self._streams[news] = asyncio.get_running_loop().create_future()
        try:
            with audience.following(seat, news), suppress(TimeoutError, ConnectionError):
                async with asyncio.timeout(LEASE_SECONDS if "lease" in request.query else None):
                    sent = None
                    while not self._ending:
                        # Only the latest is ever written, so nothing piles up for a slow reader.
                        news.clear()
                        if (state := audience.state(seat)) != sent:
                            await response.write(f"data: {state}\n\n".encode())
                            sent = state
                        with self.listener.unhurried(request):
                            await news.wait()
                    await response.write(f"event: end\ndata: {self._ending}\n\n".encode())
        finally:
            self._streams.pop(news).set_result(None)
        return response

    async def _sit(self, request: web.Request) -> web.StreamResponse:
        name = (await _read(request, _Seat)).name
        cookie = self._audience.sit(self._seat(request), name) or request.cookies[COOKIE]
        response = web.json_response(text=self._audience.state(self._audience.seats.of(cookie)))
        response.set_cookie(
            COOKIE,
            cookie,
            path=self._root,
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Strict",
        )
        return response

    async def _leave(self, request: web.Request) -> web.StreamResponse:
        await _read(request, _Nothing)
        self._audience.free(self._seat(request))
        return web.json_response({})

    async def _roll(self, request: web.Request) -> web.StreamResponse:
        body = await _read(request, _Roll)
        seat = self._seat(request)
        if body.follow_up and (more := self._audience.follow_up(seat, body.id, body.answer)):
            return web.json_response({"follow_up": more})
        with self.listener.unhurried(request):
            await self._audience.answer(seat, body.id, body.answer)
        return web.json_response({})

    async def _rest(self, request: web.Request) -> web.StreamResponse:
        body = await _read(request, _Id)
        with self.listener.unhurried(request):
            await self._audience.roll_the_rest(self._seat(request), body.id)
        return web.json_response({})

    async def _ask(self, request: web.Request) -> web.StreamResponse:
        body = await _read(request, _Ask)
        you = self._audience.character(self._seat(request))
        with self.listener.unhurried(request):
            await self._audience.acting.take_up(you, body.label, body.id)
        return web.json_response({})

    async def _act(self, request: web.Request) -> web.StreamResponse:
        wish = await _read(request, Wish)
        you = self._audience.character(self._seat(request))
        with self.listener.unhurried(request):
            await self._audience.acting.act(you, wish)
        return web.json_response({})

    async def _done(self, request: web.Request) -> web.StreamResponse:
        id = (await _read(request, _Id)).id
        you = self._audience.character(self._seat(request))
        with self.listener.unhurried(request):
            await self._audience.acting.end_turn(you, id)
        return web.json_response({})


async def _read(request: web.Request, model: type[Body]) -> Body:
    too_long = Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "A body is at most 1 KB.")
    if (request.content_length or 0) > listener.BODY_BYTES:
        raise too_long
    if request.content_type != "application/json":
        raise Denied(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/json.")
    try:
        await request.content.readexactly(listener.BODY_BYTES + 1)
    except asyncio.IncompleteReadError as whole:
        body = whole.partial
    else:
        raise too_long
    try:
        return model.model_validate_json(body)
    except ValidationError:
        forms: dict[object, str] = {str: "TEXT", list[str]: "[TEXT, …]"}
        wanted = ", ".join(
            f'"{each.alias or name}": {forms[each.annotation]}'
            for name, each in model.model_fields.items()
            if each.annotation in forms
        )
        raise Denied(HTTPStatus.BAD_REQUEST, f"Send {{{wanted}}}.") from None


async def _file(name: str, request: web.Request) -> web.StreamResponse:
    return web.FileResponse(_PAGE / name)


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    response: web.StreamResponse
    try:
        response = await handler(request)
    except Denied as denied:
        response = web.json_response({"error": str(denied)}, status=denied.status)
    except web.HTTPNotFound:
        response = web.FileResponse(_PAGE / "ended.html", status=HTTPStatus.NOT_FOUND)
    except web.HTTPException as refusal:
        refusal.force_close()
        raise
    response.force_close()  # a browser would keep six of the fifty connections idle
    return response


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
