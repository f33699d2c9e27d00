"""--generate-config and --output, and writes that fail."""

import json
import os
import resource
import unittest

from avail import AvailTest

SET = {
    "KILN_FIRING": "raku",
    "KILN_HOLD": "90s",
    "KILN_LABEL": ' a # "b" $HOME\n',
    "KILN_NOTES": "'x y' z",
    "KILN_ELEMENTS": "",
    "KILN_SERIAL": str(2**64 - 1),
}


def live_lines(text):
    return [line for line in text.splitlines() if line and not line.startswith("#")]


class Generate(AvailTest):
    def files(self):
        paths = self.folder.rglob("*")
        return sorted(str(path.relative_to(self.folder)) for path in paths if not path.is_dir())

    def test_what_users_set_is_live_and_not_what_a_rule_forced(self):
        text = self.output("-G", "-", env=SET)
        self.assertEqual(
            live_lines(text),
            [
                "KILN_FIRING = raku",
                "KILN_HOLD = 90s",
                "KILN_ELEMENTS =",
                f"KILN_SERIAL = {2**64 - 1}",
                r'KILN_LABEL = " a # \"b\" \$HOME\n"',
                'KILN_NOTES = "x y",z',
            ],
        )
        self.assertIn("\n# KILN_PEAK = 1000\n", text)
        self.assertIn("\n# KILN_RAMP_DOWN = -1\n", text)

    def test_every_form_loads_back(self):
        expected = self.values(env=SET)
        for name in ("a.cfg", "a.json", "a.JSON", "plain"):
            for flags in ([], ["-a", "--advanced"], ["--alphabetical", "-c", "heat"]):
                with self.subTest(name=name, flags=flags):
                    self.avail("-G", name, "--force", *flags, env=SET)
                    text = (self.folder / name).read_text()
                    self.assertEqual(text.startswith("{"), name.lower().endswith(".json"))
                    self.assertEqual(self.avail("--config", name).stderr, "")
                    self.assertEqual(self.values("--config", name), expected)

    def test_the_defaults_can_all_be_uncommented(self):
        text = self.output("-G", "-", "-a", "--advanced").replace("\n# ", "\n")
        self.assertEqual(len(live_lines(text)), len(self.settings()) - len(["probes", "door_code"]))
        self.write("a.cfg", text)
        self.assertEqual(
            self.output("--config", "a.cfg", "--changed", "--list-settings"), "config_file\n"
        )

    def test_the_files_that_were_read_are_not_named_again(self):
        self.write("base.cfg", "peak = 500\n")
        text = self.output("-G", "-", env={"KILN_CONFIG_FILE": "base.cfg"})
        self.assertEqual(live_lines(text), ["KILN_PEAK = 500"])
        self.assertNotIn("base.cfg", text)

    def test_comments_and_order(self):
        self.assertIn(
            "\n## The kind of firing. It picks the curve.\n"
            "## Takes one of bisque, glaze (or glost), raku.\n"
            "## Categories: firing\n"
            "# KILN_FIRING = bisque\n",
            self.output("-G", "-", "-a"),
        )
        lines = self.output("-G", "-", "--alphabetical", "-r", "^[eh]", "PEAK").splitlines()[2:]
        self.assertEqual(lines, ["# KILN_ELEMENTS =", "# KILN_HOLD = 10min", "# KILN_PEAK = 1000"])
        self.assertNotIn("SERIAL", self.output("-G", "-"))

    def test_json_is_flat_unless_it_is_to_be_described(self):
        flags = ["-G", "-", "-F", "json", "-r", "FIRING"]
        self.assertEqual(json.loads(self.output(*flags, "--", "-p", "200")), {"peak": 200})
        entry = {"value": None, "description": self.settings()["firing"]["help"]}
        self.assertEqual(
            json.loads(self.output(*flags, "-d", "-c")),
            {"kiln": {"settings": {"KILN_FIRING": {**entry, "categories": ["firing"]}}}},
        )

    def test_names(self):
        for flags, names in {
            "-G": "kilnrc-config.cfg",
            "-G -O out.json": "out.json",
            "-G a.ini -F json": "a.ini a.json",
            "-G a -F txt json": "a.cfg a.json",
            "-G new/%tag%/a.cfg -t mugs": "new/mugs/a.cfg",
        }.items():
            with self.subTest(flags):
                self.assertEqual(self.output(*flags.split()), "")
                self.assertEqual(self.files(), names.split())
                for name in names.split():
                    (self.folder / name).unlink()

    def test_replaces_only_with_force(self):
        kept = self.write("a.json", "mine")
        done = self.avail("-G", "a.cfg", "-F", "json", status=1)
        self.assertIn("a.json exists; --force replaces it", done.stderr)
        self.assertEqual((self.files(), kept.read_text()), (["a.json"], "mine"))
        self.avail("-G", "a.json", "--force")
        self.assertEqual(kept.read_text(), "{}\n")

    def test_a_file_that_gave_a_secret_is_not_replaced(self):
        texts = {"main.cfg": "config_file = code.json\n", "code.json": '{"door_code": "hush"}'}
        for name, text in texts.items():
            self.write(name, text)
        (self.folder / "link.cfg").symlink_to("main.cfg")
        for flags in ("-G main.cfg", "-G link.cfg", "-G code -F txt json", "-O ./code.json"):
            for env in ({}, {"WORKSHOP_CODE": "other"}):
                with self.subTest(flags=flags, env=env):
                    words = ["--config", "main.cfg", "--force", *flags.split()]
                    said = self.avail(*words, env=env, status=1).stderr
                    self.assertRegex(said, r"can't write \S+: a secret .* would be lost")
                    self.assertEqual({n: (self.folder / n).read_text() for n in texts}, texts)
        self.assertNotIn("code.cfg", self.files())

        plain = self.write("plain.cfg", "peak = 200\n")
        self.avail("--config", "plain.cfg", "--config", "main.cfg", "-G", "plain.cfg", "--force")
        self.assertEqual(live_lines(plain.read_text()), ["KILN_PEAK = 200"])

    def test_keys_are_plain_names_without_json_roots(self):
        self.schema = self.write(
            "s.ini",
            "[schema]\nname = s\n[setting z]\ntype = int\nenv = A_Z\nhelp = Z.\n"
            "[setting b]\ntype = int\nhelp = B.\n[setting s_c]\ntype = int\nhelp = Like S_C.\n",
        )
        env = {"A_Z": "1", "S_B": "2", "S_S_C": "3"}
        self.avail("-G", "a.cfg", "--alphabetical", env=env)
        text = (self.folder / "a.cfg").read_text()
        self.assertEqual(live_lines(text), ["S_S_C = 3", "b = 2", "z = 1"])
        self.assertEqual(self.values("--config", "a.cfg"), self.values(env=env))

    def test_sizes_and_durations_have_the_largest_exact_unit(self):
        sizes = {"0": "0", "1025": "1025B", "524288k": "512MiB", "64000000": "64MB"}
        sizes |= {"4096000": "4000KiB", "2048T": "2048TiB"}
        waits = {"0": "0", "7200": "2h", "5400": "90min", "0.25": "250ms", "1.5": "1500ms"}
        waits |= {"1e-9": "1ns", "1e-12": "1e-12"}
        for variable, forms in (("KILN_VENT_BUFFER", sizes), ("KILN_HOLD", waits)):
            for given, shown in forms.items():
                text = self.output("-G", "-", env={variable: given})
                self.assertEqual(live_lines(text), [f"{variable} = {shown}"])

    def test_a_value_too_long_to_load_back_is_refused(self):
        self.write("big.json", json.dumps({"label": "$" * 600_000}))
        done = self.avail("--config", "big.json", "-G", "a.cfg", status=1)
        self.assertIn("1 MiB", done.stderr)
        self.assertEqual(self.files(), ["big.json"])

    def test_dev_stdout_appends_to_a_redirection(self):
        with open(self.write("log", "before\n"), "a") as log:
            self.avail("-G", "/dev/stdout", "-F", "json", stdout=log)
            self.avail("-O", "/dev/stdout", "--get", "peak", stdout=log)
        self.assertEqual((self.folder / "log").read_text(), "before\n{}\n1000\n")

    def test_output_goes_to_a_file_uncut_even_from_a_terminal(self):
        self.assertEqual(self.on_terminal(40, "-d", "-O", "table.txt"), "")
        self.assertEqual((self.folder / "table.txt").read_text(), self.output("-d"))

    def test_a_full_disk_is_an_error(self):
        for flags in (
            "-S",
            "--json",
            "--get peak",
            "-M",
            "-G -",
            "--help",
            "--version",
            "-- --help",
        ):
            with self.subTest(flags), open("/dev/full", "w") as full:
                done = self.avail(*flags.split(), stdout=full, status=1)
                self.assertIn("No space left on device", done.stderr)

    def test_a_file_that_runs_out_of_room_stays_as_it_was(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        kept = self.write("a.cfg", "peak = 200\n")
        for flags in ("-G a.cfg --force", "-O a.cfg", "-G new.cfg"):
            with self.subTest(flags):
                done = self.avail(*flags.split(), preexec_fn=limit, status=1)
                self.assertIn(f"can't write {flags.split()[1]}: File too large", done.stderr)
                self.assertEqual((self.files(), kept.read_text()), (["a.cfg"], "peak = 200\n"))

    def test_a_closed_pipe_is_a_status_and_no_signal(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        self.assertEqual(self.avail(stdout=writing, status=1).stderr, "")

    def test_a_path_that_cannot_be_written(self):
        self.write("file", "")
        for flags, why in (("-O gone/a", "No such file"), ("-G file/a", "Not a directory")):
            self.assertIn(why, self.avail(*flags.split(), status=1).stderr)
        self.assertIn("Is a directory", self.avail("-O", ".", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
