"""Help, made from the declarations."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tracker.commands import grammar, parser
from tracker.core.errors import unknown
from tracker.core.text import aside
from tracker.rules.keys import spell
from tracker.rules.params import Verb
from tracker.rules.ruleset import Ruleset
from tracker.state import sheet


class Section(NamedTuple):
    heading: str
    paragraphs: Iterable[str] = ()
    rows: Iterable[tuple[str, str]] = ()
    """Something to type, and what it means."""


_TARGETS = Section(
    "Targets",
    ["With no targets, a command acts on the selected row. Groups and patterns skip the dead."],
    [
        ("Kael,ilsa", "Names, their beginnings or any word of them, in any case"),
        ("c3, c1-6, cult*", "Cultist 3; Cultists 1 to 6; every name that fits"),
        ("all, pcs, npcs, dead", "Groups"),
        ("allies, foes", "The party's side; all others but bystanders"),
        ("all,-Kael", "Everyone but Kael"),
        ("@core", "Everyone in that zone. For a hazard or end: the zone itself"),
        ("scene", "For a hazard: everyone, and whoever is added later"),
    ],
)
_DURATIONS = Section(
    "Durations",
    ["A round is 6 seconds, and durations round up to whole rounds."],
    [("3", "Three rounds"), ("30s, 10m, 6h, 2d, 1h30m", "Seconds, minutes, hours and days")],
)
_ANSWERS = Section(
    "Answers",
    ["A manual combatant's own rolls wait for the player. With option dice=all, all rolls do."],
    [
        ("2", "The result of the first roll that is waiting"),
        ("ilsa 3 5 1", "The faces of Ilsa's roll. The sheet shows what else a roll accepts"),
        ("Enter alone", "The tracker rolls this one"),
        ("rest", "The tracker rolls all that remain"),
        ("undo", "Take back the last answer. Once the step is done, use fix"),
    ],
)


def usage(verb: type[Verb], ruleset: Ruleset) -> str:
    keys = grammar.usage(parser.keys_of(verb, ruleset), ruleset)
    return " ".join([verb.verb, *(["TARGETS"] if parser.is_aimed(verb) else []), *keys])


def _key_rows(
    keys: grammar.Keys, ruleset: Ruleset, *, in_files: bool = False
) -> list[tuple[str, str]]:
    rows = []
    for key, shown in zip(keys, grammar.usage(keys, ruleset), strict=True):
        short = "".join(
            f", {each}" if key.flag else f", {each}=" for each in key.short if key.word is None
        )
        default = aside(key.shown_default, " (default: {})")
        choices = key.choices(ruleset)
        among = f": {', '.join(choices)}" if len(choices) > 3 else ""
        named = f". Its key is {key.name}" if in_files and key.word is not None else ""
        rows.append((shown.strip("[]") + short, key.help + among + default + named))
    return rows


def about(verb: type[Verb], ruleset: Ruleset) -> list[Section]:
    keys = parser.keys_of(verb, ruleset)
    aliases = aside(", ".join(verb.aliases), " (also {})")
    sections = [
        Section(
            verb.verb + aliases,
            [usage(verb, ruleset), *verb.paragraphs()],
            _key_rows(keys, ruleset, in_files=parser.syntax(verb, ruleset).kind == "hazard"),
        )
    ]
    if verb.examples:
        stat = sample_stat(ruleset)
        sections.append(
            Section("Examples", rows=[(each.replace("STAT", stat), "") for each in verb.examples])
        )
    return sections


def sample_stat(ruleset: Ruleset) -> str:
    """The main stat as it might be typed, taken from the game's own roster."""
    key = ruleset.headline_key
    required = {each.field: each.name for each in ruleset.stats.declared() if each.required}
    for track in (each for each in ruleset.tracks if each.stat in required and not key.required):
        return f"{required[track.stat or '']}=20"
    names = (*key.short, key.name)
    values = (entry[name] for entry in ruleset.roster for name in names if name in entry)
    return f"{names[0]}={next(values, 4)}"


def _summaries(heading: str, kinds: tuple[str, ...], ruleset: Ruleset) -> Section:
    offered = (
        each for each in parser.offered(ruleset) if parser.syntax(each, ruleset).kind in kinds
    )
    return Section(heading, rows=[(each.verb, each.paragraphs()[0]) for each in offered])


TOPICS: dict[str, Callable[[Ruleset], Section]] = {
    "hazards": lambda ruleset: _summaries("Hazards", ("hazard",), ruleset),
    "actions": lambda ruleset: _summaries(
        "Attacks, harm and recovery", ("attack", "action"), ruleset
    ),
    "commands": lambda ruleset: _summaries("Commands", ("change", "session", "screen"), ruleset),
    "targets": lambda ruleset: _TARGETS,
    "durations": lambda ruleset: _DURATIONS,
    "answers": lambda ruleset: _ANSWERS,
    "stats": lambda ruleset: Section("Stats", rows=_key_rows(sheet.keys(ruleset), ruleset)),
    "conditions": lambda ruleset: Section(
        "Conditions", rows=[(each.name, each.help) for each in ruleset.condition_kinds.values()]
    ),
}


def page(topic: str, ruleset: Ruleset) -> list[Section]:
    """The help on a topic, or without one an overview of everything."""
    wanted = spell(topic)
    verbs = ruleset.hazard_words | parser.verbs(ruleset)
    if not wanted:
        credit = Section(
            ruleset.name, [f"{ruleset.credit} This tracker is an unofficial aid.".strip()]
        )
        return [*(section(ruleset) for section in TOPICS.values()), credit]
    if wanted in verbs:
        return about(verbs[wanted], ruleset)
    if wanted in ruleset.condition_kinds:
        wanted = "conditions"
    if wanted not in TOPICS:
        raise unknown("help topic", topic, [*TOPICS, *verbs])
    return [TOPICS[wanted](ruleset)]


def plain(sections: Iterable[Section]) -> list[str]:
    lines = []
    for heading, paragraphs, rows in sections:
        lines += [heading, *(f"  {each}" for each in paragraphs)]
        lines += [f"  {typed:<14} {meaning}".rstrip() for typed, meaning in rows]
    return lines
