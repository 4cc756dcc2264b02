"""What each subcommand takes."""

import argparse

from tracker.rules import registry
from tracker.storage import paths

_SUBCOMMANDS = """other forms:
  hazard-tracker run FILE [SCRIPT]    play commands without the screen
  hazard-tracker show FILE            print an encounter
  hazard-tracker recap [FILE]         print the fight as Markdown
  hazard-tracker rehearse FILE        play the fight out many times
  hazard-tracker schema [RULESET]     a JSON Schema of the file, for your editor
  hazard-tracker watch [FILE]         the players' screen
Each has its own --help."""


def _seed(text: str) -> int:
    if not (text.removeprefix("-").isdecimal() and len(text) <= 20 and abs(int(text)) < 2**63):
        raise argparse.ArgumentTypeError("a seed is a whole number of up to 18 digits")
    return int(text)


class _Version(argparse.Action):
    """Unlike argparse's own, it looks the version up only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"hazard-tracker {version('hazard-tracker')}")
        parser.exit()


def parser_for(subcommand: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"hazard-tracker {subcommand}".strip(),
        description=description,
        epilog=None if subcommand else _SUBCOMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--version", action=_Version, nargs=0, help="print the version and exit")
    if subcommand == "schema":
        add("ruleset", metavar="RULESET", nargs="?", help="a game (default: all of them)")
    elif subcommand in ("run", "show", "rehearse"):
        add("file", metavar="FILE", help="an encounter, in TOML")
        add("--json", action="store_true", help="print JSON")
    else:
        add(
            "file",
            metavar="FILE",
            nargs="?",
            help="an encounter, in TOML (default: the last fight)",
        )
    if subcommand in ("", "run"):
        add("--ruleset", metavar="ID", help=f"the game of a new file (default: {registry.DEFAULT})")
        add("--seed", metavar="N", type=_seed, help="decides the dice of a file that has no seed")
    if subcommand == "":
        examples = ", ".join(paths.examples())
        add(
            "--example",
            metavar="NAME",
            nargs="?",
            const="",
            help=f"play a copy of one of: {examples}",
        )
        add(
            "--share",
            metavar="HOST:PORT",
            nargs="?",
            const="",
            help="serve the fight to the players' phones (default: the local network, a free port)",
        )
    if subcommand == "run":
        add(
            "script",
            metavar="SCRIPT",
            nargs="?",
            help="one command a line (default: standard input)",
        )
        add("--keep-going", action="store_true", help="go on after a refused line")
    if subcommand == "rehearse":
        add("--fights", metavar="N", help="how many times to play it (default: enough)")
        add("--rounds", metavar="N", help="the most rounds that a fight lasts (default: 20)")
        add("--with", metavar="COMMAND", dest="change", help="compare it with this change")
        add("--vary", metavar="NAME", help="try 1, 2, 3... of this numbered group or mob")
        add("--to", metavar="N", help="the most to try with --vary")
        add("--show", action="store_const", const="yes", help="tell one typical lost fight")
        add("--seed", metavar="N", type=_seed, help="decides the dice (default: the file's)")
    if subcommand == "recap":
        add("--players", action="store_true", help="only what the players may know")
        add("--last", action="store_true", help="of a campaign, only the latest fight, in full")
        add("-o", "--output", metavar="FILE", help="write it to this file, as UTF-8")
    return parser
