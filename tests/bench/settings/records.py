"""The records of many ranks of one run, of which one differs."""

import json
import resource
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

ODD_RANK = 17


def write_ranks(folder: Path, report: str, count: int) -> list[Path]:
    """`report` is the answer of settings-avail --json, which has every setting of the profiler."""
    usual = {
        setting["env"]: {"value": setting["value"], "source": setting["source"]}
        for setting in json.loads(report)["settings"]
    }
    odd = usual | {"ROCPROFSYS_SAMPLING_FREQ": {"value": 50, "source": {"layer": "env"}}}
    folder.mkdir()
    names = [folder / f"metadata-{rank}.json" for rank in range(count)]
    for rank, name in enumerate(names):
        record = {"metadata": {"settings": odd if rank == ODD_RANK else usual}}
        name.write_text(json.dumps({"rocprofiler-systems": record}, indent=2))
    return names


def time_diff(avail: Path, names: list[Path], environment: Mapping[str, str]) -> float:
    """Returns the seconds of processor time that the comparison takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [avail, "--diff", *names], env=environment, capture_output=True, text=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 3 or f"-{ODD_RANK}.json, from the environment" not in done.stdout:
        sys.exit(f"--diff did not name the odd rank:\n{done.stdout}{done.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
