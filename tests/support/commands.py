"""What every command test shares: the built tools, an empty folder and an empty environment."""

import os
import shlex
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["BUILD_DIR"])
SOURCE = Path(os.environ["SOURCE_DIR"])
CC = shlex.split(os.environ.get("CC", "cc"))
SANITIZE = os.environ.get("SANITIZE", "none")
SANITIZED = SANITIZE != "none"

KEPT_VARIABLES = ("PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS", "LSAN_OPTIONS")


def reset_signals():
    """Keeps the signals that our parent ignored or blocked, as nohup does SIGHUP, from commands."""
    # Python ignores these two itself, and subprocess restores them in each child.
    for number in signal.valid_signals() - {signal.SIGPIPE, signal.SIGXFSZ}:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


reset_signals()


def tool(name):
    """The path of one of the project's commands in the build tree."""
    nested = BUILD / "tools" / name / name
    return nested if nested.exists() else BUILD / "tools" / name


class CommandTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="libsettings-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    def environment(self, extra=None):
        kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        return {**kept, "HOME": str(self.folder), **(extra or {})}

    def run_command(self, *words, env=None, status=0, timeout=120, **options):
        """Runs a command in the folder, and checks its exit status unless that is None."""
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        options.setdefault("stdout", subprocess.PIPE)
        options.setdefault("cwd", self.folder)
        done = subprocess.run(
            [str(word) for word in words],
            env=self.environment(env),
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            **options,
        )
        if status is not None:
            self.assertEqual(done.returncode, status, f"{done.stdout or ''}{done.stderr}"[-4000:])
        return done
