"""Telling the formats apart, and accepting of each creature all that the tracker will take."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rulesets.fifth_edition.importing import foundry, stat_block, tools
from rulesets.fifth_edition.importing.block import Block
from rulesets.fifth_edition.importing.features import Kit
from rulesets.fifth_edition.importing.words import Keys, table, text_of
from tracker.api import ImportContext, Imported, Refusal, cite, listing, plural

TEXT_LENGTH = 5_000_000
YAML_LENGTH = 100_000
YAML_DEPTH = 20
_MOST_REMARKS = 200

_JSON = re.compile(r'\s*(?:\[\s*)*(?:\{\s*["}]|\[\s*(?:\[\s*){20}|]\s*$)|\s*\[\s*(?:null|["\d])')
_FENCE = re.compile(r"^([ \t>]*)(?:```+|~~~+) ?statblock[ \t]*\n", re.M | re.I)
_FENCED_JSON = re.compile(r"\s*```(?:json)?\n(?=\s*[{[])", re.I)
_AC_LINE = re.compile(r"^[>* _-]{0,9}(?:ac|armou?r class)\b", re.M | re.I)
_BACKUP_KEY = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters)\.")

Source = tuple[str, Callable[[], Block]]
"""What to call an entry if it turns out faulty, and how to read it."""


def read(text: str, context: ImportContext) -> Imported:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    sources = list(_sources(text.replace("\u00a0", " "), context))
    if not sources:
        raise Refusal("There is no creature in it. A stat block needs a name, AC and hit points.")
    entries, remarks, failures, counts = [], list[str](), [], Counter[str]()
    for done, (name, source) in enumerate(sources):
        context.reached(done, len(sources))
        try:
            block = source()
            keys, kit = block.combatant()
            entries.append(_accepted(keys, context, block.remarks))
        except (Refusal, ValueError, RecursionError) as fault:
            why = str(fault) if isinstance(fault, Refusal) else "It is damaged."
            failures.append(f"{cite(name) if name else f'Entry {done + 1}'} was left out: {why}")
            continue
        counts.update(_counts(kit))
        remarks += (f"{block.name}: {each}" for each in block.remarks)
    if not entries:
        raise Refusal(" ".join(failures[:3]))
    if len(remarks) > _MOST_REMARKS:
        remarks[_MOST_REMARKS:] = [f"And {len(remarks) - _MOST_REMARKS:,} more such remarks"]
    summary = (
        f"Read {plural(len(entries), 'creature')}. Traits and actions: {counts['played']:,} "
        f"automated, {counts['partly']:,} automated in part, {counts['notes']:,} kept as notes"
    )
    return Imported(entries, [*failures, *remarks, summary])


def _counts(kit: Kit) -> Iterator[str]:
    return ("notes" if not m.played else "partly" if m.left else "played" for m in kit.made)


def _sources(text: str, context: ImportContext) -> Iterator[Source]:
    if fence := _FENCED_JSON.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if _JSON.match(text):
        yield from _in_json(_json(text))
        return
    if len(text) > TEXT_LENGTH:
        raise Refusal(f"A text has at most {TEXT_LENGTH:,} characters, not {len(text):,}.")
    if notes := list(_yaml_blocks(text)):
        for each in notes:
            name = re.search(r"^(?:name|monster|creature): *(.*)", each, re.M | re.I)
            yield name[1] if name else "", partial(_from_yaml, each)
    else:
        context.reached(0, len(_AC_LINE.findall(text)))  # too many are refused unread
        yield from stat_block.sources(text)


def _whole(literal: str) -> float:
    """Some tools write 6 as 6.0."""
    return int(value) if (value := float(literal)).is_integer() else value


def _json(text: str) -> Any:
    """One value, or one on each line, as in a compendium of Foundry's."""
    try:
        try:
            return json.loads(text, parse_float=_whole)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            try:
                return [json.loads(each) for each in text.split("\n") if each.strip()]
            except json.JSONDecodeError:
                raise error from None
    except json.JSONDecodeError as error:
        raise Refusal(f"This is not valid JSON: {error.msg}, in line {error.lineno}.") from None
    except RecursionError:
        raise Refusal("The JSON is nested too deeply.") from None
    except ValueError:
        raise Refusal("The JSON holds a number that is far too long.") from None


