"""Random fights with secrets planted in them. Each holds a word or number that is easy to find."""

import re
from random import Random

from tests.play import fights
from tests.support import FIFTH, FUR, WRATH

_SHARED = [
    "add SecretOne STAT hidden <|pc>",
    "add SecretTwo STAT hidden; set SecretTwo name=SecretThree",
    "add SecretFour STAT hidden pc; hit SecretFour 1w; set SecretFour name=Stranger hidden=no",
    "add SecretSix STAT hidden <|pc>; hit SecretSix 99w; remove SecretSix",
    "add SecretSeven STAT hidden <|pc manual>; go SecretSeven; attack <Kael|Ilsa|c2>",
    "add SecretEight STAT hidden; attack SecretEight<|,c2> by=Kael",
    "add SecretNine STAT hidden; cond Kael +prone until=<start|end> of=SecretNine; go SecretNine",
    "note secret plan",
    "title Secret ambush",
    'set WHO note="secret motive"; go <Kael|Ilsa|c1>',
    "timer SecretBomb <1|2|7777>",
    "set c1 wounds=7777; hit c1 1w; heal c1 1w",
    "hazard AREA SecretGas cond=secretive in=900d",
    "hazard AREA SecretGas cond=secretive in=900d; end AREA SecretGas",
    "hazard AREA SecretRot cond=secretive damage=1d2s secret for=<1|3|1h>; <next|wait 1m force>",
    "hazard Kael SecretRot damage=1s secret; next; end Kael SecretRot",
    "hazard @SecretVault SecretMould damage=1s secret; enter WHO @SecretVault; next; leave all",
    "set Ilsa hidden; hazard Ilsa SecretPain damage=1s for=1; next; set Ilsa hidden=no",
    "set c2 hidden; cond c2 +secret; cond c2 -secret; set c2 hidden=no",
    "ability <c1|scene> SecretWail damage=777s uses=7777 note=secret",
    'ability c1 Shove uses=7777 note=secret effect="hit 1s"; use shove pcs by=c1',
    "add SecretMage STAT hidden; ability SecretMage SecretHex damage=1s; use hex pcs by=SecretMage",
    'add SecretMan STAT hidden; ability SecretMan SecretGrip effect="cond +stuck held-by=me"'
    "; use SecretGrip Kael by=SecretMan; remove SecretMan",
    'table SecretFate d4; table SecretFate 1-4 secret effect="hit 1s"; dice SecretFate pcs',
    "tally SecretDoom 7777 secret <|of=Kael>; tally SecretDoom 0 <|of=Kael> secret; dice 1d777",
    "tally SecretAmmo 1 of=c1; tally SecretAmmo -1 of=c1",
    'hazard Kael SecretOoze effect="cond +secretive gives=wounds+777" secret for=2; next',
    'arm c2 SecretFang damage=9 effect="cond +prone"; attack Kael SecretFang by=c2',
    "odds Kael rounds=1",
    "fix Kael",
    "before 5 test pcs <toughness|health> dn=3",
    "add SecretTen STAT hidden pc manual; breath SecretTen; next; before 1 note secret",
]
_OWN = {
    WRATH: [
        "set c1 def=77 res=777; attack c1<|,c2> by=<Kael|Ilsa>; <reroll Kael|next>",
        "set c1 def=1 res=777; attack c1 by=<Kael|Ilsa>",
        "arm c2 SecretBlade damage=6 ed=1 pool=77; attack <Kael|Ilsa> SecretBlade by=c2 <|det>",
        "test c2 77 dn=77",
        "ruin 7777",
        "hazard Kael SecretSpore test=toughness dn=77 cond=secretive secret; next",
    ],
    FUR: [
        "arm c2 SecretAxe damage=1d77 <|lethal>; attack <Kael|Ilsa> SecretAxe by=c2 bonus=1d777",
        "attack c1 by=<Kael|Ilsa>",
        "test c2 health dn=777",
        "disease WHO SecretPox days=1d2 stun=1 intensity=1d777 secret; next",
    ],
    FIFTH: [
        "set c1 ac=47; attack c1<|,c2> by=<Kael|Ilsa> <|bonus=1d4>",
        "arm c2 SecretAxe to-hit=47 damage=1d77 note=secret; attack <Kael|Ilsa> SecretAxe by=c2",
        'arm c2 Sting to-hit=47 test=con dn=777 effect="hit 1"; attack pcs Sting by=c2',
        "ability c1 Gaze test=wis dn=777 damage=1d2; use gaze pcs by=c1",
        'hazard pcs SecretHex effect="cond +secretive gives=attacks=dis" secret; attack c1 by=Kael',
        'hazard pcs SecretHex effect="cond +secretive gives=checks=dis" secret; init',
        "disease pcs <cackle|sight> infected secret as=SecretPox; ointment pcs; hit pcs 1"
        "; long-rest pcs",
        "poison pcs pale secret as=SecretBrew; heal pcs 9",
        "thirst pcs secret as=SecretDrought every=1; next; long-rest pcs",
    ],
}


def lines(ruleset, seed, length):
    """Lists of commands. Whoever plays one gives it up at its first refusal."""
    random = Random(seed)
    for number, line in enumerate(fights.script(ruleset, seed, length)):
        yield [line]
        if number > 3:
            secret = fights.spelled(random.choice(_SHARED + _OWN[ruleset]), random)
            yield fights.in_game(secret.replace("STAT", fights.STAT[ruleset]), ruleset).split(";")


def leaks(text):
    """Each secret, and any odds, with what is around it."""
    found = re.finditer(
        r"secret|777|d77|77d|(?:dn|defence|vs) 77\b|(?:ac |\+ ?)47\b|ruin|%", text.lower()
    )
    return [text[max(0, each.start() - 80) : each.end() + 40] for each in found]
