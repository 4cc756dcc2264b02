"""Starting and opening encounters from the screen."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tracker.commands import parser, words
from tracker.core.errors import Refusal, suggestion
from tracker.play.history import Step
from tracker.rules import registry
from tracker.rules.ruleset import Ruleset
from tracker.session.preview import preview
from tracker.storage import opening, paths, working_copies
from tracker.storage.checking.faulty import Faulty
from tracker.storage.fight import Fight
from tracker.ui.dialogs.file_edits import FaultList
from tracker.ui.dialogs.picker import Choice, Picker, matching
from tracker.ui.dialogs.prompt import Prompt
from tracker.ui.host import Host
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Span


class StartPicker(Picker):
    """A paste of several lines closes it, and goes to the fight."""


class Files:
    def __init__(self, main: Host) -> None:
        self.main = main
        self._warned_at: Step | None = None
        self._seed: int | None = None
        """That of --seed, until a fight has been chosen."""

    @property
    def fight(self) -> Fight:
        return self.main.runner.fight

    def switch(self, open_fight: Callable[[], Fight], *, resume: bool = False) -> None:
        """With `resume`, the fight that is left is kept even if there is nothing in it."""
        self.check_may_leave()
        fight, old = open_fight(), self.fight
        old.close(resume=resume)
        self._seed = None
        self.main.runner.adopt(fight)
        fight.keep()
        working_copies.mark_last(fight.key)
        self.main.rows.select(None)
        self.main.show_fight()
        self.main.say(fight.notice, spans.CAUTION)

    def check_may_leave(self) -> None:
        """Leaving asks nothing, unless it would lose play. Then it takes two tries."""
        fight = self.fight
        if fight.warning and fight.unsaved and self._warned_at is not fight.history.now:
            self._warned_at = fight.history.now
            raise Refusal(
                "This fight isn't on disk. Save it to another place, or repeat this to give it up."
            )

    async def _go(self, open_fight: Callable[[], Fight]) -> None:
        """Open a fight, from a command or from a picker."""
        try:
            self.switch(open_fight)
        except (opening.Conflict, Faulty) as why:
            self.main.close_dialogs()
            await self.ask(why)
        else:
            self.main.close_dialogs()

    async def new(self, typed: str) -> None:
        seed = self._seed
        if not typed:
            await self.main.app.push_screen(
                Picker("New encounter", partial(matching, self._games(seed)))
            )
            return
        found = typed.split()
        ruleset, name = self.fight.encounter.ruleset, typed
        for length in range(min(len(found), 4), 0, -1):
            with suppress(Refusal):
                ruleset, name = registry.find(" ".join(found[:length])), " ".join(found[length:])
                break
        await self._go(lambda: opening.start(opening.blank(ruleset, words.unquoted(name), seed)))

    def _games(self, seed: int | None) -> list[Choice]:
        rulesets, faults = registry.installed()
        games = [
            Choice(
                f"New {each.name} encounter",
                "",
                partial(self._name_new, each, seed),
                f"› new {each.id}",
            )
            for each in rulesets
        ]
        return games + [Choice("A game that won't load", fault, None, fault) for fault in faults]

    async def _name_new(self, ruleset: Ruleset, seed: int | None) -> None:
        def start(name: str) -> None:
            self.switch(lambda: opening.start(opening.blank(ruleset, name, seed)))

        def command(name: str) -> Span:
            return Span(f"› new {ruleset.id} {name}", spans.ACCENT)

        self.main.close_dialogs()
        intro = "What is it called? Enter alone will do."
        await self.main.app.push_screen(
            Prompt(f"New {ruleset.name} encounter", "Start", intro, "", command, start)
        )

    async def open(self, typed: str) -> None:
        if not typed:
            await self.ask("")
            return
        for path in paths.places(typed):
            if paths.is_file(path) or working_copies.exists(working_copies.key_of(path)):
                await self._open_file(path)
                return
        if typed.lower() in paths.examples():
            await self._go(partial(opening.example, typed, seed=self._seed))
            return
        known = [
            each.stem for each in paths.entries(paths.saves_folder()) if each.suffix == ".toml"
        ]
        raise Refusal(f"There is no file {typed}. {suggestion(typed, [*known, *paths.examples()])}")

    async def _open_file(self, path: Path) -> None:
        if self.fight.owns(path):
            raise Refusal(f"{paths.shown(path)} is open already. Try merge, or revert.")
        await self._go(partial(opening.open_file, path))

    async def _merge(self, conflict: opening.Conflict) -> None:
        await self._go(partial(opening.to_merge, conflict))
        await self.main.action_run("merge")

    async def ask(self, why: str | opening.Conflict | Faulty, seed: int | None = None) -> None:
        """Let the GM choose what to open."""
        picker: Picker
        if isinstance(why, Faulty):
            self._seed = self._seed if seed is None else seed
            picker = FaultList(
                why, partial(self._go, partial(opening.open_file, why.file, seed=self._seed))
            )
        elif isinstance(why, opening.Conflict):
            merge = Choice(
                "Merge them", "The file's edits come into your play", partial(self._merge, why)
            )
            sides = [
                Choice(
                    label, detail, partial(self._go, partial(opening.settle, why, play_on=play_on))
                )
                for label, detail, play_on in (
                    ("Go on with my play", "The file stays as it is", True),
                    ("Open the changed file", "Your play stays in the Open list", False),
                )
            ]
            picker = Picker(
                "Which one?",
                partial(matching, [*sides, merge]),
                intro=str(why),
                prompt="Neither is lost",
            )
        else:
            self._seed = self._seed if seed is None else seed
            known = self._known(self._seed)
            prompt = "Type to search, or type a path or a command"
            picker = StartPicker(
                "Start or open an encounter",
                partial(self._fitting, known),
                intro=why,
                prompt=prompt,
            )
        await self.main.app.push_screen(picker)

    def _fitting(self, known: list[Choice], query: str) -> list[Choice]:
        """A whole command that would work comes first, so that a line from the manual does."""
        found, command = self._browse(query) + matching(known, query), self._command(query)
        if not command or (
            found and (len(query.split()) < 2 or preview(self.main.runner.session, query).refused)
        ):
            return found
        return command + found

    def _command(self, line: str) -> list[Choice]:
        """Someone who follows the manual types a command before they have seen the command line."""

        async def run() -> None:
            self.main.close_dialogs()
            await self.main.action_run(line)

        if not parser.is_command(line, self.fight.encounter.ruleset):
            return []
        return [Choice(line, "a command", run, f"› {line}")]

    def _known(self, seed: int | None) -> list[Choice]:
        fights, taken = [], {self.fight.origin.file, *paths.examples().values()}
        for key, (name, game, round, file, unsaved) in working_copies.listed():
            if key != self.fight.key:
                taken.add(file)
                state = "unsaved" if unsaved else ""
                detail = " · ".join(filter(None, [f"Round {round}", state, game]))
                where = paths.shown(file) if file else "It has no file yet"
                fights.append(
                    Choice(name, detail, partial(self._go, partial(opening.resume, key)), where)
                )
        files = paths.encounter_files()
        examples = [
            Choice(
                f"Example: {name.replace('-', ' ')}",
                "a fresh copy",
                partial(self._go, partial(opening.example, name, seed=seed)),
            )
            for name in paths.examples()
        ]
        browse = Choice("Browse for a file…", query=f"{Path.cwd()}{os.sep}")
        listed = [self._file(each) for each in files if each.resolve() not in taken]
        return [*self._games(seed), *fights, *listed, *examples, browse]

    def _file(self, path: Path) -> Choice:
        return Choice(
            path.name,
            "file",
            partial(self._open_file, path.resolve()),
            f"› open {paths.shown(path)}",
        )

    def _browse(self, query: str) -> list[Choice]:
        """The folders and encounter files that a typed path leads to."""
        folder, start = os.path.split(paths.undragged(words.unquoted(query)))
        try:
            base = paths.user_path(folder)
        except Refusal:
            return []
        entries = [
            each
            for each in paths.entries(base)
            if folder and each.name.lower().startswith(start.lower())
        ]
        visible = [each for each in entries if start or not each.name.startswith(".")]
        folders = [each for each in visible if os.path.isdir(each)]
        choices = [
            *(self._file(each) for each in visible if each.suffix.lower() == ".toml"),
            *(Choice(each.name + os.sep, "folder", query=f"{each}{os.sep}") for each in folders),
        ]
        if folder and not start:
            choices.append(Choice(f"..{os.sep}", "up", query=f"{base.parent}{os.sep}"))
        return choices
