"""Run tests on a Windows build of Python, under Wine: `make windows-test`.

It needs x86-64 Linux with the programs in `NEEDS`, and installs the rest into `.wine/`.
Arguments are passed to pytest, in place of `TESTS`.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / ".wine"
DRIVE = FOLDER / "prefix" / "drive_c"
SCRIPTS = DRIVE / "venv" / "Scripts"
LINKER = "x86_64-w64-mingw32-ld"
NEEDS = {
    "wine": "Debian's wine and wine64",
    LINKER: "Debian's binutils-mingw-w64-x86-64",
    "micromamba": "from conda-forge",
}
# pip reads a package's conditions for the system that it runs on, and so leaves out colorama.
TOOLS = ["pytest", "colorama", "hypothesis", "icepool", "jsonschema", "pillow", "zxing-cpp", "pyte"]
TESTS = [
    "tests/windows",
    "tests/test_scenarios.py",
    "tests/test_cli.py",
    "tests/campaign",
    "tests/rehearsal/test_workers.py",
    *(f"tests/storage/test_{each}.py" for each in ("paths", "saving", "own_files", "working_copy")),
    *(f"tests/web/test_{each}.py" for each in ("addresses", "limits", "seats")),
]
ENVIRONMENT = {
    "WINEPREFIX": str(DRIVE.parent),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # no downloads, no desktop menus
    "PYTHONPYCACHEPREFIX": r"C:\pycache",  # apart from Linux's, which holds other paths
    "PYTHONDONTWRITEBYTECODE": "",
    "LC_ALL": "C.UTF-8",  # for Linux's file names. Windows' code page is still 1252
}
# Wine 8 lacks this function, without which no recent Rust library loads, such as pydantic's.
SHIM = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Wine 8's pipes lose empty messages. A process pool wakes itself with those, and would hang.
SITE = """from concurrent.futures.process import _ThreadWakeup
_ThreadWakeup.wakeup = lambda self: self._closed or self._writer.send_bytes(b"!")
"""


def call(*words):
    subprocess.run([str(each) for each in words], check=True)


def wine(*words, check=True):
    """Python under Wine can't use every kind of standard stream, so it is given pipes."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        ["wine", *map(str, words)], env=os.environ | ENVIRONMENT, **pipes
    ) as process:
        process.stdin.close()
        while data := process.stdout.read1():
            sys.stdout.buffer.write(data)
            sys.stdout.flush()
    if check and process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return process.returncode


def make_windows():
    python = FOLDER / "python"
    channel = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    call("micromamba", "create", "--yes", "--quiet", "--prefix", python, *channel, "python=3.11")
    shutil.rmtree(python / "lib", ignore_errors=True)  # laid out for Linux, and it hides Lib
    wine("wineboot", "--init")
    if not (library := DRIVE / "windows" / "system32" / "bcryptprimitives.dll").exists():
        (exports := FOLDER / "shim.def").write_text(SHIM)
        call(LINKER, "--shared", "--entry", "0", "--output", library, exports)
    wine(python / "python.exe", "-m", "venv", r"C:\venv")


def install():
    """Build the wheel, and let Windows' own pip install it, as the README has it."""
    wheels = DRIVE / "wheels"
    for old in wheels.glob("hazard_tracker-*"):
        old.unlink()
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    call(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
    (ours,) = wheels.glob("hazard_tracker-*")
    for_windows = ("--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:")
    call(*pip, "download", *for_windows, "--dest", wheels, ours, *TOOLS)
    pip = (SCRIPTS / "python.exe", "-m", "pip", "--isolated", *pip[3:])
    offline = ("install", "--no-index", "--find-links", r"C:\wheels")
    wine(*pip, *offline, "--force-reinstall", "--no-deps", "hazard-tracker")
    wine(*pip, *offline, "hazard-tracker", *TOOLS)
    (SCRIPTS.parent / "Lib" / "site-packages" / "sitecustomize.py").write_text(SITE)


def main(arguments):
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        return "This needs Linux on x86-64."
    if missing := [f"{name} ({where})" for name, where in NEEDS.items() if not shutil.which(name)]:
        return f"Install these first: {', '.join(missing)}."
    os.chdir(ROOT)
    if not (SCRIPTS / "pip.exe").exists():
        make_windows()
    install()
    options = ("-q", "-rfEs", "-p", "no:cacheprovider")
    return wine(SCRIPTS / "python.exe", "-m", "pytest", *options, *arguments or TESTS, check=False)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
