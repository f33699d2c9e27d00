"""What the tests of settings-avail share."""

import fcntl
import json
import os
import pty
import struct
import subprocess
import termios
from pathlib import Path

from commands import CommandTest, tool

AVAIL = tool("settings-avail")
KILN = Path(__file__).resolve().with_name("kiln.ini")
FARM = KILN.with_name("farm.ini")
GIT = KILN.with_name("git.ini")
SORT = KILN.with_name("sort.ini")


def open_terminal(columns):
    """The two ends of a new terminal."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 50, columns, 0, 0))
    return ours, theirs


def quoted(text):
    """The text as a value in a schema."""
    for plain, escape in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("\t", "\\t")):
        text = text.replace(plain, escape)
    return f'"{text}"'


class AvailTest(CommandTest):
    schema = KILN

    def command(self, *words):
        return [AVAIL, *(["--schema", self.schema] if self.schema else []), *words]

    def avail(self, *words, **options):
        return self.run_command(*self.command(*words), **options)

    def output(self, *words, **options):
        return self.avail(*words, **options).stdout

    def settings(self, *words, **options):
        report = json.loads(self.output("--json", *words, **options))
        return {setting["name"]: setting for setting in report["settings"]}

    def values(self, *words, **options):
        """All but the names of the files that they were read from."""
        settings = self.settings(*words, **options)
        return {name: entry["value"] for name, entry in settings.items() if name != "config_file"}

    def rows(self, *words, **options):
        """The names of the settings in the table."""
        lines = self.output(*words, **options).splitlines()[1:]
        return [line.split()[0].removeprefix("KILN_").lower() for line in lines]

    def on_terminal(self, columns, *words, env=None):
        """What the command prints on a terminal of that width."""
        ours, theirs = open_terminal(columns)
        with subprocess.Popen(
            self.command(*words),
            stdout=theirs,
            stderr=subprocess.DEVNULL,
            cwd=self.folder,
            env=self.environment(env),
        ) as process:
            os.close(theirs)
            shown = b""
            try:
                while chunk := os.read(ours, 65536):
                    shown += chunk
            except OSError:  # The other end has closed.
                pass
        os.close(ours)
        self.assertEqual(process.returncode, 0)
        return shown.decode().replace("\r\n", "\n")
