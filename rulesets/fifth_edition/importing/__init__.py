"""Reading creatures from stat blocks and other tools' files."""

from tracker.api import ImportContext, Imported


def read_combatants(text: str, context: ImportContext) -> Imported:
    from rulesets.fifth_edition.importing import reading  # its patterns are slow to compile

    return reading.read(text, context)
