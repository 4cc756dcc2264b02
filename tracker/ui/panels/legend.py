"""What the list's signs mean: those in use in a few words, and all of them for the help."""

from tracker.state.encounter import Encounter
from tracker.ui.odds_display import HORIZON, in_danger

RISK_HEADING = f"In {HORIZON} rounds"
SIGNS = {
    "2/8": "Taken, of the maximum. 2/6 (8) is a maximum that has been lowered for good",
    "▸ +": "The cursor, and the other selected rows",
    "◆ ✓ ◇ ·": "Has the turn, has acted, has yet to act. Click one to give them the turn",
    "▿ ▹": "Click to fold or unfold a numbered group, the dead, or the log's dice",
    "dead in 3": "Certain death in three rounds, unless somebody acts",
    "CAPITALS": "Out of the fight",
    "…2": "Two more hazards or conditions, which the detail pane has",
    RISK_HEADING: "The chance of being down by then if nobody acts, or dead if down already",
    "☎": "Their phone is connected",
}


def legend(encounter: Encounter) -> list[str]:
    everyone = encounter.combatants
    in_use = {
        "◆ has the turn": encounter.turn,
        "✓ has acted": any(each.acted for each in everyone),
        "◇ yet to act": encounter.turn,
        "odds: if nobody acts": any(in_danger(encounter, each) for each in everyone),
        "▸ selected": everyone,
        "· yet to act": everyone and not encounter.turn,
    }
    return [meaning for meaning, used in in_use.items() if used]
