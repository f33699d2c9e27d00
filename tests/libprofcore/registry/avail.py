"""Asks settings-avail what the profiler's registry holds, on a made-up host with one GPU."""

import json

from commands import CommandTest, tool

NO_GPU = {"ROCPROFSYS_SYSFS_ROOT": "/nonexistent"}


def variables(**settings):
    return {f"ROCPROFSYS_{name.upper()}": text for name, text in settings.items()}


class AvailTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("host/sys/bus/pci/drivers/amdgpu/0000:03:00.0/vendor", "0x1002\n")

    def avail(self, *flags, file=None, env=None, argv=(), status=0):
        """`file` is saved as run.cfg and loaded. The diagnostics are left in self.messages."""
        if file is not None:
            flags += ("--config", self.write("run.cfg", file).name)
        env = {**variables(sysfs_root=str(self.folder / "host/sys")), **(env or {})}
        words = [*flags, *(["--", *argv] if argv else [])]
        done = self.run_command(tool("settings-avail"), *words, env=env, status=status)
        self.messages = done.stderr
        return done.stdout

    def settings(self, *flags, **sources):
        report = json.loads(self.avail("--json", *flags, **sources))
        return {setting["name"]: setting for setting in report["settings"]}

    def values(self, *flags, **sources):
        return {name: each["value"] for name, each in self.settings(*flags, **sources).items()}

    def assert_loads(self, wanted, *flags, warning=None, **sources):
        """The load gives these values, and says nothing unless `warning` is a pattern."""
        values = self.values(*flags, **sources)
        self.assertEqual({name: values[name] for name in wanted}, wanted)
        self.assertRegex(self.messages, warning or r"\A\Z")

    def assert_refused(self, *parts, **sources):
        self.assertEqual(self.avail("--json", status=1, **sources), "")
        for part in parts:
            self.assertIn(part, self.messages)
