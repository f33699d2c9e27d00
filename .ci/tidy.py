#!/usr/bin/env python3
"""tidy.py BUILD FILE...: runs clang-tidy on the files, on every processor."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def first_commands(build: Path) -> list[dict[str, str]]:
    """One command a file: clang-tidy would read it again for each library that holds it."""
    commands: dict[Path, dict[str, str]] = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        commands.setdefault(Path(command["directory"], command["file"]).resolve(), command)
    return list(commands.values())


def passes(database: str, file: str) -> bool:
    done = subprocess.run(
        ["clang-tidy", "--quiet", "-p", database, file], capture_output=True, text=True
    )
    if done.returncode != 0:
        print(done.stdout or done.stderr, end="", flush=True)
    return done.returncode == 0


def main(build: str, *files: str) -> int:
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(os.cpu_count()) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(first_commands(Path(build))))
        results = list(pool.map(lambda file: passes(database, file), files))
    print(f"clang-tidy: findings in {results.count(False)} of {len(results)} files")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
