"""Both kinds of test start with default signals, whatever their parent ignored or blocked."""

import os
import signal
import sys
import unittest

from commands import CommandTest

SUITE = os.path.abspath(sys.argv.pop(1))
CHANGEABLE = signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}


def ignore_and_block_all():
    for number in CHANGEABLE:
        signal.signal(number, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_BLOCK, CHANGEABLE)


class InheritedSignals(CommandTest):
    def test_a_check_suite_resets_them(self):
        self.run_command(SUITE, preexec_fn=ignore_and_block_all, timeout=20)

    def test_a_command_test_resets_them_for_its_commands(self):
        script = "import commands, subprocess; subprocess.run(['cat', '/proc/self/status'])"
        done = self.run_command(
            sys.executable, "-c", script, env=os.environ, preexec_fn=ignore_and_block_all
        )
        fields = dict(line.split(":", 1) for line in done.stdout.splitlines())
        for name in ("SigIgn", "SigBlk"):
            bits = int(fields[name], 16)
            self.assertEqual([number for number in CHANGEABLE if bits >> (number - 1) & 1], [])


if __name__ == "__main__":
    unittest.main()
