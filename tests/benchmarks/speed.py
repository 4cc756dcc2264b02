"""`make bench`: the real app beside a bare Textual one, each in a pseudo-terminal.

Every figure is a ratio of medians from the same run. Each group is a module with `run(folder)`.
"""

import argparse
import compileall
import importlib
import os
import platform
import tempfile
from pathlib import Path

from tests.benchmarks import measuring
from tests.support import TESTS

GROUPS = (
    "launch",
    "keys",
    "memory",
    "odds",
    "engine",
    "phones",
    "rehearsal",
    "library",
    "campaign",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", metavar="NAME", nargs="*", help=f"any of {', '.join(GROUPS)}")
    parser.add_argument("--samples", type=int, metavar="N", help="at most this many, for a try")
    arguments = parser.parse_args()
    if unknown := [each for each in arguments.groups if each not in GROUPS]:
        parser.error(f"there is no group {unknown[0]}: choose from {', '.join(GROUPS)}")
    measuring.most_samples = arguments.samples
    for package in ("tracker", "rulesets"):  # as pip does when it installs them
        compileall.compile_dir(TESTS.parent / package, quiet=1)
    columns, rows = measuring.SIZE
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {columns}x{rows}\n")
    print("| Measure | Measured | Yardstick | Ratio | At most | Met |\n|---|---|---|---|---|---|")
    for name in arguments.groups or GROUPS:
        with tempfile.TemporaryDirectory() as folder:
            importlib.import_module(f"tests.benchmarks.{name}").run(Path(folder))


if __name__ == "__main__":
    main()
