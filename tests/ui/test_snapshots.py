"""Pictures of the main screens. After a change that is meant, look at the report, and then run
`pytest tests/ui/test_snapshots.py --snapshot-update`.
"""

import pytest

from tests.support import FUR, WRATH, Game
from tests.ui.driver import GM
from tracker.storage import opening
from tracker.ui.app import TrackerApp
from tracker.ui.launch import Launch

FIGHTS = {
    WRATH: (
        "title Pump House; add Kael t=4 tier=2 ws=7 pc; add Ilsa t=3 tier=2 pc; add Ganger x2 t=3;"
        "arm Kael Chainsword damage=s+5 ed=4; timer Pumps 8; breath @sump; enter Kael,g2 @sump;"
        "cond g2 +unconscious; ignite Ilsa; next; go"
    ),
    FUR: (
        "title Glass Marsh; add Mallow h=d8 swimmer pc; add Brock h=d10 pc; add Rat x2 h=d4;"
        "breath Mallow; fire Brock match; rad r1 rads=100; next"
    ),
}


@pytest.mark.parametrize(
    ("size", "key"),
    [((80, 24), ""), ((140, 40), ""), ((80, 24), "<f1>"), ((80, 24), "<f4>")],
    ids=["80x24", "140x40", "help", "hazard-form"],
)
@pytest.mark.parametrize("game", FIGHTS)
def test_screen(snap_compare, monkeypatch, game, size, key):
    for name in ("NO_COLOR", "TEXTUAL_THEME"):
        monkeypatch.delenv(name, raising=False)
    app = TrackerApp(Launch(opening.start(Game(FIGHTS[game], game).encounter)))

    async def play(pilot):
        gm = GM(app, pilot)
        await gm.settle()
        await gm.press("<ctrl+n>")
        await gm.sees("In 5 rounds")
        await gm.press(key)
        await gm.sees_the_odds()

    assert snap_compare(app, terminal_size=size, run_before=play)
