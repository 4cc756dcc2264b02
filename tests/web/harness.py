"""A shared fight without the screen, and phones without a browser."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager
from operator import call
from typing import NamedTuple

import aiohttp

from tests.support import FIFTH, FUR, WRATH, Game
from tracker.session.runner import Job, Runner
from tracker.storage import opening, working_copies
from tracker.web.sharing import Sharing

LOOPBACK = "127.0.0.1"
PARTY = "add Kael t=4 pc; add Ilsa t=3 pc; add Brute t=5"
ARMED = {
    WRATH: f"{PARTY}; set Brute wounds=40; arm all Axe damage=9 ed=2 pool=6",
    FUR: "add Kael h=d8 stun=90 pc; add Ilsa h=d8 pc; add Brute h=d6 stun=90 soak=9; "
    "arm all Axe damage=1d6",
    FIFTH: "add Kael hp=24 pc; add Ilsa hp=20 pc; add Brute hp=90 ac=11; hit Kael 5; "
    "arm all Axe to-hit=5 damage=1d8+3slashing",
}
FIGHT = f"{ARMED[WRATH]}; go Kael"
TRUSTED = f"{FIGHT}; option phones=trust"


async def until(check):
    end = time.monotonic() + 20
    while not check():
        assert time.monotonic() < end, "it never came true"
        await asyncio.sleep(0.01)


class Answer(NamedTuple):
    status: int
    text: str
    headers: object

    @property
    def json(self):
        return json.loads(self.text)


class Phone:
    def __init__(self, link):
        self.link = link
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        self.received = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.http.close()

    async def request(self, method, path, **options):
        async with self.http.request(method, self.link + path, **options) as reply:
            answer = Answer(reply.status, await reply.text(), reply.headers)
        self.received.append(answer.text)
        return answer

    async def post(self, path, **body):
        return await self.request("POST", path, json=body)

    async def state(self):
        return (await self.request("GET", "state")).json

    async def waiting(self):
        """This phone's own waiting roll, if it has one."""
        return next((each for each in (await self.state())["pending"] if "id" in each), None)

    async def sheet(self):
        return (await self.state())["sheet"]

    async def act(self, action, *targets, **more):
        sheet = await self.sheet()
        id = sheet["turn_id"] or sheet["step_id"]
        return await self.post("act", id=id, action=action, targets=targets, **more)

    async def done(self):
        return await self.post("done", id=(await self.sheet())["turn_id"])

    async def answer(self, text=""):
        return await self.post("roll", id=(await self.waiting())["id"], answer=text)

    @asynccontextmanager
    async def events(self, path="events"):
        """Gives a function that waits for the next event."""
        async with self.http.get(self.link + path) as stream:
            assert stream.content_type == "text/event-stream"

            async def following():
                event = await asyncio.wait_for(stream.content.readuntil(b"\n\n"), 20)
                self.received.append(event.decode())
                return json.loads(event.removeprefix(b"data: ")) if event else None

            yield following


class Room:
    """The GM's side. It stands where the screen would, and notes what that would be told."""

    def __init__(self, fight, stack):
        self.runner = Runner(fight, self)
        self.sharing = Sharing(self.runner, lambda: None, call)
        self.refusals, self.tasks, self._stack = [], [], stack

    async def finished(self, job, reply):
        pass

    def refused(self, job, message):
        self.refusals.append(message)

    def working(self, done):
        pass

    def in_background(self, work):
        self.tasks.append(asyncio.ensure_future(work))

    async def attempt(self, line):
        """Whether the GM's line was accepted."""
        before = len(self.refusals)
        await self.runner.submit(Job(line.strip(), None))
        await until(lambda: not self.runner.busy)
        return len(self.refusals) == before

    async def play(self, script):
        for line in script.split(";"):
            assert await self.attempt(line), self.refusals

    async def grant(self):
        acting = self.sharing.audience.acting
        await self.runner.perform("grant", acting.playing(acting.asks.waiting[0], granted=True))

    async def phone(self, name=None):
        phone = await self._stack.enter_async_context(Phone(self.sharing.link))
        if name:
            assert (await phone.post("seat", name=name)).status == 200
        return phone

    @property
    def game(self):
        return Game(history=self.runner.fight.history)

    @property
    def waiting(self):
        return [each.who.name for each in self.runner.session.waiting]

    @property
    def log(self):
        return "\n".join(map(str, self.runner.fight.history.now.log))


@asynccontextmanager
async def shared(script=PARTY, ruleset=WRATH, seed=1):
    fight = opening.start(Game(script, ruleset, seed).encounter)
    fight.keep()
    working_copies.mark_last(fight.key)
    async with AsyncExitStack() as stack:
        room = Room(fight, stack)
        stack.callback(lambda: room.runner.fight.close())
        stack.push_async_callback(room.sharing.close)
        await room.sharing.start(LOOPBACK)
        yield room


async def share(gm, close=True):
    """Share the fight of the real app, and give its link."""
    await gm.enter(f"share {LOOPBACK}")
    await gm.sees("Stop sharing")
    if close:
        await gm.press("<escape>")
    return gm.app.main.phones.server.link


def asked(room):
    return list(map(str, room.sharing.audience.asks.waiting))


async def endings(phone):
    return {each["label"]: each["outcome"] for each in (await phone.sheet())["ended"]}
