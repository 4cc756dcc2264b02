"""Seeded random fights that use every command of each game."""

import re
from random import Random

from tests.support import FIFTH, FUR, WRATH, Game
from tracker.core.errors import Refusal

GAMES = (WRATH, FUR, FIFTH)
STAT = {WRATH: "t=3", FUR: "h=d6", FIFTH: "hp=12"}
INTERNAL_FAULT = "failed, so nothing has changed"

# <a|b> is one of its choices. WHO, ONE, AREA and TIMING stand for the choices in _PARTS.
_PARTS = {
    "AREA": "<WHO|WHO|scene>",
    "WHO": "<ONE|ONE|ONE|all|pcs|npcs|all,-Kael|c*|c1-2>",
    "ONE": '<Kael|Ilsa|c1|c2|"[b], Zoë">',
    "TIMING": "<||| in=2| for=3| in=1 for=2| in=10m| for=1h| for=90s>",
}
_CAST = {
    WRATH: [
        "add Kael t=4 wounds=30 pc",
        "add Ilsa t=3 shock=12 pc",
        "add Cultist x2 t=3 wounds=12",
        'add "[b], Zoë" t=5 mob=9',
    ],
    FUR: [
        "add Kael h=d12 wounds=40 pc swimmer",
        "add Ilsa h=d6 acrobatics=d6 pc",
        "add Cultist x2 h=d8 wounds=20",
        'add "[b], Zoë" h=d4 race=-',
    ],
    FIFTH: [
        "add Kael hp=40 con=8 level=3 evasion pc",
        "add Ilsa hp=9 dex=16 resist=fire pc",
        "add Cultist x2 hp=14 undead-fortitude",
        'add "[b], Zoë" hp=20 regen=3 regen-stop=fire legendary=2 legendary-resistance=1',
    ],
}
_SHARED_HARM = [
    "breath AREA TIMING",
    "breathe WHO",
    "heal WHO <2w|3s|1d6w 9s>",
    'cond WHO <+prone|+"in cover" for=2|+unconscious for=1m|-unconscious|+hindered=2|-prone>',
    "end AREA <|breath|fire|rad|cold|hazard>",
    "hazard AREA Gloom cond=blinded every=<1|2|10m> TIMING",
]
_HARM = {
    WRATH: [
        "hit WHO <1w|2s|1m|9 ed=2 det|7 ap=1 agonising|1w inflict=fire>",
        "<heat|cold|fire|rad> AREA dn=<1|3|5> TIMING",
        "<heat|cold> AREA dn=<1|2> TIMING",
        "<ignite|bleed> AREA TIMING",
        "<douse|endure|staunch|regroup|respite|detect> WHO",
        "<douse|endure|staunch|regroup|respite|detect> WHO",
        "corrupt WHO dn=4",
        "rad WHO dn=2 corruption=3 for=2",
        "zap WHO light <|every=1|in=2>",
        "radpoison WHO <light|moderate> <|every=1h|in=1>",
        "fall WHO <4|12m> <|in=2>",
        'hazard AREA "Acid fog" test=toughness dn=3 damage=1d3s cond=blinded every=2 TIMING',
    ],
    FUR: [
        "hit WHO <1w|4s|7|3 lethal>",
        "fire AREA <match|inferno> TIMING",
        "cold AREA <freezing|dice=1d2 stun> TIMING",
        "rad AREA rads=<25|100|400> <|bonus=1d4> TIMING",
        "poison WHO <destructive|debilitative|paralyzing> intensity=3d6 <|in=3>",
        "disease AREA <cold|pneumonia|Rot days=1d2 stun=1> intensity=4d6 TIMING",
        "fall WHO 9 <soft|hard>",
        "rest AREA TIMING",
        'hazard AREA "Acid fog" test=health dn=7 damage=1d3s cond=blinded every=2 TIMING',
    ],
    FIFTH: [
        "hit WHO <3|1d6 fire|4slashing 1d4fire crit|7 half|5necrotic drain>",
        "<cold|heat|frigid|deep|thirst|hunger> AREA <|every=1m> TIMING",
        "breath AREA <choking|airless> TIMING",
        "ignite AREA TIMING",
        "<douse|stabilise|ointment|long-rest|escape> WHO",
        "<temp|short-rest> WHO <1|3>",
        "poison WHO <assassin|othur|crawler|ether|pale|spider|torpor> <||in=2>",
        "disease AREA <cackle|sewer|sight> <|infected> TIMING",
        "fall WHO <5|20ft> <|water|in=2>",
        "cond WHO <+exhaustion|+concentrating|-poisoned|+petrified for=2|+aid gives=hp+5 for=2>",
        'hazard AREA "Acid fog" test=con dn=12 damage=1d3acid cond=blinded every=2 TIMING',
    ],
}
_TIME = ["next", "next", "next <2|4> <|force>", "wait <30s|90s|5m> <|force>"]
_EDITS = [
    "add <Cultist|Kael|all> <|x2> <t=3|h=d6> <|pc|hidden>",
    "set ONE <t=2|h=d4|wounds=1/9|wounds=auto|shock=-|mob=3|mob=-|stun=5|immune=fire,rad|immune=->",
    'set ONE <name=Boss|name=Kael|note="a, b"|hidden|hidden=no|pc=no|pc>',
    "remove <c2|dead|Boss>",
    "cond <c1 +dead|dead -dead|c2 +dead for=2>",
    "acted WHO <|no>",
    "init",
    "move ONE <1|3>",
    "timer <Boom|Dawn> <2|1h>",
    "end Boom",
    "wait",
    "note it's # all <fine|“lost”>",
    "title The <deck|marsh>",
    "option <wounded-dn=off|threat-death=at-max|hazard-soak=on|cancer=one-roll>",
]
_TABLE = [
    "set <Kael|Ilsa> manual=<yes|yes|no>",
    "option dice=<all|auto|auto>",
    "undo",
    "undo",
    "redo",
    "fix ONE <||2|pass|roll=2>",
    "odds ONE rounds=1",
    "keep WHO <|as=party>",
    "bring <party|Kael|Cultist x2>",
    "forget <party|Kael>",
    "import other.toml",
]
_FIGHT = [
    *["go", "go", "go", "go ONE", "attack WHO", "attack ONE by=ONE", "attack WHO by=ONE"] * 2,
    "defend ONE",
    "disarm ONE Blade",
    "cond WHO +pinned until=<start|end> <|of=ONE>",
    "option ticks=<turn|turn|round>",
    "enter WHO <@core|@sump>",
    "enter WHO <@core|@sump>",
    "leave WHO",
    "breath <@core|@sump> TIMING",
    "hazard <@core|WHO> Murk cond=dazed damage=1d2s every=<2|1m> <|secret> TIMING",
    "end <@core|@sump> <|breath>",
    "reveal <WHO|scene|@core>",
    "heal WHO all",
    "shelter <WHO|@sump|@boat> <|breath|murk,gloom> <|as=Mask> <TIMING|for=1d3>",
    "end <WHO|@boat> shelter",
    "enter WHO @boat",
    'timer <Boom|Leak> <1|2|1d3|1m> <|repeat|repeat=2> then="<hit WHO 1d2s|breath @core for=1d2|'
    'enter c1 @core; remove c2|leave Kael; shelter Ilsa for=1|end scene|timer Dawn -1>"',
    "timer Boom <+2|-1>",
    "about <@boat|scene> <|Cramped>",
    "wake WHO",
]
_WEAPONS = {
    WRATH: [
        "arm WHO Blade damage=s+2 ed=<1|1d3> <|parry|brutal|rending=1|inflict=bleeding|agonising>",
        "arm WHO Gun damage=6 ed=1 <salvo=2|blast=4|flamer|ranged heavy=6 supercharge>",
        "attack WHO gun by=ONE <|short aim|long det|supercharge>",
        "attack ONE unarmed by=ONE <all-out|glory|called=1 det>",
        "test WHO <awareness|7> dn=2",
        "<fear|terror> WHO dn=2",
        "cond WHO <+bleeding|-bleeding|+sustaining|-fear -terror|+cover>",
        "<glory|ruin|wrath pcs> <+1|-1|2>",
        "session",
        "<grapple ONE by=ONE|escape ONE|interact ONE cunning hindered by=ONE>",
        "<rally ONE|treat ONE by=ONE|treat ONE shock by=ONE|split *Zoë 2>",
        "<option ammo=on|attack ONE gun by=ONE full-auto|reload WHO force>",
        "<ability WHO Smite psychic needs=1 damage=1s|use smite ONE by=ONE>",
        "<rad|cold> <@core|@sump|WHO> dn=2 <|every=1m|bonus=2|secret> TIMING",
    ],
    FUR: [
        "arm WHO Blade damage=1d4 <|lethal|skill=firefight>",
        "attack WHO unarmed by=ONE <|actions=2|bonus=1d4>",
        "test WHO agility <|acrobatics> <|dn=7>",
        "init",
        "option init=<each-round|once>",
        "rad <@core|@sump|WHO> rads=<4|64> <|every=1m|secret> TIMING",
    ],
    FIFTH: [
        "arm WHO Blade to-hit=4 damage=<1d6+1slashing|1d4,1d4fire> <|ranged|crit=19|drain>",
        'arm WHO Claw damage=2 up-to=medium effect="cond +grappled held-by=me dn=12"',
        "attack WHO <unarmed|claw> by=ONE <|adv|dis|far|knock-out|extra=1d4|bonus=-1d4|force>",
        "<test|check> WHO <dex|stealth> <|dc=12> <|adv|bonus=1d4>",
        "test WHO dex dc=13 damage=2d4fire half",
        'cond WHO <+cover=5|+stunned for=1|+blessed gives="saves+1d4 attacks+1d4 attacked=dis">',
        "init <|adv|ONE dis|ONE 12 npcs>",
        "set ONE hp=<0|3|+1|/8>",
        "<frigid|ignite> <@core|@sump|WHO> <|secret> TIMING",
    ],
}
_OWN_RULES = [
    'ability WHO Hex test=STAT dn=<3|9> <|uses=1|recharge=4> effect="EFFECT" <|on-pass="hit 1s">',
    'ability WHO Hex roll=STAT test=STAT dn=- damage=1d3s <|half> <|sustained> effect="EFFECT"',
    'ability WHO Grit when=<start|turn|between|hurt|death> auto <|uses=1 per=turn> self="hit 1s"',
    "ability WHO Rend attacks=unarmed,unarmed <|cost=charges>",
    'ability scene Trap test=STAT dn=6 damage=1d3s effect="hit 1s"',
    *["use <hex|hex|trap|rend> WHO by=ONE <|force>"] * 3,
    'hazard AREA Ooze test=STAT dn=5 effect="EFFECT" every=<1|1m> TIMING',
    "cond WHO +stuck <until=pass test=STAT dn=5|held-by=ONE|gives=wounds+3 for=2|gives=tests+1>",
    "cond ONE <+fled|-fled|-sustaining -concentrating>",
    "set ONE side=<party|foes|none>",
    "tally charges <2|-1|+1> <|of=ONE> <|max=2 per=rest|max=2 per=turn>",
    "table Mishap d4",
    'table Mishap <1-2|3-4> Ouch effect="<hit 1s|cond +dazed for=1>"',
    "dice <2d6|Mishap|Mishap> <|WHO>",
    "oppose ONE STAT ONE STAT",
    "session",
]
_EFFECT = "<hit 1d3s|cond +stuck until=pass|cond +weak gives=wounds-1|tally charges -1|dice Mishap>"
_TESTED = {WRATH: "toughness", FUR: "health", FIFTH: "con"}
_QUESTIONS = ["history", "chance <next|attack ONE by=ONE|hit all 1d3s|enter all @core|go>"]
_REWRITES = [
    "drop <6|9|12> <|force>",
    "amend <6|9|12> <|force> hit ONE 1d3s",
    "before <6|9|12> <|force> <next|breath ONE>",
    "fix ONE step=<7|10|13> force",
    "undo 2",
]
_REVISIONS = {
    WRATH: [
        "reroll ONE <|force|2>",
        "det ONE",
        "shift <Kael|Ilsa> glory",
        "<spend ONE 1 dice|deny ONE>",
    ],
    FUR: [],
    FIFTH: ["resist ONE <|force>"],
}
ANSWERS = "<roll <|ONE> <||1|2|3|5|fail|pass|1c|1 1|rest>|roll rest|undo|next>"


