"""The app, and what the program does without it. Each subcommand imports only what it needs."""

import argparse
import gc
import json
import sys
from typing import TYPE_CHECKING

from tracker.core.errors import Refusal
from tracker.program.arguments import parser_for
from tracker.rules import registry
from tracker.storage import paths
from tracker.storage.checking.faulty import Faulty

if TYPE_CHECKING:
    from tracker.rules.ruleset import Ruleset
    from tracker.storage.recaps import RecapFile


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


def carry_out(words: list[str]) -> int:
    subcommand = words.pop(0) if words and words[0] in _ACTIONS else ""
    try:
        action = _ACTIONS[subcommand]
        return action(parser_for(subcommand, action.__doc__).parse_intermixed_args(words))
    except Faulty as faulty:
        lines = [faulty.heading + ":", *faulty.faults] if faulty.faults[1:] else [faulty]
        print("hazard-tracker:", "\n  ".join(map(str, lines)), file=sys.stderr)
        return 2
    except Refusal as refusal:
        print(f"hazard-tracker: {refusal}", file=sys.stderr)
        return 2
    finally:
        sys.stdout.flush()
