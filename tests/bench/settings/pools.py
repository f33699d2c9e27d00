"""A group of ten members: writes its schema and samples, and config files with many instances."""

import json
import sys
from pathlib import Path

from samples import Sample, declaration, samples_source

MEMBERS = [
    Sample("enabled", "bool", "true", 1),
    Sample("priority", "int", "19", 19),
    Sample("max_children", "uint", "64", 64),
    Sample("weight", "double", "2.35", 2.35),
    Sample("user", "string", "www-data"),
    Sample("listen", "path", "/run/server/pool.sock"),
    Sample("mode", "choice", "fast"),
    Sample("clients", "list", "alpha,beta,gamma"),
    Sample("memory", "size", "128MiB", 128 << 20),
    Sample("timeout", "duration", "30s", 30),
]
# More instances than these would pass libsettings' limit on the size of a file.
MOST_IN_A_FILE = 50_000


def schema() -> str:
    count = Sample("instances", "uint", "")
    members = (member._replace(name=f"pool.{member.name}") for member in MEMBERS)
    head = "[schema]\nname = pools\n[group pool]\nhelp = A set of workers.\n"
    return head + "".join(map(declaration, [count, *members]))


def write_config(folder: Path, contender: str, count: int) -> Path:
    """The file states its number of instances, so that the contender can check that too."""
    names = [f"site-{i:06}" for i in range(count)]
    keys = "".join(f"{member.name} = {member.text}\n" for member in MEMBERS)
    path = folder / f"pools{count}.{contender}"
    text = f"instances = {count}\n"
    if contender == "libconfuse":
        keys = "".join(f"{member.name} = {json.dumps(member.native)}\n" for member in MEMBERS)
        text += "".join(f"pool {name} {{\n{keys}}}\n" for name in names)
    elif contender == "gkeyfile":
        text = f"[pools]\n{text}" + "".join(f"[pool {name}]\n{keys}" for name in names)
    else:
        sections = [f"[pool {name}]\n{keys}" for name in names]
        text += "".join(sections[:MOST_IN_A_FILE])
        if count > MOST_IN_A_FILE:
            rest = Path(f"{path}.rest")
            rest.write_text("".join(sections[MOST_IN_A_FILE:]))
            text += f"config_file = {rest.name}\n"
    path.write_text(text)
    return path


def main(folder: str) -> None:
    Path(folder, "pools_schema.ini").write_text(schema())
    Path(folder, "pools_samples.c").write_text("\n".join(samples_source(MEMBERS)) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
