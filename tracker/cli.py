"""The `hazard-tracker` program. Each subcommand imports only what it needs."""

import argparse
import errno
import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from tracker.core.errors import Refusal
from tracker.rules import registry
from tracker.storage import paths
from tracker.storage.checking.faulty import Faulty

if TYPE_CHECKING:
    from tracker.rules.ruleset import Ruleset
    from tracker.storage.recaps import RecapFile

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


def _parser(subcommand: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"hazard-tracker {subcommand}".strip(),
        description=_ACTIONS[subcommand].__doc__,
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


def _ruleset(arguments: argparse.Namespace) -> "Ruleset | None":
    return None if arguments.ruleset is None else registry.find(arguments.ruleset)


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The full-screen app needs a terminal. For scripts, see hazard-tracker run.")


def _play(arguments: argparse.Namespace) -> int:
    """Track an encounter, and roll its hazards, in a full-screen app."""
    # Start-up makes much and frees little. The app turns collection on again once it shows.
    gc.disable()
    from tracker.storage import opening
    from tracker.ui.app import TrackerApp
    from tracker.ui.launch import first_fight

    if arguments.share and arguments.share.lower().endswith(".toml") and not arguments.file:
        arguments.file, arguments.share = arguments.share, ""  # --share FILE
    if arguments.file and arguments.example is not None:
        raise Refusal("Give a file or --example, not both.")
    opened = first_fight(arguments.file, arguments.example, _ruleset(arguments), arguments.seed)
    if isinstance(opened.ask, Faulty) and not sys.stdout.isatty():
        opened.fight.close()
        raise opened.ask
    if not arguments.file:
        opening.tell_of_seed(opened.fight, None if opened.ask else arguments.seed)
    _need_terminal()
    app = TrackerApp(opened._replace(share=arguments.share))
    app.run()
    return app.return_code or 0


def _run(arguments: argparse.Namespace) -> int:
    """Play commands against an encounter, print the log, and save what they change."""
    from tracker import script

    lines = script.lines_of(
        None if arguments.script in (None, "-") else paths.user_path(arguments.script)
    )
    return script.run(
        paths.user_path(arguments.file),
        lines,
        _ruleset(arguments),
        arguments.seed,
        as_json=arguments.json,
        keep_going=arguments.keep_going,
    )


def _show(arguments: argparse.Namespace) -> int:
    """Print an encounter as its file has it."""
    from tracker.reports import describe, json_state
    from tracker.storage import opening

    encounter, _, _, remarks = opening.read_file(file := paths.user_path(arguments.file))
    for remark in remarks:
        print(f"{paths.shown(file)}: {remark}", file=sys.stderr)
    print(
        json.dumps(json_state.state(encounter))
        if arguments.json
        else "\n".join(describe.overview(encounter))
    )
    return 0


def _recap(arguments: argparse.Namespace) -> int:
    """Print a fight as Markdown: how everyone ended, the turning points, and the log.

    For a campaign with a finished fight, it prints the journal.
    """
    from tracker.session.recaps import Recap
    from tracker.storage import opening
    from tracker.storage.recaps import RecapFile

    file = arguments.file and paths.user_path(arguments.file)
    now = opening.glance(file).now
    recap = Recap(now.encounter, now.log, file or opening.file_in_play(), players=arguments.players)
    text = recap.last() if arguments.last else recap.whole()
    for remark in recap.remarks:
        print(remark, file=sys.stderr)
    if arguments.output in (None, "-"):
        print(text, end="")
    else:
        path = paths.user_path(arguments.output)
        _write_recap(RecapFile(path, now.encounter, arguments.players), text)
    return 0


def _write_recap(file: "RecapFile", text: str) -> None:
    from tracker.storage import backups

    path = file.path
    if path.suffix.lower() == ".toml":
        raise Refusal(f"A recap is Markdown, and {path.name} is a name for an encounter.")
    backups.check_writable(path)
    if sys.stdin.isatty() and (reason := file.reason_to_ask()):
        print(f"{reason} Replace it, and keep a copy? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise Refusal("Nothing was written.")
    elif file.would_leak:
        raise Refusal(f"{file.reason_to_ask()} Add --players, or use another name.")
    for remark in file.write(text):
        print(remark, file=sys.stderr)


def _rehearse(arguments: argparse.Namespace) -> int:
    """Play an encounter out many times, and print how it is likely to go. It changes nothing."""
    from tracker import rehearsing

    values = {name: getattr(arguments, name) for name in ("fights", "rounds", "vary", "to", "show")}
    values["with"] = arguments.change
    file = paths.user_path(arguments.file)
    return rehearsing.run(file, values, arguments.seed, as_json=arguments.json)


def _watch(arguments: argparse.Namespace) -> int:
    """Follow a fight on a read-only screen that shows the players no secrets."""
    from tracker.ui.watch import WatchApp

    app = WatchApp(arguments.file and paths.user_path(arguments.file))
    _need_terminal()
    app.run()
    return app.return_code or 0


def _schema(arguments: argparse.Namespace) -> int:
    """Print a JSON Schema of the encounter file, with which an editor completes and checks keys."""
    from tracker.storage.checking import schema

    ruleset = _ruleset(arguments)
    games, faults = ([ruleset], []) if ruleset else registry.installed()
    for fault in faults:
        print(fault, file=sys.stderr)
    print(json.dumps(schema.of_games(games), indent=2))
    return 0


_ACTIONS = {
    "": _play,
    "run": _run,
    "show": _show,
    "recap": _recap,
    "rehearse": _rehearse,
    "schema": _schema,
    "watch": _watch,
}


def _carry_out(words: list[str]) -> int:
    subcommand = words.pop(0) if words and words[0] in _ACTIONS else ""
    try:
        return _ACTIONS[subcommand](_parser(subcommand).parse_intermixed_args(words))
    except Faulty as faulty:
        lines = [faulty.heading + ":", *faulty.faults] if faulty.faults[1:] else [faulty]
        print("hazard-tracker:", "\n  ".join(map(str, lines)), file=sys.stderr)
        return 2
    except Refusal as refusal:
        print(f"hazard-tracker: {refusal}", file=sys.stderr)
        return 2
    finally:
        sys.stdout.flush()


def _give_up_output(error: OSError) -> int:
    """Whoever was reading has seen enough, or there is no room for what is printed."""
    # Of the reader who has left, Windows says EINVAL, and a terminal EIO.
    reader_left = error.errno in (errno.EPIPE, errno.EINVAL, errno.EIO)
    if not reader_left and error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        raise error
    if not reader_left:
        with suppress(OSError):
            print(f"hazard-tracker: Can't write the output: {error.strerror}.", file=sys.stderr)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return 1 if reader_left else 2


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _carry_out(list(sys.argv[1:] if argv is None else argv))
    except OSError as error:
        return _give_up_output(error)
    except KeyboardInterrupt:
        return 130
    finally:
        gc.enable()
