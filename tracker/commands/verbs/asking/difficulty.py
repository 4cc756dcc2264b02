"""How hard the fight is, by the game's own measure."""

from tracker.commands.call import Call, Reply, SessionVerb
from tracker.core.deadline import Progress
from tracker.play.playback import Playback
from tracker.reports.difficulty import rated
from tracker.rules.ruleset import Ruleset


class AskDifficulty(SessionVerb):
    """Set the foes against the party, by the game's own measure. The dead and fled don't count."""

    verb = "difficulty"
    title = "Difficulty"
    examples = ("difficulty",)

    @classmethod
    def available(cls, ruleset: Ruleset) -> bool:
        return ruleset.difficulty is not None

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        found = rated(call.encounter)
        return Reply(messages=[found.text], data={"difficulty": dict(found.figures)})

    def preview(self, call: Call, session: Playback) -> str:
        return rated(call.encounter).text
