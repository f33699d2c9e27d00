"""The 200 settings in standard places: writes their schema and samples, and a tree of drop-ins."""

import sys
from pathlib import Path

from samples import declaration, invent, samples_source

SAMPLES = invent(200)
NAME = "libsettings-bench"
DROP_INS = 100


def write_tree(root: Path) -> Path:
    """The vendor and the administrator have half of the drop-ins each, with two settings a file."""
    for tree in ["usr/lib", "etc"]:
        (root / tree / f"{NAME}.conf.d").mkdir(parents=True)
    (root / "usr/lib" / f"{NAME}.conf").write_text("# The drop-ins have the settings.\n")
    for i in range(DROP_INS):
        lines = (f"{sample.name} = {sample.text}\n" for sample in SAMPLES[i::DROP_INS])
        tree = "etc" if i % 2 else "usr/lib"
        (root / tree / f"{NAME}.conf.d/{i:02}.conf").write_text("".join(lines))
    return root


def main(folder: str) -> None:
    head = f"[schema]\nname = places\nstandard_files = {NAME}.conf\n"
    Path(folder, "places_schema.ini").write_text(head + "".join(map(declaration, SAMPLES)))
    Path(folder, "places_samples.c").write_text("\n".join(samples_source(SAMPLES)) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
