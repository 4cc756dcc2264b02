"""A file of actors exported from Foundry VTT."""

import json

from rulesets.wrath_and_glory.importing.draft import Draft, party_tier
from rulesets.wrath_and_glory.importing.foundry.actor import Actor
from rulesets.wrath_and_glory.importing.foundry.fields import at, word
from tracker.api import ImportContext, Imported, Refusal, cite

_ESSENTIAL = ("name", "toughness")


def read(text: str, context: ImportContext) -> Imported:
    document = _parsed(text)
    drafts, skipped = [], []
    for place, entry in enumerate(document if isinstance(document, list) else [document], 1):
        try:
            drafts.append(_draft(entry, f"Entry {place}" if isinstance(document, list) else "This"))
        except Refusal as refusal:
            skipped.append(str(refusal))

    tier = party_tier(context, drafts)
    combatants, remarks, automated, noted = [], [], 0, 0
    for draft in drafts:
        name = cite(draft.values["name"])
        try:
            combatants.append(draft.finish(context, tier, _ESSENTIAL))
        except Refusal as refusal:
            skipped.append(f"{name}: {str(refusal).removesuffix('.')}")
        else:
            remarks += [f"{name}: {each}" for each in dict.fromkeys(draft.remarks)]
            automated, noted = automated + len(draft.automated), noted + len(draft.noted)
    if not combatants:
        raise Refusal(f"{skipped[0]}." if skipped else "It holds no actors.")
    if len(combatants) > 1 and automated + noted:
        remarks.append(f"Abilities in all: {automated} automated, {noted} left as notes")
    return Imported(combatants, [f"Skipped: {why}" for why in skipped] + remarks)


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The JSON is damaged or cut short, at line {error.lineno}: {error.msg}."
        ) from None
    except RecursionError:
        raise Refusal("The JSON is nested too deeply.") from None
    except ValueError:
        raise Refusal("The JSON holds a number that is far too long.") from None


def _draft(entry: object, which: str) -> Draft:
    name, kind = at(entry, "name"), at(entry, "type")
    if not isinstance(name, str) or not isinstance(kind, str):
        raise Refusal(f"{which} is not a Foundry actor: it needs a name and a type")
    if word(kind) not in ("threat", "agent"):
        raise Refusal(f"{cite(name)} is a {cite(kind)}, not a threat or an agent")
    actor = Actor(entry)
    if not actor.attribute("toughness"):
        causes = [each for each in actor.remarks if each.startswith("attributes.toughness")]
        raise Refusal(": ".join([f"{cite(name)} has no Toughness", *causes[:1]]))
    return actor.draft()
