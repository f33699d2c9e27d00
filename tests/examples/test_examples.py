"""The examples, as the build made them."""

import unittest

from commands import BUILD, SOURCE, CommandTest

GREET = BUILD / "examples" / "greet" / "greet"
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
