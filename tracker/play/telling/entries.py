"""A rule's line as an entry of the log."""

from tracker.play.telling import secrecy
from tracker.play.telling.lines import Line
from tracker.state.encounter import NOBODY, Combatant, Encounter
from tracker.state.log import Entry, Tone


def written(now: Encounter, who: Combatant, line: Line, ticking: bool) -> Entry:
    quiet = ticking and line.verdicts and not line.eventful and not who.pc
    tone: Tone = "harm" if line.harmful else "quiet" if quiet else ""
    text = line.in_full()
    told = secrecy.for_players(line, who)
    return Entry(
        now.round,
        now.seconds,
        text,
        tone,
        who.id,
        "" if who is NOBODY else who.name,
        public=bool(told),
        brief=line.in_brief(),
        told="" if told == text else told,
        attacker=line.attacker.id if line.attacker and not line.attacker.hidden else "",
        targets=tuple(each.id for each in line.targets if not each.hidden),
    )
