"""`make reference`: write the pages of docs/reference from what the verbs and games declare."""

from pathlib import Path

from tracker.commands import grammar, help_pages, parser
from tracker.core.text import aside
from tracker.rules import registry
from tracker.rules.verbs.hazards import Hazard
from tracker.state import sheet
from tracker.ui import bindings

FOLDER = Path(__file__).parent.parent / "docs" / "reference"
NOTICE = "`make reference` writes this page from the program. `help VERB` adds other spellings."
MOST_CHOICES = 8


def cell(text):
    return text.replace("|", "\\|").replace("<", "&lt;").replace("*", "\\*")


def code(text):
    return "`" + text.replace("|", "\\|") + "`"


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return ["\n".join(f"| {' | '.join(each)} |" for each in lines)] if rows else []


def key_rows(keys, game):
    rows = []
    for key, typed in zip(keys, grammar.usage(keys, game), strict=True):
        choices = key.choices(game)
        among = f": {', '.join(choices)}" if 3 < len(choices) <= MOST_CHOICES else ""
        default = "required" if key.required else key.shown_default
        rows.append((code(typed.strip("[]")), cell(key.help + among), cell(default)))
    return rows


def key_table(rows):
    return table(("Key", "Meaning", "Default"), rows)


def rows_of(verb, game):
    """Without the stats, and the keys of every hazard, which have tables of their own."""
    keys, stats = parser.keys_of(verb, game), key_rows(sheet.keys(game), game)
    rows = key_rows(keys, game)
    if sum(each in rows for each in stats) > len(stats) / 2:
        told = {each[:2] for each in stats}
        return [*(r for r in rows if r[:2] not in told), ("Any stat", "See the game's page", "")]
    timing = key_rows(Hazard.typed_keys(), game) if issubclass(verb, Hazard) else []
    return [each for each in rows if each not in timing]


def entry(verb, rows):
    aimed = " TARGETS" * parser.is_aimed(verb)
    return [f"### {verb.verb}{aimed}", *map(cell, verb.paragraphs()), *key_table(rows)]


def is_shared(verb):
    return verb.__module__.startswith("tracker.")


def shared_verbs(games):
    """The tracker's own verbs, each with the keys that it has in every game."""
    found = {}
    for game in games:
        for verb in filter(is_shared, parser.offered(game)):
            found.setdefault(verb.verb, (verb, []))[1].append(rows_of(verb, game))
    pools = {each.name for game in games for each in game.pools}
    return {
        name: (verb, [row for row in each[0] if all(row in rows for rows in each)])
        for name, (verb, each) in sorted(found.items())
        if name not in pools
    }


def topic(name, game):
    heading, paragraphs, rows = help_pages.TOPICS[name](game)
    rows = [(code(typed), cell(meaning)) for typed, meaning in rows]
    return [f"## {heading}", *paragraphs, *table(("Type", "Meaning"), rows)]


def shared_page(games):
    keys = bindings.Keys({})
    return [
        "# Commands and keys",
        f"These are the same in every game. {NOTICE}",
        *(part for name in ("targets", "durations", "answers") for part in topic(name, games[0])),
        "## Keys of every hazard",
        *key_table(key_rows(Hazard.typed_keys(), games[0])),
        "## Commands",
        *(part for verb, rows in shared_verbs(games).values() for part in entry(verb, rows)),
        "## Keys on the screen",
        *table(
            ("Key", "What it does", "Name in `settings.toml`"),
            [
                (code(keys.spelled(id, 3)), cell(each.tooltip), code(id))
                for id, each in bindings.BY_ID.items()
            ],
        ),
        "VS Code's terminal keeps some keys for the editor:",
        *table(("Key", "Instead"), list(bindings.TAKEN_BY_VS_CODE.items())),
    ]


def game_page(game, shared):
    sections = {"Hazards": [], "Commands": [], "What it adds to the shared commands": []}
    hazards, own, added = sections.values()
    for verb in sorted(parser.offered(game), key=lambda each: each.verb):
        rows = rows_of(verb, game)
        if not (is_shared(verb) and verb.verb in shared):
            (hazards if issubclass(verb, Hazard) else own).extend(entry(verb, rows))
        elif rows := [each for each in rows if each not in shared[verb.verb][1]]:
            added += [f"### {verb.verb}", *key_table(rows)]
    return [
        f"# {game.name}: stats and commands",
        f"Its id is `{game.id}`.{aside(game.credit, ' {}')} {NOTICE}",
        "## Stats",
        *key_table(key_rows(sheet.keys(game), game)),
        *topic("conditions", game),
        *(part for name, parts in sections.items() if parts for part in (f"## {name}", *parts)),
    ]


def pages():
    games = [registry.find(each) for each in ("wrath-and-glory", "irradiated-fur", "5e")]
    parts = {each.id: game_page(each, shared_verbs(games)) for each in games}
    parts["commands"] = shared_page(games)
    return {FOLDER / f"{name}.md": "\n\n".join(each) + "\n" for name, each in parts.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages().items():
        path.write_text(text, "utf-8", newline="\n")
