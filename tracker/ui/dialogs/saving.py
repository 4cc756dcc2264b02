"""Writing the GM's files from the screen: the encounter, and its recap."""

import os
from collections.abc import Callable
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.session.recaps import Recap
from tracker.storage import backups, disk, paths
from tracker.storage.recaps import RecapFile
from tracker.ui.dialogs.prompt import Prompt
from tracker.ui.host import Host
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Span


class Saving:
    def __init__(self, main: Host) -> None:
        self.main = main

    def _write(self, path: Path) -> None:
        message = self.main.runner.fight.save(path)
        self.main.show_fight()
        self.main.say(message)

    def save_as(self) -> Prompt:
        fight, why = self.main.runner.fight, "A name, or a path."
        return _where("save", why, fight.suggested_path(), fight.stem, self._write)

    async def save(self, typed: str) -> None:
        fight, write = self.main.runner.fight, self._write
        named = paths.save_path(typed, unnamed=fight.stem) if typed else None
        path, doubt = named or fight.origin.file, fight.reason_to_ask(named)
        if path and not doubt:
            write(path)
        else:
            offer = named if named and not fight.owns(named) else fight.suggested_path()
            await self.main.app.push_screen(_where("save", doubt, offer, fight.stem, write))

    def recap(self, typed: str, *, players: bool = False, last: bool = False) -> None:
        fight = self.main.runner.fight

        def write(path: Path) -> None:
            now = fight.history.now
            recap = Recap(now.encounter, now.log, fight.origin.file, players=players)
            text = recap.last() if last else recap.whole()
            whose = "the players' recap" if players else "the recap"
            there = paths.is_file(path)
            remarks = RecapFile(path, now.encounter, players).write(text)
            if there and not remarks:
                remarks = [f"Any earlier one is in {path.name}.bak"]
            self.main.say(
                ". ".join([f"Wrote {whose} to {paths.shown(path)}", *recap.remarks, *remarks])
            )

        campaign = fight.encounter.campaign
        number = f"-{campaign.fights + bool(campaign.fight):03}" if last and campaign.in_use else ""
        stem = fight.stem + number + "-players" * players
        if fight.origin.file and not typed:
            path = fight.origin.file.with_name(f"{stem}.md")
        else:
            path = paths.save_path(typed or stem, ".md", stem)
        if reason := RecapFile(path, fight.encounter, players).reason_to_ask():
            doubt = f"{reason} A new name keeps it."
            self.main.app.push_screen(_where("recap", doubt, paths.unused(path), stem, write))
        else:
            write(path)


def _where(verb: str, why: str, offer: Path, stem: str, write: Callable[[Path], None]) -> Prompt:
    """The dialog that asks for another name, or for leave to replace a file."""
    suffix = offer.suffix

    def path_of(typed: str) -> Path:
        if not typed:
            raise Refusal("Give it a name.")
        return paths.save_path(typed, suffix, stem)

    def preview(typed: str) -> Span:
        path = path_of(typed)
        backups.check_writable(path)
        if disk.exists(path):
            return Span(f"Replaces {paths.shown(path)}, which is kept as .bak", spans.CAUTION)
        return Span(f"› {verb} {paths.shown(path)}", spans.ACCENT)

    value = paths.shown(offer)
    if offer.parent == paths.saves_folder().resolve():
        value = offer.stem
    elif value == offer.name:  # which alone would mean the saves folder
        value = f"{os.curdir}{os.sep}{value}"
    title = f"{verb.capitalize()} as"
    return Prompt(title, "Save", why, value, preview, lambda typed: write(path_of(typed)))
