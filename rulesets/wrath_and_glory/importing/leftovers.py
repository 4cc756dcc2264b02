"""The lines of a stat block that went into nothing, or only in part."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from rulesets.wrath_and_glory.importing import phrases
from rulesets.wrath_and_glory.importing.rows import Pair
from rulesets.wrath_and_glory.importing.scanning import BRACKET, LABEL, VALUE, WORD, scan
from tracker.api import cite, plural

_MOST = 100


def remarks(
    lines: list[str], rest: str, pairs: list[Pair], remarked: Collection[int]
) -> Iterator[str]:
    """`rest` is the `plain` text without its attacks, abilities and immunities."""
    read = {(each.value.line, each.value.text) for each in pairs}
    stats = {each.stat for each in pairs}
    spare: dict[int, list[str]] = defaultdict(list)
    partly = {each.value.line for each in pairs}
    for token in scan(phrases.without_phrases(rest), 1):
        if token.kind == LABEL and token.text in stats and (token.sure or token.line in partly):
            partly.add(token.line)
        elif (token.kind == BRACKET and token.line in partly) or (
            token.kind in (VALUE, WORD) and (token.line, token.text) in read
        ):
            continue
        elif any(map(str.isalnum, token.text)) and token.line not in remarked:
            spare[token.line].append(token.text)
    for line, words in list(spare.items())[:_MOST]:
        if line in partly:
            yield f"of line {line}, {cite(' '.join(words))} was not used"
        else:
            yield f"line {line} was not used: {cite(lines[line - 1].strip())}"
    if len(spare) > _MOST:
        yield f"{plural(len(spare) - _MOST, 'more line')} went unused"
