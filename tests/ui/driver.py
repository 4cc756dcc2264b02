"""Driving the real app without a terminal: keys and clicks in, the screen's text out."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager, contextmanager

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from tests.support import WRATH, Game
from tracker.storage import opening
from tracker.ui.app import TrackerApp
from tracker.ui.launch import Launch, first_fight

PATIENCE = 30


def on_screen(test):
    """Run an `async` test."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


class Viewer:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def row(self, text):
        return next(line for line in self.lines if text in line)

    async def sees(self, *texts):
        """Wait for all of these to be on screen."""
        end = time.monotonic() + PATIENCE
        while not all(each in self.text for each in texts):
            assert time.monotonic() < end, f"{texts} never showed:\n{self.text}"
            await asyncio.sleep(0.02)

    async def press(self, *keys):
        """Keys in one burst. A name in angle brackets is a key, and anything else is typed."""
        for each in keys:
            if each.startswith("<") and each.endswith(">"):
                self.app.post_message(events.Key(each[1:-1], " " if each == "<space>" else None))
            else:
                for letter in each:
                    self.app.post_message(events.Key(_character_to_key(letter), letter))
        await self.settle()

    async def settle(self):
        handled = asyncio.Event()
        self.app.call_later(handled.set)
        await asyncio.wait_for(handled.wait(), PATIENCE)
        await self.pilot.pause(0.01)

    async def click(self, text, shift=0, *, first=False, holding=None):
        """Click the last place where this text shows, or a few cells to its right."""
        place, before = None, ()
        while place != before:  # a preview that has just come may yet move the buttons
            await self.sees(text)
            rows = [(y, line) for y, line in enumerate(self.lines) if text in line]
            y, line = rows[0 if first else -1]
            place, before = (x := cell_len(line[: line.index(text)]) + shift, y), place
            if place != before:
                await self.settle()
        held = {each: each == holding for each in ("shift", "meta", "ctrl")}
        for event in (events.MouseDown, events.MouseUp):
            self.app.post_message(event(None, x, y, 0, 0, 1, **held))
        await self.settle()  # the click reaches its widget,
        await self.settle()  # and what that asks of the app is done


class GM(Viewer):
    _holding = False

    @contextmanager
    def holding_steps(self):
        """A long step goes on until this ends or it is cancelled, however fast the machine."""
        runner, usual = self.app.main.runner, self.app.main.runner._note_progress

        def note_progress(done):
            usual(done)
            while self._holding:
                time.sleep(0.01)
                usual(done)

        runner._note_progress, self._holding = note_progress, True
        try:
            yield
        finally:
            self._holding = False

    async def settle(self):
        await super().settle()
        end = time.monotonic() + PATIENCE
        while not self._holding and self.app.main.runner.busy:
            assert time.monotonic() < end, f"A step never ended:\n{self.text}"
            await super().settle()

    async def sees_the_odds(self):
        """Wait until all that the screen has asked for is worked out, and drawn."""
        end, before = time.monotonic() + PATIENCE, None
        while not self.app.forecaster.idle or before != self.text:
            assert time.monotonic() < end, f"The odds never came:\n{self.text}"
            before = self.text
            await asyncio.sleep(0.2)
            await self.settle()

    async def enter(self, *lines):
        await self.press(*(each for line in lines for each in (line, "<enter>")))

    async def click_row(self, name, holding=None):
        await self.click(f"{name} ", first=True, holding=holding)

    async def choose(self, label):
        """Click a button, or its entry under More if the line has no room for it."""
        if f" {label} " in self.lines[-1]:
            await self.click(f" {label} ", 1)
            return
        await self.click("More F9")
        options = self.app.screen.query_one("OptionList")
        while f"│  {label}" not in self.text:
            assert options.scroll_y < options.max_scroll_y, f"More has no {label}"
            options.scroll_page_down(animate=False)
            await self.settle()
        await self.click(f"│  {label}", 3, first=True)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    @property
    def fight(self):
        return self.app.main.runner.fight

    @property
    def game(self):
        return Game(history=self.fight.history)

    def has_played(self, script, ruleset=WRATH):
        """Whether the fight is as this script leaves it, down to the dice in the log."""
        expected, log = Game(script, ruleset), list(self.game.log)
        assert log
        assert (self.game.state, log) == (expected.state, list(expected.log)[-len(log) :])
        return True

    @property
    def in_dialog(self):
        return self.app.screen is not self.app.main


@asynccontextmanager
async def launched(launch, size=(80, 24)):
    app = TrackerApp(launch)
    async with app.run_test(size=size) as pilot:
        gm = GM(app, pilot)
        await gm.settle()
        await gm.sees("╭" if gm.in_dialog else "Round ")
        await gm.settle()
        yield gm


def playing(script="", ruleset=WRATH, size=(80, 24)):
    """The app, on a new fight that this script has set up."""
    return launched(Launch(opening.start(Game(script, ruleset).encounter)), size)


def running(file=None, example=None, size=(80, 24)):
    """The app, as the command line would start it."""
    return launched(first_fight(file and str(file), example, None, 1), size)
