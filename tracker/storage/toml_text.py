"""TOML as text: parsing it, finding its lines and comments, and writing it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import tomli
import tomli_w

from tracker.core.errors import Refusal
from tracker.core.text import cite

SECTIONS = ("timers", "scene", "zones", "combatants", "weapons", "hazards")
"""The lists that are always written as `[[sections]]`, so that a GM can add to them."""

STRING = (
    r'''"""(?>(?:[^"\\]++|\\.|"(?!""))*)"{0,5}|"(?>(?:[^"\\\n]++|\\.)*)"?|'''
    r"""'''(?>(?:[^']++|'(?!''))*)'{0,5}|'[^'\n]*+'?"""
)
_STRING_OR_COMMENT = re.compile(rf"{STRING}|(#[^\n]*+)", re.DOTALL)
_TOKEN = re.compile(rf"{STRING}|#[^\n]*+|[][{{}},\n]", re.DOTALL)
_STRAIGHT = str.maketrans("“”‘’\u00a0", "\"\"'' ")
_CAPITAL_IN_HEADER = re.compile(r"^[ \t]*+\[[^]\n]*?[A-Z]", re.MULTILINE)


def comments(text: str) -> list[str]:
    return list(filter(None, _STRING_OR_COMMENT.findall(text))) if "#" in text else []


def tokens(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each string, comment, bracket, comma and line end, and how many brackets it leaves open."""
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        yield token, depth


def statements(text: str) -> Iterator[str]:
    """The lines, with their ends. A value that runs over several is in one piece."""
    start = 0
    for token, depth in tokens(text):
        if token[0] == "\n" and depth <= 0:
            yield text[start : token.end()]
            start = token.end()
    if start < len(text):
        yield text[start:]


def is_header(statement: str) -> bool:
    return statement.lstrip().startswith("[")


def with_plain_headers(text: str) -> str:
    """To TOML, `[[Combatants.hazards]]` has nothing to do with the `[[combatants]]` above it."""
    if not _CAPITAL_IN_HEADER.search(text):
        return text
    return "".join(each.lower() if is_header(each) else each for each in statements(text))


def _number(literal: str) -> float | str:
    """`1.000` may be one or a thousand. As text it reaches its key, which says so."""
    return literal if re.fullmatch(r"[1-9]\d{0,2}\.000", literal) else float(literal)


def parse(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(with_plain_headers(text), parse_float=_number)
    except tomli.TOMLDecodeError as error:
        raise Refusal(f"This is not valid TOML: {_explained(error, text)}") from None
    except RecursionError:
        raise Refusal("The TOML is nested too deeply.") from None
    except ValueError:
        raise Refusal("The TOML holds a number that is far too long.") from None
    except MemoryError:
        pass  # the half-read document is only freed on leaving this block
    raise Refusal("There is not enough memory to read it.")


def _place(error: tomli.TOMLDecodeError, text: str) -> tuple[int, str]:
    number = min(error.lineno, text.rstrip().count("\n") + 1)
    return number, text.split("\n", number)[number - 1]


def _explained(error: tomli.TOMLDecodeError, text: str) -> str:
    """The parser's complaint, with the line itself and how to mend the usual slips."""
    number, line = _place(error, text)
    return f"{error.msg[:80]}, in line {number}: {cite(line)}. {_remedy(error.msg, line)[0]}"


def _start_of_statement(text: str, number: int) -> int:
    line = 1
    for statement in statements(text):
        if line + statement.count("\n") > number or not statement.endswith("\n"):
            break
        line += statement.count("\n")
    return line


def slips(text: str, most: int) -> tuple[list[tuple[int, str]], str | None]:
    """Each line that is not TOML, and the text as it was meant, if that is plain to see."""
    found: dict[int, str] = {}
    whole = True
    for _ in range(2 * most):
        try:
            tomli.loads(with_plain_headers(text))
        except tomli.TOMLDecodeError as error:
            number, line = _place(error, text)
            remedy, meant = _remedy(error.msg, line)
            cause = f"This is not valid TOML: {error.msg[:80]}: {cite(line)}. {remedy}"
            if meant is None and (start := _start_of_statement(text, number)) < number:
                found.setdefault(number, f"{cause.strip()} Is what opens in line {start} closed?")
                break  # what follows can't be judged
            found.setdefault(number, cause.strip())
            if meant is None or meant == line:
                if next(statements(f"{line}\n\n")) != f"{line}\n" and not is_header(line):
                    break  # the line opens a longer value
                whole, meant = False, f"[unread-{number}]" if is_header(line) else ""
            lines = text.split("\n")
            text = "\n".join([*lines[: number - 1], meant, *lines[number:]])
        except (RecursionError, ValueError, MemoryError):
            break
        else:
            return [*found.items()], text if whole else None
    return [*found.items()], None


def _remedy(cause: str, line: str) -> tuple[str, str | None]:
    """What to tell the GM, and the line as they meant it."""
    if (plain := line.translate(_STRAIGHT)) != line:
        return "Use straight quotes and plain spaces.", plain
    line = line[:200].strip()
    if cause.startswith("Cannot") and re.fullmatch(r"\[[\w.-]+]", line):
        return f"Each entry of a list is headed [{line}].", None
    pair = re.fullmatch(r"""([\w-]+) *= *([^][{}"'#=\\]{1,40})(?:#.*)?""", line)
    if pair and cause.startswith(("Invalid value", "Expected newline")):
        quoted = f'{pair[1]} = "{pair[2].strip()}"'
        return f"Put the value in quotes: {quoted}.", quoted
    return "", None


def dumps(table: Mapping[str, Any], path: tuple[str, ...] = ()) -> str:
    """A whole document, or with a `path`, one entry of the list there."""
    lists = (name for name in SECTIONS if isinstance(table.get(name), list))
    sections = [name for name in lists if all(isinstance(each, dict) for each in table[name])]
    text = dumps_table({name: value for name, value in table.items() if name not in sections}, path)
    if path:
        header, _, body = text.partition("\n")
        text = f"\n[{header}]\n{body}"
    return text + "".join(dumps(entry, (*path, name)) for name in sections for entry in table[name])


def dumps_table(table: Mapping[str, Any], path: tuple[str, ...]) -> str:
    for name in reversed(path):
        table = {name: table}
    return tomli_w.dumps(table)
