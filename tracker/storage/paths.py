"""Where things are kept, and the paths that people type."""

import os
import re
import shlex
import unicodedata
from contextlib import suppress
from hashlib import sha256
from itertools import takewhile
from pathlib import Path

import platformdirs

from tracker.core.errors import Refusal
from tracker.core.text import cite, clean

_APP = "hazard-tracker"
_NAME_BYTES = 240
"""File systems allow 255, and a name needs room for its endings."""


def state_folder() -> Path:
    return platformdirs.user_state_path(_APP, appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def saves_folder() -> Path:
    with suppress(OSError):
        if (local := Path("saves").absolute()).is_dir():
            return local
    return data_folder() / "saves"


def examples() -> dict[str, Path]:
    """The example encounters: inside an installed package, or in a checkout's `saves`."""
    package = Path(__file__).parent.parent
    folder = package / "examples" if (package / "examples").is_dir() else package.parent / "saves"
    names = (
        "flooded-reactor-deck",
        "burning-void-ship",
        "cold-march",
        "glass-marsh",
        "drowned-bell-tower",
    )
    return {name: folder / f"{name}.toml" for name in names}


def file_stem(name: str) -> str:
    """Any text as lower-case words and hyphens. It can't lead out of its folder."""
    return "-".join(re.findall(r"\w+", name.lower()))[:50] or "encounter"


def user_path(typed: str | Path) -> Path:
    """A path as the GM gave it, made absolute."""
    try:
        path = Path(typed).expanduser()
        return path.absolute() if _is_device(path) else path.resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise Refusal(f"Can't use the path {typed}: {error}.") from None


def undragged(typed: str) -> str:
    """A path without the quoting that a terminal adds when a file is dragged into it."""
    if os.path.lexists(typed):
        return typed
    if typed.startswith("file:///"):
        from urllib.request import url2pathname

        return url2pathname(typed.removeprefix("file://"))
    if quoted := re.fullmatch(r"(?:& )?('.*')", typed):  # the & is PowerShell's
        with suppress(ValueError):
            (word,) = shlex.split(quoted[1].replace("''", "'\\''") if _windows() else quoted[1])
            return word
    return typed if _windows() else re.sub(r"\\([^\w.])", r"\1", typed)


def _windows() -> bool:
    return os.sep == "\\"


def _is_device(path: Path) -> bool:
    """On Windows, `con.toml` or `nul` in any folder is a device, and resolves to it."""
    parts = (path, *path.parents) if _windows() else ()
    return any(os.path.abspath(each).startswith("\\\\.\\") for each in parts)  # noqa: PTH100


def _is_there(path: Path) -> bool:
    return not _is_device(path) and os.path.lexists(path)


def _is_bare(typed: str) -> bool:
    return Path(typed).name == typed and not typed.startswith("~")


def places(typed: str) -> list[Path]:
    """Where a file that is to be read may be: at that path, or where `save` would have put it."""
    found = [user_path(undragged(typed))]
    for name in (os.path.join(os.curdir, undragged(typed)), typed):  # noqa: PTH118 (keeps the dot)
        with suppress(Refusal):
            found.append(save_path(name))
    return found


def existing_path(typed: str) -> Path:
    """The file to read. If there is none, the path as it was typed."""
    found = places(typed)
    return next(filter(is_file, found), found[0])


def is_file(path: Path) -> bool:
    """Unlike the method of `Path`, it never raises."""
    return os.path.isfile(path) and not _is_device(path)


def save_path(typed: str, suffix: str = ".toml", unnamed: str = "") -> Path:
    """Where `save NAME` goes: a bare name to the saves folder, and a path to that place.

    In a folder that was typed without a name, the file is called `unnamed`.
    """
    typed = undragged(typed)
    if _windows():  # `B: the vault` is a name, and not on drive B
        typed = re.sub(r"^(\w): ", r"\1 ", typed)
    named = typed if typed.lower().endswith(suffix) else typed + suffix
    if _is_folder(typed, named):
        if not unnamed:
            raise Refusal(f"{cite(typed)} is a folder. Add a name for the file.")
        return portable(user_path(typed) / f"{unnamed}{suffix}")
    return portable(user_path(saves_folder() / named if _is_bare(typed) else named))


def _is_folder(typed: str, named: str) -> bool:
    if os.path.split(typed)[1] in ("", os.curdir, os.pardir) or typed == "~":
        return True
    return not _is_bare(typed) and os.path.isdir(user_path(typed)) and not is_file(user_path(named))


def portable(path: Path) -> Path:
    """The path, with a file name that every system allows. What exists already keeps its name."""
    if _is_there(path):
        return path
    from pathvalidate import is_valid_filename, sanitize_filename

    for folder in path.parents:
        if _is_there(folder):
            break
        if not is_valid_filename(folder.name):
            raise Refusal(f"Not every system allows a folder called {cite(folder.name)}.")
    stem, dot, ending = path.name.rpartition(".")
    stem = stem.encode(errors="ignore")[:_NAME_BYTES].decode(errors="ignore")
    stem = " ".join(sanitize_filename(stem, " ").split()).strip(". ")
    if not stem:
        raise Refusal(f"{cite(path.name)} won't do as a file name. Use letters or digits.")
    return path.with_name(sanitize_filename(stem + dot + ending))


def unused(path: Path) -> Path:
    """The path, or if that is taken, the first like it with a number."""
    free, number = path, 1
    while os.path.lexists(free):
        free = path.with_stem(f"{path.stem}-{(number := number + 1)}")
    return free


def entries(folder: Path) -> list[Path]:
    """What a folder holds, by name. One that can't be read holds nothing."""
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def encounter_files(*folders: Path) -> list[Path]:
    """Those in these folders, the saves folder and the working folder."""
    found = (each for folder in (*folders, saves_folder(), Path.cwd()) for each in entries(folder))
    files = (each for each in found if each.suffix == ".toml" and each.name != "pyproject.toml")
    return list(dict.fromkeys(files))


def completions(typed: str, suffixes: tuple[str, ...] = ()) -> list[str]:
    """The whole paths that a typed one could become: files with these endings, then folders.

    They are not quoted, and a folder ends in a separator. A bare name also finds saved files.
    """
    typed = undragged(typed).lstrip("'\"")
    start = os.path.split(typed)[1]
    folder = typed.removesuffix(start)
    try:
        found = entries(user_path(folder))
    except Refusal:
        return []
    if not folder:
        saved = (each for each in entries(saves_folder()) if each.suffix.lower() == ".toml")
        found += filter(is_file, saved)
    files, folders = [], []
    for each in found:
        name = each.name
        hidden = name.startswith(".") and not start
        if hidden or not name.isprintable() or not name.casefold().startswith(start.casefold()):
            continue
        if os.path.isdir(each):
            folders.append(folder + name + os.sep)
        elif not suffixes or name.lower().endswith(suffixes):
            files.append(folder + name)
    return [*dict.fromkeys(files), *folders]


def ignores_case(file: Path) -> bool:
    """Whether a file's disk takes `A` and `a` for one name, as those of macOS and Windows do."""
    # Its folders are asked first, so that the answer is the same before and after it is made.
    folders = takewhile(lambda each: not os.path.ismount(each), file.parents)
    for each in (*folders, file):
        if each.name.swapcase() != each.name and os.path.lexists(each):
            try:
                return os.path.samestat(each.lstat(), each.with_name(each.name.swapcase()).lstat())
            except OSError:
                return False
    return False


def fingerprint(file: Path) -> str:
    """A short name for an absolute path, which all spellings of it share."""
    text = os.path.normcase(file)
    if ignores_case(file):
        text = unicodedata.normalize("NFC", text).lower()
    return sha256(os.fsencode(text)).hexdigest()[:24]


def shown(path: Path) -> str:
    """A path, as short as it can be written."""
    with suppress(OSError, RuntimeError):  # the working folder is gone, or there is no home
        for base, prefix in ((Path.cwd(), Path()), (Path.home(), Path("~"))):
            if path.is_relative_to(base) and base != base.parent:
                return clean(str(prefix / path.relative_to(base)))
    return clean(str(path))
