"""Asks the launchers what they would run, on a made-up host with one GPU."""

import re
import shlex

from commands import CommandTest, tool

RUN = tool("profcore-run")
CAUSAL = tool("profcore-causal")
NO_GPU = {"ROCPROFSYS_SYSFS_ROOT": "/nonexistent"}


class LaunchTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("host/sys/bus/pci/drivers/amdgpu/0000:03:00.0/vendor", "0x1002\n")

    def environment(self, extra=None):
        own = {"ROCPROFSYS_SYSFS_ROOT": str(self.folder / "host/sys"), "TMPDIR": str(self.folder)}
        return super().environment({**own, **(extra or {})})

    def launch(self, options, launcher=RUN, **rest):
        """Returns standard output, and leaves standard error in self.messages."""
        done = self.run_command(launcher, *shlex.split(options), **rest)
        self.messages = done.stderr
        return done.stdout

    def changed(self, options, launcher=RUN, **rest):
        """The values that a dry run shows. Their origins are left in self.origins."""
        shown = self.launch(f"--dry-run {options}", launcher, **rest)
        rows = re.findall(r"^  (\w+) = (.*?) +from (.*)$", shown, re.M)
        self.origins = {name: origin for name, _, origin in rows}
        return {name: shlex.split(value)[0] for name, value, _ in rows}

    def assert_changes(self, options, wanted, launcher=RUN, **rest):
        """None stands for a setting that keeps its default."""
        changed = self.changed(options, launcher, **rest)
        self.assertEqual({name: changed.get(name) for name in wanted}, wanted, options)

    def assert_refused(self, options, message, launcher=RUN, status=2):
        self.launch(f"{options} -- touch ran", launcher, status=status)
        self.assertIn(message, self.messages)
        self.assertFalse((self.folder / "ran").exists())
