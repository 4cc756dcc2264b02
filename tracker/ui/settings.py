"""The keys that the GM has changed, in `settings.toml` of their data folder."""

import re
from collections.abc import Mapping
from pathlib import Path

from textual.binding import Binding
from textual.keys import Keys as KeyNames

from tracker.core.errors import Refusal, unknown
from tracker.core.text import cite
from tracker.rules.keys import spell
from tracker.storage import disk, paths, toml_text
from tracker.ui.bindings import BY_ID, Keys, sign_of

_SPELLINGS = {"control": "ctrl", "option": "alt", "esc": "escape", "pgup": "pageup"}
_SPELLINGS |= {"pgdn": "pagedown", "return": "enter", "ins": "insert", "del": "delete"}
_SAME_BYTE = {"ctrl+h": "Backspace", "ctrl+i": "Tab", "ctrl+j": "Enter", "ctrl+m": "Enter"}


def file() -> Path:
    return paths.data_folder() / "settings.toml"


def keys() -> tuple[Keys, str]:
    """The keys in force. With any fault in the file they are the usual ones, and it is named."""
    try:
        text = disk.read_text(file()) if paths.is_file(file()) else ""
        return _read(toml_text.parse(text) if text else {}), ""
    except Refusal as refusal:
        return Keys({}), f"The usual keys are in force. {paths.shown(file())}: {refusal}"


def _read(settings: Mapping[str, object]) -> Keys:
    changed: dict[str, str] = {}
    for section, table in settings.items():
        if spell(section) != "keys" or not isinstance(table, dict):
            raise Refusal(f"{cite(section)} is no setting. Keys go under the line [keys].")
        for name, value in table.items():
            if (id := spell(name)) not in BY_ID:
                raise unknown("action", name, BY_ID)
            if id in changed:
                raise Refusal(f"{id} is given twice.")
            listed = value if isinstance(value, list) else re.split(r"(?<=\S) *,", str(value))
            changed[id] = ",".join(dict.fromkeys(_key(str(each)) for each in listed or [""]))
    found, owners = Keys(changed), {"ctrl+c": "quit"}
    for id in BY_ID:
        for key in found.of(id):
            if owners.setdefault(key, id) != id:
                raise Refusal(f"{key} is for both {owners[key]} and {id}. Give one another key.")
    return found


def _key(typed: str) -> str:
    """A key under Textual's name for it."""
    *held, name = (_SPELLINGS.get(w, w) for w in re.split(r" *[-+] *(?=.)", typed.strip().lower()))
    if len(name) == 1 and name != ",":
        name = next(iter(Binding.make_bindings([Binding(name, "")]))).key
    key = "+".join([*sorted(held), "comma" if name == "," else name])
    sign = sign_of(key.rpartition("+")[2])
    if not (sign or name in set(KeyNames)) or set(held) - {"ctrl", "alt", "shift"}:
        raise Refusal(f'{cite(typed)} is no key. Write it as "ctrl+k", "f12" or "/".')
    if sign and set(held) <= {"shift"} and re.fullmatch(r"[\w+#?]", sign):
        raise Refusal(f"{cite(typed)} could start a command. Add ctrl+, or use punctuation.")
    if key in _SAME_BYTE:
        raise Refusal(f"Terminals can't tell {key} from {_SAME_BYTE[key]}.")
    return key
