"""Starting and stopping the page, and remembering its link."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from ipaddress import ip_address

from tracker.core.errors import Refusal
from tracker.session.runner import Job, Runner
from tracker.web import addresses, records
from tracker.web.addresses import Address
from tracker.web.asks import Asks
from tracker.web.audience import Audience, Defer
from tracker.web.records import Record
from tracker.web.seats import Seats
from tracker.web.site import Ending, Site

_KEEP_AFTER = 0.5


class Sharing:
    """One link and its seats. They outlast `stop`, and follow the runner from fight to fight."""

    def __init__(self, runner: Runner, on_change: Callable[[], None], after_repaint: Defer) -> None:
        self._runner = runner
        self._on_change = on_change
        self._site: Site | None = None
        self._kept: tuple[str, Record] | None = None
        record = records.recall(runner.fight.key)
        self._token = record.token if record else _new_token()
        self.address = Address(str(record.host), record.port) if record else Address()
        self.link = ""
        """Empty while nothing is served."""
        self._lapse: asyncio.TimerHandle | None = None
        self._keeping: asyncio.TimerHandle | None = None
        seats = Seats(record.seats if record else {})
        still_open = record and record.asked_at == runner.fight.history.now.number
        asks = Asks(record.requests if record and still_open else ())
        self.audience = Audience(runner, seats, asks, self._changed, after_repaint)
        runner.before_job.append(self._seat_players)

    async def start(self, typed: str) -> None:
        """Serve on this address. What it leaves open stays as it was, if that can be had."""
        wanted, (host, port) = addresses.parse(typed), self.address
        if wanted.host or not (host and addresses.is_ours(host)):
            host = wanted.host or addresses.default()
        address = Address(host, wanted.port or port)
        if self._site and address == self.address:
            return
        try:
            await self._serve(address)
        except Refusal:
            if address.port == wanted.port:
                raise
            await self._serve(Address(host))

    async def resume(self) -> None:
        """Serve the link that this fight had."""
        if not self.address.host:
            raise Refusal("The link that this fight had can't be read.")
        await self._serve(self.address)

    async def _serve(self, address: Address) -> None:
        """Serve on exactly this address. If that is refused, everything stays as it was."""
        host = addresses.reachable(address.host)
        site = Site(self.audience, self._token)
        address = await site.open(address)
        old, old_link, self._site = self._site, self.link, site
        if address.host != self.address.host:
            self.audience.seats.free_all()  # a phone keeps its cookie for one host alone
        self.address = address
        self.link = f"http://{address._replace(host=host)}/{self._token}/"
        if old is None:
            self.audience.seats.hear_all()
            self._runner.subscribers.append(self.audience.refresh)
        if not self._runner.busy:  # or else the end of the long step will
            self.audience.refresh()
        if old:
            await old.close("new" if self.link != old_link else None)

    async def renew(self) -> None:
        """A new link, with every seat free."""
        await self.stop("new")
        self._token = _new_token()
        self.audience.seats.free_all()
        await self.start("")

    async def stop(self, ending: Ending = "off") -> None:
        """Stop serving, and don't share this fight at the next launch."""
        await self.close(ending)
        records.forget(self._runner.fight.key)
        self._kept = None

    async def close(self, ending: Ending | None = None) -> None:
        if self._site:
            self._keep(at_once=True)
        site, self._site, self.link = self._site, None, ""
        if site:
            self._runner.subscribers.remove(self.audience.refresh)
            records.touch(self._runner.fight.key)
            await site.close(ending)

    def free(self, name: str) -> str:
        """Free a character's seat, and give their name."""
        seat = self.audience.seats.named(name, self._runner.session.encounter)
        self.audience.free(seat)
        return seat.name

    def _seat_players(self, job: Job) -> None:
        self._runner.session.seated = self.audience.seats.seated() if self._site else set()

    def _changed(self) -> None:
        if self._lapse:
            self._lapse.cancel()
        if self._site:
            self._keep()
            if seconds := self.audience.seats.next_lapse():
                self._lapse = asyncio.get_running_loop().call_later(seconds, self._changed)
        self._on_change()

    def _keep(self, *, at_once: bool = False) -> None:
        """Requests come and go too often for the GM to wait on the disk for each."""
        if at_once and self._keeping:
            self._keeping.cancel()
            self._keeping = None
        host, port = self.address
        seats, key = self.audience.seats.names, self._runner.fight.key
        record = Record(host=ip_address(host), port=port, token=self._token, seats=seats)
        if asks := self.audience.asks.waiting:
            record.requests, record.asked_at = list(asks), self._runner.fight.history.now.number
        if (key, record) == self._kept:
            records.touch(key)
            return
        if not at_once and self._kept and _link_of(*self._kept) == _link_of(key, record):
            later = partial(self._keep, at_once=True)
            self._keeping = self._keeping or asyncio.get_running_loop().call_later(
                _KEEP_AFTER, later
            )
            return
        records.keep(key, record)
        if self._kept and self._kept[0] != key:
            records.forget(self._kept[0])
        self._kept = (key, record)


def _link_of(key: str, record: Record) -> object:
    return key, record.host, record.port, record.token, record.seats


def _new_token() -> str:
    return secrets.token_urlsafe(16)
