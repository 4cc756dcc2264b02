"""What saving an encounter and saving a roster share, when the file has comments to keep."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tracker.core.errors import Refusal
from tracker.rules.keys import Key
from tracker.rules.ruleset import Ruleset
from tracker.state import sheet
from tracker.storage import backups, disk, paths, toml_text
from tracker.storage.format.timers import StoredTimer


def commented(path: Path) -> str:
    """The text of a file that has comments to keep, or else nothing."""
    with suppress(Refusal):
        if paths.is_file(path) and toml_text.comments(text := disk.read_text(path)):
            return text
    return ""


def keys_of(ruleset: Ruleset, section: str, entry: Mapping[str, Any]) -> tuple[Key, ...]:
    """The keys of an entry, for their short spellings."""
    match section:
        case "combatants":
            return sheet.keys(ruleset)
        case "hazards" | "scene":
            return ruleset.hazard(entry["kind"]).declared()
        case "weapons" if ruleset.weapon:
            return ruleset.weapon.declared()
        case "timers":
            return StoredTimer.declared()
        case "options":
            return ruleset.options.declared()
    return ()


def encoded(text: str, old: str) -> bytes:
    """With the line endings of the text that it replaces."""
    return (text.replace("\n", "\r\n") if "\r\n" in old[:1000] else text).encode()


def save_table(
    path: Path,
    document: dict[str, Any],
    ruleset: Ruleset,
    rewritten: Callable[[dict[str, Any]], dict[str, Any]],
) -> list[str]:
    """Write another file of combatants, such as the roster, and keep its comments.

    `rewritten` gives what the tracker would write for a document that it has read.
    """
    if old := commented(path):
        from tracker.storage.commented.original import Original

        text = Original(old, partial(keys_of, ruleset)).updated(document, rewritten)
    else:
        text = toml_text.dumps(document)
    return backups.replace(path, encoded(text, old), expected=True)
