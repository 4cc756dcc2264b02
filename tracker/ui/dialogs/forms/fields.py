"""The fields of a form, made from a verb's keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from textual.containers import Grid, ItemGrid
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from tracker.rules.keys import Key
from tracker.rules.params import Verb
from tracker.rules.ruleset import Ruleset
from tracker.ui.widgets.command_line import TextField
from tracker.ui.widgets.controls import Choices, TickBox

_ONE_COLUMN = 5
_MOST_RADIOS = 10
"""A key with more choices has a text field, and offers them while it has the focus."""

Control = TextField | Choices | TickBox


@dataclass(frozen=True)
class Blank:
    """A verb's form, before the GM fills it in."""

    verb: type[Verb]
    values: Mapping[str, str] = field(default_factory=dict)
    """What the fields start with. Only what the GM changes goes into the command."""
    placeholders: Mapping[str, str] = field(default_factory=dict)
    without: tuple[str, ...] = ()
    offers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The words that a click can put into a field."""
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Fields that choose among things in the encounter: what is shown for each value."""
    folded: tuple[str, ...] = ()
    """Fields that are out of sight until the GM asks for them."""
    given: Mapping[str, str] = field(default_factory=dict)
    """What fields start with that does go into the command."""
    tip: str = ""
    label: str = ""
    """What it is called among other forms, if not by its verb's heading."""


class Label(Static):
    """A field's name. A click on it goes to the field."""

    def __init__(self, text: str, control: Widget, *, required: bool = False) -> None:
        super().__init__(
            Content(f"{text} *" if required else text), classes="required" if required else ""
        )
        self._control = control

    def on_click(self) -> None:
        self._control.focus()
        if isinstance(self._control, TextField):
            self._control.select_all()


class Fields(Grid):
    DEFAULT_CSS = """
    Fields {
        height: auto;
        grid-size: 4;
        grid-columns: 15 1fr 15 1fr;
        grid-rows: auto;
        grid-gutter: 0 1;
        & > Label { text-align: right; color: $text-muted; text-wrap: nowrap; width: 1fr; }
        & > .required { color: $text; text-style: bold; }
        & > .wide { column-span: 3; }
        & > ItemGrid { height: auto; grid-rows: 1; }
    }
    """

    def __init__(self, blank: Blank, keys: Sequence[Key], ruleset: Ruleset) -> None:
        self._blank, self._ruleset = blank, ruleset
        named = [each for each in keys if not each.flag]
        self._roomy = len(named) <= _ONE_COLUMN
        flags = {each: self._control(each) for each in keys if each.flag}
        self.controls = {each: self._control(each) for each in named} | flags
        self._initial = {
            key: "" if key.name in blank.given else control.text.strip()
            for key, control in self.controls.items()
        }
        cells: list[Widget] = []
        narrow = [k for k in named if not self._roomy and isinstance(self.controls[k], TextField)]
        column = 0
        for key, after in zip(named, (*named[1:], None), strict=False):
            shares = key in narrow and (column == 1 or after in narrow)
            column = (column + 1) % 2 if shares else 0
            control = self.controls[key]
            control.set_class(not shares, "wide")
            cells += [Label(key.name, control, required=key.required), control]
        if flags:
            width = max(len(each.name) for each in flags) + 5
            boxes = ItemGrid(*flags.values(), min_column_width=width, classes="wide")
            cells += [Static(), boxes]
        super().__init__(*cells)

    def _control(self, key: Key) -> Control:
        blank = self._blank
        value = blank.given.get(key.name, blank.values.get(key.name))
        if key.flag:
            return TickBox(key.name, key.default if value is None else value == "yes")
        if key.name in blank.choices:
            return Choices(blank.choices[key.name], value or "")
        if 0 < len(choices := key.choices(self._ruleset)) <= _MOST_RADIOS and not key.many:
            meanings = dict(key.offers)
            labels = {each: f"{each} {meanings.get(each, '')}".strip() for each in choices}
            if not (key.required or key.default):
                labels = {"": "none"} | labels
            return Choices(labels, value or key.default or "")
        hint = blank.placeholders.get(key.name) or key.shown_default
        return TextField(
            value or "", hint or (key.help if self._roomy else "required" * key.required)
        )

    def first_missing(self) -> Control | None:
        needed = (control for key, control in self.controls.items() if key.required)
        return next((each for each in needed if not each.text.strip()), None)

    def changes(self) -> dict[str, str | bool]:
        values: dict[str, str | bool] = {}
        for key, control in self.controls.items():
            text = control.text.strip()
            if text == self._initial[key] or not control.display:
                continue
            if key.flag:
                values[key.name] = text == "yes"
            else:
                values[key.name] = text or _default(key)
        return values


def _default(key: Key) -> str:
    """What gives a field that has been emptied back to its default."""
    if key.formula:
        return "auto"
    return key.shown_default or ("-" if key.nullable or key.many else "")
