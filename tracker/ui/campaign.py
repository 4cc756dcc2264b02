"""Choosing a prepared fight, and going from a campaign to a draft and back."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from tracker.commands.verbs.cast.add import Arrival
from tracker.commands.words import quote
from tracker.core.errors import Refusal
from tracker.play.campaign.beginning import with_party
from tracker.play.history import History
from tracker.reports.campaign import contents
from tracker.session.session import Session
from tracker.state.encounter import Encounter
from tracker.storage import disk, opening, paths, toml_file, working_copies
from tracker.storage.fight import Fight, is_prepared
from tracker.ui.dialogs.opening import Files
from tracker.ui.dialogs.picker import Choice, Picker, matching
from tracker.ui.host import Host

_LISTED_BYTES = 200_000
"""A larger file is mostly log, and slow to read. `begin` still takes it by name."""


class Campaigns:
    def __init__(self, main: Host, files: Files) -> None:
        self.main, self._files = main, files

    @property
    def _fight(self) -> Fight:
        return self.main.runner.fight

    async def _run(self, line: str) -> None:
        self.main.close_dialogs()
        await self.main.action_run(line)

    def picker(self) -> Picker:
        fight = self._fight
        if title := fight.encounter.campaign.fight:
            raise Refusal(f"{title} is still going on. Finish it first.")
        beside = [fight.origin.file.parent] if fight.origin.file else []
        files = (each for each in paths.encounter_files(*beside) if not fight.owns(each.resolve()))
        choices = [
            *filter(None, map(self._prepared, files)),
            Choice("With the list as it is", "", partial(self._run, "begin"), "› begin"),
            Choice("Prepare a new fight", "", partial(self._run, "prepare"), "› prepare"),
        ]
        return Picker("Begin a fight", partial(matching, choices))

    def _prepared(self, path: Path) -> Choice | None:
        try:
            if (found := disk.signature(path)) is None or found[2] > _LISTED_BYTES:
                return None
            prepared = toml_file.load(path).encounter
        except Refusal as refusal:
            return Choice(path.name, "can't be read", None, str(refusal))
        if prepared.ruleset is not self._fight.encounter.ruleset or prepared.campaign.in_use:
            return None
        by_name = paths.existing_path(path.stem) == path.resolve()
        line = f"begin {quote(path.stem if by_name else str(path), always=not by_name)}"
        holds = contents(prepared)
        return Choice(path.stem, holds, partial(self._run, line), f"› {line}: {holds}")

    def prepare(self, name: str) -> None:
        """A name that is in use opens that fight, to go on preparing it."""
        old = self._fight
        path = paths.save_path(name) if name else paths.unused(paths.save_path("draft"))
        if old.owns(path):
            raise Refusal(f"{path.name} is open already. option draft=on makes it a draft.")

        def draft() -> Fight:
            fight = opening.open_file(path, old.encounter.ruleset)
            if not is_prepared(fight.encounter, fight.history.now.log):
                fight.close()
                raise Refusal(f"{path.name} has been played. Give the new fight another name.")
            if not fight.encounter.options.draft:
                Session(fight.history).execute("option draft=on")
            return fight

        home = old.home or (old.key, old.withheld)
        self._files.switch(draft, resume=True)
        self._fight.set_home(home)
        self.main.show_fight()

    def go_back(self) -> None:
        """The draft is saved on the way, unless that would have to be asked about."""
        draft = self._fight
        if draft.home is None:
            raise Refusal("This is no draft of a campaign. open lists your fights.")
        (key, withheld), file = draft.home, draft.origin.file
        said = ""
        if draft.origin.lacks(draft.history) and (draft.history.at > 1 or draft.origin.digest):
            doubt = draft.reason_to_ask()
            said = draft.save(file) if file and not doubt else f"The draft is not saved. {doubt}"
        self._files.switch(partial(opening.resume, working_copies.follow(key)))
        draft.set_home(None)
        self._fight.withhold(withheld)
        self.main.runner.publish()
        self.main.show_fight()
        self.main.say(said)

    def to_rehearse(self) -> Session:
        """In a draft that was opened from a campaign, with that campaign's party."""
        session, campaign = self.main.runner.session, self._campaign()
        if campaign is None:
            return session
        return Session(History.starting(with_party(session.encounter, campaign, Arrival)))

    def _campaign(self) -> Encounter | None:
        if home := self._fight.home:
            with suppress(Refusal):
                stored = opening.glance_at(working_copies.follow(home[0]))
                return stored[0].now.encounter if stored else None
        return None
