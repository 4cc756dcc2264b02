"""A release that rewords a roll leaves the dice of a stored past as they were."""

import pytest

from rulesets.wrath_and_glory import hit
from tests.storage.sittings import Sitting

START = "add Kael t=4 wounds=900; add Ilsa t=4 wounds=900; hit Ilsa 1w; hit all 9d20m 9d20w"


def taken(sitting):
    return [int(sitting.track(name, "wounds").split("/")[0]) for name in ("Kael", "Ilsa")]


@pytest.fixture
def upgraded(monkeypatch):
    def upgrade(sitting):
        monkeypatch.setattr(hit, "MORTAL", "Deadly harm")
        return sitting.relaunched()

    return upgrade


@pytest.mark.parametrize(
    "more", ["", "; fix Kael 20", "; fix Kael roll=2", "; amend 3 hit Ilsa 1w"]
)
def test_mending_keeps_the_faces_and_the_answers(upgraded, more):
    sitting = Sitting.on("a.toml", START + more)
    kael, ilsa = taken(sitting)
    after = upgraded(sitting)
    assert "Deadly harm" not in "".join(map(str, after.log))
    after.play("amend 3 hit Ilsa 3w")
    assert "Deadly harm" in "".join(map(str, after.log))
    assert taken(after) == [kael, ilsa + 2]


def test_a_fix_changes_only_its_own_roll(upgraded):
    sitting = Sitting.on("a.toml", f"{START}; fix Ilsa 30 roll=2")
    _, ilsa = taken(sitting)
    after = upgraded(sitting)
    after.play("fix Kael 9; fix Kael 11 roll=2")
    assert taken(after) == [20, ilsa]