def spelled(template, random):
    for name, choices in _PARTS.items():
        template = template.replace(name, choices)
    while (filled := re.sub(r"<([^<>]*)>", _chooser(random), template)) != template:
        template = filled
    return template


def in_game(line, game):
    """What the first two games have in common, in 5E's words."""
    if game != FIFTH or line.startswith("wait"):
        return line
    line = re.sub(r"(?:(?<= )|(?<=damage=))(\d+(?:d\d+)?)[ws]\b", r"\1", line)
    line = re.sub(r"\b(?:t=\d|h=d\d)\b", STAT[FIFTH], line)
    return re.sub(r"\bwounds\b", "hp", line).replace("toughness", "con")


def _chooser(random):
    return lambda choices: random.choice(choices[1].split("|"))


def own_rules(game):
    return [each.replace("STAT", _TESTED[game]).replace("EFFECT", _EFFECT) for each in _OWN_RULES]


def templates(game, *, time=True, edits=False, table=False, fight=False):
    chosen = _SHARED_HARM + _HARM[game] + _TIME * time + _EDITS * edits + _TABLE * table
    if fight:
        chosen += _FIGHT + _WEAPONS[game] * 2 + own_rules(game)
    if fight and table:
        chosen += _QUESTIONS + _REWRITES + _REVISIONS[game] * 2
    return chosen


def script(game, seed, length, **kinds):
    """The cast, and then random commands, of which some will be refused."""
    random, choices = Random(seed), templates(game, **kinds)
    return _CAST[game] + [
        in_game(spelled(random.choice(choices), random), game) for _ in range(length)
    ]


def attempt(game, line):
    """Whether the line was accepted. A fault in a rule is no ordinary refusal."""
    try:
        game.session.execute(in_game(line, game.encounter.ruleset.id))
    except Refusal as refusal:
        if INTERNAL_FAULT in str(refusal):
            raise
        return False
    return True


class Fight(Game):
    """A game that also takes the words which the first two have in common."""

    def play(self, script):
        game = self.encounter.ruleset.id
        return super().play(";".join(in_game(each.strip(), game) for each in script.split(";")))


def played(game, seed, length, **kinds):
    table = Fight(ruleset=game, seed=seed)
    for line in script(game, seed, length, **kinds):
        attempt(table, line)
    return table
