"""The main screen's keys. The buttons, the help and the GM's settings all work from this table."""

from collections.abc import Mapping
from functools import cache

from textual.binding import Binding
from textual.keys import KEY_NAME_REPLACEMENTS, key_to_character

OFFER_KEYS = (
    "comma",
    "full_stop",
    "slash",
    "semicolon",
    "equals_sign",
    "left_square_bracket",
    "right_square_bracket",
)
"""No command starts with one of these, so on an empty line each is free to take an offer."""
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "pageup": "PgUp", "pagedown": "PgDn"}


def _button(key: str, action: str, label: str, help: str) -> Binding:
    id = label.lower().replace(" ", "-")
    return Binding(key, action, label, tooltip=help, priority=True, id=id)


def _key(id: str, keys: str, action: str, help: str) -> Binding:
    return Binding(keys, action, show=False, tooltip=help, priority=True, id=id)


KEYS = [
    _button("ctrl+n", "run('next')", "Next round", "Play the next round"),
    _button("ctrl+t", "run('go')", "Turn", "End this turn, and start the next"),
    _button("ctrl+a", "dialog('attack')", "Attack", "Attack: then a target's letter, and Enter"),
    _button("f2", "dialog('add')", "Add", "Add combatants, or bring them from the roster"),
    _button("f3", "dialog('edit')", "Edit", "Edit the selected combatants"),
    _button("f4", "dialog('hazard')", "Hazard", "Attach a hazard"),
    _button("f5", "dialog('end')", "End", "End a hazard or a timer"),
    _button("f6", "dialog('hit')", "Damage", "Deal damage"),
    _button("f7", "dialog('heal')", "Heal", "Heal"),
    _button("f8", "dialog('wait')", "Wait", "Pass minutes, hours or days"),
    _button("f9", "dialog('more')", "More", "Every command, as a form"),
    _button("ctrl+b", "dialog('begin')", "Begin", "Begin a prepared fight, or prepare one"),
    _button("ctrl+e", "dialog('finish')", "Finish", "Finish the fight, and keep the party"),
    _button("ctrl+z", "run('undo')", "Undo", "Undo"),
    _button("ctrl+y", "run('redo')", "Redo", "Redo"),
    _button("ctrl+r", "dialog('history')", "History", "List the steps, to mend one"),
    _button("ctrl+s", "run('save')", "Save", "Save"),
    _button("ctrl+o", "run('open')", "Open", "Open another encounter, or start a new one"),
    _button("f1", "run('help')", "Help", "This help"),
    _button("ctrl+q", "run('quit')", "Quit", "Quit. The next launch resumes"),
    _key("enter", "enter", "enter", "Carry out the line"),
    _key("complete", "tab", "complete", "Complete the word. On an empty line: each offer in turn"),
    _key("clear", "escape", "escape", "Clear the line and the selection, or cancel a long step"),
    *(
        _key(f"offer-{n + 1}", key, f"offer({n})", f"On an empty line: take offer {n + 1}")
        for n, key in enumerate(OFFER_KEYS)
    ),
    _key("up", "up", "select(-1)", "Select the row above"),
    _key("down", "down", "select(1)", "Select the row below"),
    _key("extend-up", "shift+up", "extend(-1)", "Select the row above as well"),
    _key("extend-down", "shift+down", "extend(1)", "Select the row below as well"),
    _key("hold", "space,insert,ctrl+space,ctrl+@", "hold", "Keep this row selected, and go on"),
    _key("fold", "left", "fold(True)", "On an empty line: fold a numbered group, or the dead"),
    _key("unfold", "right", "fold(False)", "On an empty line: unfold them"),
    _key("earlier", "ctrl+p,ctrl+up,alt+up", "recall(-1)", "An earlier line"),
    _key("later", "ctrl+f,ctrl+down,alt+down", "recall(1)", "A later line"),
    _key("log-back", "pageup", "page(-1)", "Scroll the log back"),
    _key("log-on", "pagedown", "page(1)", "Scroll the log on"),
    _key("grant", "ctrl+g", "run('share grant')", "Grant what a player's phone asks for"),
    _key("deny", "ctrl+d", "run('share deny')", "Deny it"),
    _key("dice", "ctrl+l", "dice", "Show or hide all the dice in the log"),
]
BY_ID = {each.id: each for each in KEYS if each.id}

TAKEN_BY_VS_CODE = {
    "F1": "Type help",
    "F3": "Type set, or press F9 and choose Edit",
    "F5": "Type end",
    "F6": "Type hit",
    "Ctrl+B, Ctrl+E": "Type begin, finish",
    "Ctrl+G": "Type share grant",
    "Ctrl+P, Ctrl+F": "Press Alt+↑, Alt+↓",
    "Ctrl+Q": "Type quit",
}
"""The keys that its terminal keeps for the editor, and what to do in their place."""


class Keys:
    """The keys in force, by the id of what they do, as they are shown."""

    def __init__(self, changed: Mapping[str, str]) -> None:
        self.changed = changed

    def of(self, id: str) -> list[str]:
        return self.changed.get(id, BY_ID[id].key).split(",")

    def spelled(self, id: str, most: int = 1) -> str:
        """`Ctrl+N`."""
        return ", ".join(_spelled(each) for each in self.of(id)[:most])

    def short(self, id: str) -> str:
        """`^N`."""
        return self.spelled(id).replace("Ctrl+", "^")


def sign_of(name: str) -> str:
    """What the key with this name types, if anything."""
    official = {short: full for full, short in KEY_NAME_REPLACEMENTS.items()}
    sign = key_to_character(official.get(name, name)) or ""
    return sign if sign.isprintable() else ""


@cache
def _spelled(key: str) -> str:
    return "+".join(
        _ARROWS.get(each) or sign_of(each).strip().upper() or each.title()
        for each in key.split("+")
    )
