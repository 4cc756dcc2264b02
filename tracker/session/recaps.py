"""A campaign as Markdown: a heading for each fight, and the notes and journeys between."""

from collections.abc import Iterator
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.reports import players, recap
from tracker.reports.campaign import day_and_time
from tracker.reports.recap import as_text
from tracker.state.encounter import Encounter
from tracker.state.log import Entry, Log, is_told_between
from tracker.storage import journal, paths, toml_file
from tracker.storage.format.encounters import decode


class Recap:
    """What `recap` writes. `remarks` names the fights' files that couldn't be read."""

    def __init__(self, encounter: Encounter, log: Log, file: Path | None, *, players: bool) -> None:
        if players and encounter.options.draft:
            raise Refusal("This is a draft, which the players never see.")
        self._encounter, self._log, self._file, self._players = encounter, log, file, players
        self._stretches = list(journal.stretches(log))
        self.remarks: list[str] = []

    def whole(self) -> str:
        """The journal, or with no fight finished, the encounter in full."""
        if len(self._stretches) == 1:
            return self._in_full(self._encounter, self._log)
        title = "The campaign" if self._players else self._encounter.name
        when = day_and_time(self._encounter)
        lines = [f"# {as_text(title)}", "", f"{as_text(self._encounter.ruleset.name)}. {when}."]
        for entries, summary in self._stretches:
            lines += self._stretch(entries, summary)
        return "\n".join(lines) + "\n"

    def last(self) -> str:
        """The fight that is going on, or else the latest that was finished."""
        if len(self._stretches) == 1 or self._encounter.campaign.fight:
            entries, _ = self._stretches[-1]
            begun = journal.start_of_fight(entries) if self._encounter.campaign.fight else 0
            return self._in_full(self._encounter, Log(entries[begun:]))
        entries, summary = self._stretches[-2]
        assert summary
        encounter, entries = self._fight(entries, summary)
        log = Log(entries[journal.start_of_fight(entries) :])
        return self._in_full(encounter, log, summary)

    def _in_full(self, encounter: Encounter, log: Log, summary: Entry | None = None) -> str:
        if self._players:
            return recap.for_players(encounter, log, summary.told if summary else "")
        title = summary.title if summary else encounter.campaign.fight
        return recap.for_gm(encounter, log, summary.text if summary else "", title)

    def _fight(self, entries: list[Entry], summary: Entry) -> tuple[Encounter, list[Entry]]:
        """The encounter as it stood before `finish`, and all of its log."""
        if summary.stood:
            return decode(summary.stood), entries
        if self._file is None:
            raise Refusal(f"Fight {summary.fight} is in the journal of a campaign that isn't open.")
        if not paths.is_file(path := journal.path_of(self._file, summary)):
            raise Refusal(f"{paths.shown(path)} is missing.")
        loaded = toml_file.load(path)
        try:
            journal.check_whole(path)
        except Refusal as refusal:
            self.remarks.append(str(refusal))
        return loaded.encounter, list(loaded.log)

    def _stretch(self, entries: list[Entry], summary: Entry | None) -> Iterator[str]:
        encounter, fault, campaign = self._encounter, "", self._encounter.campaign
        start = journal.start_of_fight(entries) if campaign.fight else len(entries)
        if summary:
            try:
                encounter, whole = self._fight(entries, summary)
                start = journal.start_of_fight(whole)
                if not summary.stood:  # what lay before it is the campaign's, whatever the file has
                    entries, start = entries + whole[start:], len(entries)
            except Refusal as refusal:
                self.remarks.append(fault := str(refusal).splitlines()[0])
                start = journal.start_of_fight(entries) if summary.stood else len(entries)
        between, during = self._seen(encounter, entries, start)
        if lines := [f"- {as_text(each)}" for each in between if is_told_between(each)]:
            first = summary is self._stretches[0][1]
            yield from ("", "## Before" if first else "## Afterwards", "", *lines)
        if summary:
            yield from self._heading(summary.fight, summary.title, f"day {summary.day}")
            yield from ("", as_text(f"{summary.told if self._players else summary.text}."))
        elif campaign.fight:
            yield from self._heading(campaign.fights + 1, campaign.fight, "going on")
        if fault and not self._players:
            yield from ("", as_text(f"Its turning points can't be told. {fault}"))
        if points := [each for each in during if each.tone == "news" or each.part == "note"]:
            yield ""
            yield from (f"- **Round {each.round}:** {as_text(each)}" for each in points)

    def _heading(self, number: int, title: str, when: str) -> tuple[str, str]:
        """A title is the GM's, and may give something away."""
        return (
            "",
            f"## {f'Fight {number}' if self._players else f'{number}. {as_text(title)}'}, {when}",
        )

    def _seen(
        self, encounter: Encounter, entries: list[Entry], start: int
    ) -> tuple[list[Entry], list[Entry]]:
        """The entries before a fight and those of it, as far as the reader may know them."""
        if not self._players:
            return entries[:start], entries[start:]
        every, during = (players.entries(encounter, each) for each in (entries, entries[start:]))
        return every[: len(every) - len(during)], during
