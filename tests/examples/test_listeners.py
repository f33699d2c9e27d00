"""The server of examples/listeners, with its sockets in the test's folder."""

import contextlib
import os
import signal
import socket
import subprocess
import unittest
from pathlib import Path

from commands import BUILD, CommandTest

LISTENERS = BUILD / "examples" / "listeners" / "listeners"
ACCEPTS_CONNECTIONS = 1 << 16  # a flag in /proc/net/unix
WEB = "[listener web]\npath = web.sock\ngreeting = welcome\n"
ADMIN = "[listener admin]\npath = admin.sock\n"
OLD = "[listener old]\npath = old.sock\ngreeting = goodbye\n"


class Listeners(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("listeners.conf", WEB + ADMIN + OLD)
        self.server = self.enterContext(
            subprocess.Popen(
                [LISTENERS],
                cwd=self.folder,
                env=self.environment(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
        )
        self.addCleanup(self.server.kill)
        self.assertEqual(self.actions(), ["opened web", "opened admin", "opened old"])

    def actions(self):
        lines = []
        while (line := self.server.stdout.readline()) != "ready\n":
            self.assertTrue(line, "the server has ended")
            lines.append(line.strip())
        return lines

    def reload(self, config):
        self.write("listeners.conf", config)
        self.server.send_signal(signal.SIGHUP)
        return self.actions()

    def stop(self):
        self.server.terminate()
        said = self.server.communicate(timeout=60)[1]
        self.assertEqual(self.server.returncode, 0, said)
        return said

    def greeting(self, name):
        with socket.socket(socket.AF_UNIX) as client:
            client.settimeout(60)
            client.connect(str(self.folder / name))
            with client.makefile() as answer:
                return answer.read().strip()

    def sockets(self):
        """Returns the inode of each socket that the server listens on, by path. A socket that is
        closed and opened again may get the same descriptor and file, but gets a new inode."""
        self.assertIsNone(self.server.poll())
        held = set()
        for descriptor in Path(f"/proc/{self.server.pid}/fd").iterdir():
            # A client's connection may be closed at any moment.
            with contextlib.suppress(FileNotFoundError):
                held.add(os.readlink(descriptor))
        table = Path("/proc/net/unix").read_text(errors="replace").splitlines()[1:]
        return {
            path[0]: inode
            for _, _, _, flags, _, _, inode, *path in map(str.split, table)
            if f"socket:[{inode}]" in held and int(flags, 16) & ACCEPTS_CONNECTIONS
        }

    def test_a_reload_touches_only_what_changed(self):
        before = self.sockets()
        actions = self.reload(f"[listener new]\npath = new.sock\n{ADMIN}backlog = 1\n{WEB}")
        self.assertEqual(actions, ["closed old", "closed admin", "opened new", "opened admin"])
        after = self.sockets()
        self.assertEqual(set(after), {"web.sock", "admin.sock", "new.sock"})
        self.assertEqual(after["web.sock"], before["web.sock"])
        self.assertNotEqual(after["admin.sock"], before["admin.sock"])
        self.assertFalse((self.folder / "old.sock").exists())
        self.assertEqual(self.greeting("web.sock"), "welcome")
        self.assertEqual(self.greeting("new.sock"), "hello")
        self.assertEqual(self.stop(), "")

    def test_the_same_values_in_other_lines_change_nothing(self):
        before = self.sockets()
        self.assertEqual(self.reload(f"{OLD}{ADMIN}backlog = 16\n{WEB}"), [])
        self.assertEqual(self.sockets(), before)

    def test_an_inherited_value_changes_only_its_heirs(self):
        actions = self.reload("greeting = hi\n" + WEB + ADMIN + OLD)
        self.assertEqual(actions, ["closed admin", "opened admin"])
        self.assertEqual(self.greeting("admin.sock"), "hi")

    def test_two_listeners_swap_their_paths(self):
        self.reload(WEB.replace("web.sock", "old.sock") + OLD.replace("old.sock", "web.sock"))
        self.assertEqual(self.greeting("web.sock"), "goodbye")
        self.assertEqual(self.greeting("old.sock"), "welcome")
        self.assertEqual(self.stop(), "")

    def test_a_bad_file_changes_nothing(self):
        before = self.sockets()
        self.assertEqual(len(before), 3)
        mistakes = {
            "[listener new]\npath = new.sock\nbacklog = 0\n": "out of range",
            "[listener new]\n": "listener.new.path is required",
            f"[listener new]\npath = {'x' * 108}\n": "from 1 to 107 bytes",
            "[listenr new]\npath = new.sock\n": 'did you mean "listener"?',
            "".join(f"[listener n{i}]\npath = {i}.sock\n" for i in range(64)): "at most 64",
        }
        for mistake in mistakes:
            self.assertEqual(self.reload(WEB.replace("welcome", "changed") + mistake), [])
            self.assertEqual(self.sockets(), before)
            self.assertEqual(self.greeting("web.sock"), "welcome")
        said = self.stop()
        for message in mistakes.values():
            self.assertIn(message, said)

    def test_a_path_that_is_taken_spares_the_file_and_the_other_listeners(self):
        taken = self.write("taken", "mine")
        self.assertEqual(self.reload(WEB + ADMIN + OLD + "[listener new]\npath = taken\n"), [])
        self.assertEqual(self.greeting("web.sock"), "welcome")
        self.assertEqual(self.reload(WEB + ADMIN + OLD), [])
        self.assertIn("can't listen at taken", self.stop())
        self.assertEqual(taken.read_text(), "mine")

    def test_the_server_removes_its_sockets_when_it_ends(self):
        self.stop()
        self.assertEqual(list(self.folder.glob("*.sock")), [])


if __name__ == "__main__":
    unittest.main()
