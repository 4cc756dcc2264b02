"""Keys that differ by system, and those that the GM changes."""

import pytest

from tests.ui.driver import on_screen, playing
from tracker.ui import app, settings

THREE = "add Rat x3 t=2"


def write(text):
    settings.file().parent.mkdir(parents=True, exist_ok=True)
    settings.file().write_bytes(text.encode())


@pytest.mark.parametrize(
    ("windows", "key", "selected"),
    [(False, "<ctrl+@>", 2), (True, "<ctrl+@>", 1), (True, "<space>", 2)],
)
@on_screen
async def test_a_bare_modifier_on_windows_holds_no_row(monkeypatch, windows, key, selected):
    monkeypatch.setattr(app, "_ON_WINDOWS", windows)
    async with playing(THREE) as gm:
        await gm.press(key, "<down>")
        assert len(gm.app.main.rows.selection.ids) == selected


@on_screen
async def test_earlier_and_later_lines_need_no_arrow():
    async with playing(THREE) as gm:
        await gm.enter("note a", "note b")
        await gm.press("<ctrl+p>", "<ctrl+p>", "<ctrl+f>")
        assert gm.app.main.line.value == "note b"


@on_screen
async def test_a_changed_key_works_shows_and_frees_the_old_one():
    write('[keys]\nnext-round = "ctrl+k"\noffer-1 = "!"\nhelp = "f12"')
    async with playing(f"{THREE}; breath all") as gm:
        await gm.sees("Next round ^K", "!  Rescue Rat 1", "F12 is help")
        await gm.press("<ctrl+n>", "<ctrl+k>", "!")
        assert gm.has_played(f"{THREE}; breath all; next; end r1 breath")
        await gm.press("<f12>")
        await gm.sees("Ctrl+K")


@pytest.mark.parametrize(
    "text",
    [
        '[keys]\nnext-round = "ctrl+k,-"',
        '\ufeff[Keys]\r\n\r\nNext_Round = " Ctrl + K, - "\r\n',
        'keys = {"next round" = ["Control-K", "minus"]}',
    ],
)
def test_settings_as_people_write_them(text):
    write(text)
    keys, fault = settings.keys()
    assert (keys.changed, fault) == ({"next-round": "ctrl+k,minus"}, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[keys]\nnext-rund = "f12"', "Did you mean next-round"),
        ('[keys]\nundo = "ctrl+n"', "for both next-round and undo"),
        ('[keys]\nundo = "u"', "could start a command"),
        ('[keys]\nundo = "ctrl+bananna"', "is no key"),
        ('[keys]\nundo = ""', "is no key"),
        ('[keys]\nundo = "ctrl+m"', "from Enter"),
        ('undo = "f12"', "under the line [keys]"),
        ("[keys]\nundo = f12", "ine 2"),
    ],
)
def test_a_fault_in_the_settings_is_named_and_changes_no_key(text, cause):
    write(text)
    keys, fault = settings.keys()
    assert keys.changed == {} and cause in fault and "settings.toml" in fault
