"""What the forms of timers and shelters start with."""

from tracker.commands.words import quote
from tracker.core.clock import write_duration
from tracker.core.text import clean
from tracker.rules.effects import lines_of
from tracker.rules.params import Verb
from tracker.rules.verbs.shelter import Shelter
from tracker.state.encounter import Encounter
from tracker.state.timing import FOREVER
from tracker.ui.dialogs.forms.fields import Blank

_TIMES = ["1", "2", "3", "5", "1d3", "1d6", "10m", "1h", "1d"]


def timer(verb: type[Verb], encounter: Encounter, label: str = "") -> Blank:
    """With a running one's label, the form moves or changes that."""
    running = next((each for each in encounter.timers if each.label == label), None)
    if running is None:
        return Blank(
            verb, offers={"label": [t.label for t in encounter.timers], "duration": _TIMES}
        )
    values = {
        "repeat": str(running.times or FOREVER) if running.every else "",
        "then": "; ".join(lines_of(running.then)),
        "note": clean(running.note),
    }
    return Blank(
        verb,
        values,
        placeholders={"duration": f"{write_duration(running.left)} left. +1 and -1 move it"},
        offers={"duration": ["+1", "-1", "+2", "-2", *_TIMES]},
        given={"label": label},
    )


def shelter(verb: type[Verb], encounter: Encounter) -> Blank:
    """The hazards that are about come first."""
    present = (h for h in encounter.every_hazard() if not isinstance(h, Shelter))
    words = [h.kind if h.identity == h.kind else quote(h.name) for h in present]
    return Blank(verb, offers={"kinds": [*words, *(h.kind for h in encounter.ruleset.hazards)]})
