"""examples/reload under constant edits. SOAK_SECONDS says for how long; the default is 2."""

import os
import random
import re
import socket
import subprocess
import threading
import time
import unittest
from pathlib import Path

from commands import BUILD, SANITIZED, CommandTest

SERVER = BUILD / "examples" / "reload" / "server"
FOOTER = SERVER.with_name("footer.so")
SECONDS = float(os.environ.get("SOAK_SECONDS", "2"))
PATIENCE_SECONDS = 60


def config(number):
    """Each line has the number, so an answer from a mixed or a cut file shows."""
    return (
        f"plugin = {FOOTER}\nmessage = number {number}\nsoft_limit = {number}\n"
        f"[footer]\ntext = end {number}\n"
    )


def answer_for(number):
    return f"number {number}\nlimits {number} {2 * number}\nend {number}\n"


class Server(CommandTest):
    def start(self, *words):
        self.file = self.write("server.conf", config(1))
        log = self.enterContext(open(self.folder / "log", "w"))
        self.server = self.enterContext(
            subprocess.Popen([SERVER, *words], cwd=self.folder, env=self.environment(), stderr=log)
        )
        self.addCleanup(self.server.kill)
        self.wait_until(lambda: self.ask(patient=True))

    def ask(self, patient=False):
        with socket.socket(socket.AF_UNIX) as client:
            if client.connect_ex(str(self.folder / "server.sock")) and patient:
                return ""
            return b"".join(iter(lambda: client.recv(4096), b"")).decode()

    def wait_until(self, holds):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            self.assertLess(time.monotonic(), deadline, self.log())
            time.sleep(0.002)

    def log(self):
        return (self.folder / "log").read_text()

    def stop(self):
        self.server.terminate()
        self.assertEqual(self.server.wait(PATIENCE_SECONDS), 0, self.log()[-2000:])

    def save(self, text, way):
        if way == "rename":
            self.write("new", text).rename(self.file)
            return
        if way == "backup":
            self.file.rename(self.folder / "server.conf~")
        with open(self.file, "w") as file:
            for line in text.splitlines(keepends=True):
                file.write(line)
                file.flush()
                time.sleep(0.015 if way == "slowly" else 0)

    def resident_kib(self):
        return int(
            re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{self.server.pid}/status").read_text())[1]
        )

    def test_the_plug_in_has_options_and_help(self):
        self.start("--footer-text", "by option")
        self.assertEqual(self.ask(), "number 1\nlimits 1 2\nby option\n")
        self.assertIn("--footer-text", self.run_command(SERVER, "--help").stdout)
        said = self.run_command(SERVER, "--footer-txet=a", "--other-x", status=1).stderr
        self.assertRegex(said, r'did you mean "--footer-text"\?\n.*unknown option "--other-x"\n$')
        self.stop()

    def test_a_bad_file_is_reported_once_and_may_be_mended(self):
        self.start()
        self.write("server.conf.d/limit.conf", "hard_limit = 0\n")
        self.wait_until(self.log)
        self.file.touch()
        time.sleep(0.1)
        self.assertEqual(self.ask(), answer_for(1))
        self.write("server.conf.d/limit.conf", "hard_limit = 7\n")
        self.wait_until(lambda: "limits 1 7" in self.ask())
        self.stop()
        self.assertEqual(
            self.log(),
            "server.conf.d/limit.conf:1: error: the hard limit is below the soft one (hard_limit is "
            "0, from server.conf.d/limit.conf:1; soft_limit is 1, from server.conf:3)\n",
        )

    def test_no_answer_is_wrong_under_constant_edits(self):
        self.start()
        answers, wrong, stop = set(), [], threading.Event()

        def keep_asking():
            while not stop.wait(0.001):
                said = self.ask()
                answers.add(said)
                number = re.match(r"number (\d+)", said)
                if not number or int(number[1]) % 2 == 0 or said != answer_for(int(number[1])):
                    wrong.append(said)

        clients = [threading.Thread(target=keep_asking) for _ in range(3)]

        def stop_clients():
            stop.set()
            for client in clients:
                client.join()

        self.addCleanup(stop_clients)
        for client in clients:
            client.start()
        chance, number, sizes = random.Random(2027), 1, []
        faults = ["colour = red\n", "soft_limit = many\n", "hard_limit = 0\n", "[footer\n"]
        for _ in range(4):
            end = time.monotonic() + SECONDS / 4
            while time.monotonic() < end:
                number += 2
                way = chance.choice(["rename", "in place", "slowly", "backup"])
                if chance.random() < 0.3:
                    self.save(chance.choice(faults) + config(number - 1), way)
                else:
                    self.save(config(number), way)
                time.sleep(chance.choice([0, 0.005, 0.012, 0.03, 0.06]))
            sizes.append(self.resident_kib())
        self.save(config(1), "rename")
        self.wait_until(lambda: self.ask() == answer_for(1))
        stop_clients()
        self.stop()
        self.assertEqual(set(wrong), set(), re.findall(".*warning.*", self.log())[-9:])
        self.assertGreater(len(answers), 1)
        print(f"{number // 2} saves, {len(answers)} configurations served, memory in KiB: {sizes}")
        if not SANITIZED:
            self.assertLess(sizes[-1] - sizes[0], 256)


if __name__ == "__main__":
    unittest.main()