def _in_json(value: Any) -> Iterator[Source]:
    if isinstance(value, dict):
        wrapped = (value.get(each) for each in ("results", "monster", "actors", "creatures"))
        backed_up = [each for name, each in value.items() if _BACKUP_KEY.match(name)]
        value = next((e for e in wrapped if isinstance(e, list)), backed_up or [value])
    for entry in value:
        yield _name(entry), partial(_from_json, entry)


def _name(entry: Any) -> str:
    if isinstance(entry, str):
        found = re.search(r'"Name": ?"([^"]*)', entry[:2_000])
        return found[1] if found else ""
    entry = table(entry, "fields") or table(entry)
    return text_of(entry.get("name") or entry.get("Name"))


def _from_json(entry: Any) -> Block:
    entry = table(json.loads(entry) if isinstance(entry, str) else entry)
    if character := table(entry, "StatBlock"):
        block = tools.improved_initiative(
            character | {"Name": entry.get("Name") or character.get("Name")}
        )
        block.hit_points_left = entry.get("CurrentHP")
        return block
    if "HP" in entry or "Abilities" in entry:
        return tools.improved_initiative(entry)
    if table(entry, "system") or table(entry, "data", "attributes"):
        return foundry.actor(entry)
    if table(entry, "hp") or "_copy" in entry:
        return tools.five_e_tools(entry)
    return tools.open5e(table(entry, "fields") or entry)


def _yaml_blocks(text: str) -> Iterator[str]:
    """The blocks of Fantasy Statblocks, which can also be a note's front matter."""
    front = re.match(r"\s*---\n(.*?\n)---", text, re.S)
    front_matter = front[1] if front and re.search(r"^hp:", front[1], re.M) else ""
    fences = list(_FENCE.finditer(text))
    for fence, after in zip(fences, [*fences[1:], None], strict=False):
        body = text[fence.end() : after.start() if after else None]
        body = re.split(r"^[ \t>]*(?:```|~~~)", body, maxsplit=1, flags=re.M)[0]
        body = "\n".join(each.removeprefix(fence[1]) for each in body.split("\n"))
        if not front_matter or re.search(r"^hp:", body, re.M):
            yield body
    if front_matter:
        yield front_matter


def _from_yaml(text: str) -> Block:
    import yaml

    if len(text) > YAML_LENGTH:
        raise Refusal(f"A block has at most {YAML_LENGTH:,} characters.")
    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > YAML_DEPTH or isinstance(event, yaml.AliasEvent):
                raise Refusal(f"A block has no aliases, and at most {YAML_DEPTH} levels.")
        values = table(yaml.load(text, yaml.BaseLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Refusal(
            "It is not valid YAML" + (f", in its line {mark.line + 1}." if mark else ".")
        ) from None
    values = {name.lower(): value for name, value in values.items()}
    if "hp" not in values and (other := text_of(values.get("monster") or values.get("creature"))):
        raise Refusal(f"It only points to {cite(other)} in Obsidian's bestiary. Try bring.")
    return tools.open5e(values)


def _accepted(read: Keys, context: ImportContext, remarks: list[str]) -> Keys:
    """Leave out, with a remark, whatever is refused. A bad name or hp refuses them whole."""
    if not context.refusal(read):
        return read
    keys = {name: read[name] for name in ("name", "hp")}
    context.check(keys)
    least, refused = dict(keys), []
    for name, value in read.items():
        if name not in ("weapons", "abilities"):
            if why := context.refusal(least | {name: value}):
                remarks.append(f"{name} was left out: {why.removesuffix('.')}")
            else:
                keys[name] = value
            continue
        for each in value:
            armed = {"weapons": keys.get("weapons", [])} if "attacks" in each else {}
            if context.refusal(least | armed | {name: [each]}):
                refused.append(each["name"])
                keys.setdefault("abilities", []).append(_as_a_note(each))
            else:
                keys.setdefault(name, []).append(each)
    if refused:
        remarks.append(f"kept as notes, since their numbers are out of range: {listing(refused)}")
    context.check(keys)
    return keys


def _as_a_note(keys: Keys) -> Keys:
    numbers = " ".join(f"{k}={v}" for k, v in keys.items() if k != "name")
    return {"name": keys["name"], "note": keys.get("note") or numbers}
