"""Long files with comments and old names, to be edited and upgraded."""

import resource
import subprocess
from collections.abc import Mapping
from pathlib import Path

SCHEMA = """\
[schema]
name = app
[group pool]
help = A pool.
[setting pool.size]
type = int
aliases = children
help = Its size.
"""


def time_edit(
    avail: Path, folder: Path, sections: int, words: list[str], environment: Mapping[str, str]
) -> float:
    """Returns the seconds of processor time that the command takes on a file of so many pools."""
    (folder / "pools.ini").write_text(SCHEMA)
    text = "".join(f"# Pool {n}.\n[pool p{n}]\nchildren = {n}\n\n" for n in range(sections))
    (folder / "pools.conf").write_text(text)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(avail), "--schema", "pools.ini", words[0], "pools.conf", *words[1:]]
    subprocess.run(command, cwd=folder, env=environment, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
