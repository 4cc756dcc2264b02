"""A recap's file. Only one of the same fight, for the same readers, replaces it unasked."""

from pathlib import Path
from typing import NamedTuple

from tracker.state.encounter import Encounter
from tracker.storage import backups, paths

_PLAYERS, _GM = "players", "gm"


class RecapFile(NamedTuple):
    path: Path
    encounter: Encounter
    players: bool

    @property
    def _purpose(self) -> str:
        """A fight keeps its seed under any title or file name."""
        return f"{_PLAYERS if self.players else _GM} {self.encounter.seed}"

    @property
    def would_leak(self) -> bool:
        """Whether the GM's secrets would go into a file that the players may be reading."""
        return not self.players and backups.written_as(self.path).startswith(_PLAYERS)

    def reason_to_ask(self) -> str:
        """What would be replaced, if the GM should be asked first."""
        name, purpose = self.path.name, backups.written_as(self.path)
        if self.would_leak:
            return f"{name} is the players' recap, and this one has your secrets."
        if backups.is_foreign(self.path):
            return f"{name} is a file of your own, or has your edits."
        if purpose == self._purpose or not paths.is_file(self.path):
            return ""
        if self.players and purpose.startswith(_GM):
            return f"{name} is your own recap, and this one is for the players."
        return f"{name} is another fight's recap." if purpose else f"{name} is an earlier recap."

    def write(self, text: str) -> list[str]:
        """Gives remarks on what was kept of the file that was there."""
        return backups.replace(self.path, text.encode(), purpose=self._purpose)
