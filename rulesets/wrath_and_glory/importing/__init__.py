"""Reading combatants from stat blocks and Foundry VTT exports."""

import re

from rulesets.wrath_and_glory.importing import foundry, stat_block
from tracker.api import ImportContext, Imported

# A stat block may well start with a name such as [boss], or with a forum's [b] or [size=5].
_TAG = re.compile(r"""\[(?![\d.,\s]*]|\s*(?:null|true|false)\b)[^][{"\n][^][{\n]*]|\{[\w '-]+}""")


def read_combatants(text: str, context: ImportContext) -> Imported:
    start = text.lstrip()
    opens_as_json = start.startswith(("{", "[")) and not _TAG.match(start)
    # An actor with other text before it is damaged JSON, and must not pass for a stat block.
    if opens_as_json or re.search(r'"attributes"\s*:\s*\{', text):
        return foundry.read(text, context)
    return stat_block.read(text, context)
