"""The examples, as the build made them."""

import signal
import subprocess
import unittest

from commands import BUILD, SOURCE, CommandTest

GREET = BUILD / "examples" / "greet" / "greet"
TICKER = BUILD / "examples" / "reload" / "ticker"
POOLS = BUILD / "examples" / "pools" / "pools"


class Greet(CommandTest):
    def test_each_layer_reaches_a_getter(self):
        self.write(".greet.ini", "name = file\nstyle = loud\ntimes = 5\n")
        done = self.run_command(GREET, "-n", "2", env={"GREET_NAME": "env"})
        self.assertEqual(done.stdout, "Hello, env!\n" * 2)

    def test_help_succeeds_and_a_bad_value_fails(self):
        self.assertIn("--times", self.run_command(GREET, "--help").stdout)
        done = self.run_command(GREET, "--times=11", status=1)
        self.assertEqual((done.stdout, "from 1 to 10" in done.stderr), ("", True))


class Ticker(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("ticker.conf", "message = one\n")
        self.ticker = self.enterContext(
            subprocess.Popen(
                [TICKER, "--interval=1h"],
                cwd=self.folder,
                env=self.environment(),
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
        )
        self.addCleanup(self.ticker.kill)
        self.assertEqual(self.ticker.stdout.readline(), "one\n")

    def reload(self, config):
        self.write("ticker.conf", config)
        self.ticker.send_signal(signal.SIGHUP)
        return self.ticker.stdout.readline()

    def stop(self):
        self.ticker.terminate()
        said = self.ticker.communicate(timeout=60)[1]
        self.assertEqual(self.ticker.returncode, 0, said)
        return said

    def test_a_reload_applies_the_file_and_keeps_argv(self):
        self.assertEqual(self.reload("message = two\ninterval = 1ms\n"), "two\n")
        self.assertEqual(self.stop(), "ticker: message changed\n")

    def test_a_bad_file_changes_nothing(self):
        self.assertEqual(self.reload("message = two\ninterval = soon\n"), "one\n")
        self.assertRegex(self.stop(), r"^ticker.conf:2: error: interval: .*\n.*old settings\n$")

    def test_a_fixed_setting_stays(self):
        self.assertEqual(self.reload("message = two\noutput = log\n"), "two\n")
        self.assertIn("ticker.conf:2: warning: output is fixed", self.stop())


class Pools(CommandTest):
    def test_layers_merge_member_by_member(self):
        done = self.run_command(
            POOLS,
            f"--config={SOURCE}/examples/pools/pools.conf",
            "--pool.www.env=TZ=UTC",
            "--pool.api.user=nobody",
            env={"POOLS_POOL__NIGHT_JOBS__MAX_CHILDREN": "2"},
        )
        self.assertEqual(
            done.stdout.splitlines(),
            [
                "www: 8 workers as www-data, timeout 60 s",
                "  port 80",
                "  port 443",
                "  LANG=C.UTF-8",
                "  TZ=UTC",
                "night jobs: 2 workers as batch, timeout 7200 s",
                "api: 5 workers as nobody, timeout 60 s",
            ],
        )

    def test_a_pool_and_its_user_are_required(self):
        self.assertIn("at least 1 of [pool NAME]", self.run_command(POOLS, status=1).stderr)
        done = self.run_command(POOLS, "--pool.www.ports=80", status=1)
        self.assertIn("pool.www.user is required", done.stderr)


if __name__ == "__main__":
    unittest.main()
