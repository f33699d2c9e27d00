"""Debian's stock files of four servers load to the values that those servers give them.

Each test is skipped unless its server's package is installed: samba-common-bin, php-fpm, pgbouncer
or mosquitto. A server that has to run listens only on a socket in the test's folder.
"""

import contextlib
import os
import re
import shutil
import socket
import struct
import subprocess
import time
import unittest
from pathlib import Path

from avail import AvailTest

SEARCH = os.environ["PATH"] + ":/usr/sbin"
PHP_FPM = next(iter(Path("/usr/sbin").glob("php-fpm[0-9]*")), None)


def installed(program):
    return unittest.skipUnless(shutil.which(program, path=SEARCH), f"{program} is not installed")


def declared(kind, names):
    return "".join(f"[setting {name}]\ntype = {kind}\nhelp = H.\n" for name in names.split())


def comparable(value):
    words = {"yes": "true", "no": "false"}
    return words.get(str(value).lower(), str(value).lower())


class StockFiles(AvailTest):
    def load(self, schema, config):
        """The values that the file gives, which must draw no message."""
        self.schema = self.write("schema.ini", "[schema]\nname = app\n" + schema)
        self.assertEqual(self.avail("--config", config, "--check").stderr, "")
        settings = self.settings("--config", config).items()
        return {name: s["value"] for name, s in settings if s["source"]["layer"] == "file"}

    @contextlib.contextmanager
    def serving(self, path, program, *words):
        """Runs a server, which may give up root, and connects to its socket."""
        self.folder.chmod(0o777)
        command = [shutil.which(program, path=SEARCH), *words]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL) as server:
            try:
                with socket.socket(socket.AF_UNIX) as client:
                    while client.connect_ex(str(path)):
                        self.assertIsNone(server.poll())
                        time.sleep(0.02)
                    yield client
            finally:
                server.terminate()

    @installed("testparm")
    def test_samba(self):
        config = "/usr/share/samba/smb.conf"
        if not Path(config).exists():
            config = "/etc/samba/smb.conf"
        values = self.load(
            "main_sections = global\ninclude_keys = include?\n"
            "syntax = spaced_keys, joined_words, no_variables, no_inline_comments, backslash_lines\n"
            + declared("string", "workgroup log_file logging panic_action server_role map_to_guest")
            + declared("string", "passwd_program passwd_chat")
            + declared("uint", "max_log_size")
            + declared("bool", "obey_pam_restrictions unix_password_sync pam_password_change")
            + declared("bool", "usershare_allow_guests")
            + "[group share]\nbare_sections = true\nhelp = H.\n"
            + declared("string", "share.comment share.path share.valid_users")
            + declared("bool", "share.browseable share.read_only share.printable share.guest_ok")
            + declared("octal", "share.create_mask share.directory_mask"),
            config,
        )
        self.assertGreater(len(values), 25)
        for name, value in values.items():
            *share, key = name.split(".")[-2:]
            words = [f"--section-name={share[0]}"] if share else []
            words.append("--parameter-name=" + key.replace("_", " "))
            theirs = self.run_command("testparm", "-s", *words, config).stdout.strip()
            self.assertEqual(comparable(value), comparable(theirs), name)

        stock = Path(config).read_text()
        copy = self.write("smb.conf", stock)
        words = ["--set", "max_log_size=7", "--set", "share.new.comment=a # $b; c"]
        self.avail("--edit", copy, *words)
        added = "[new]\n   comment = a # $b; c\n"
        self.assertEqual(copy.read_text(), stock.replace("size = 1000", "size = 7") + added)
        theirs = self.run_command("testparm", "-s", copy).stdout
        self.assertIn("comment = a # $b; c\n", theirs)

    @unittest.skipUnless(PHP_FPM, "php-fpm is not installed")
    def test_php_fpm(self):
        config = f"/etc/php/{PHP_FPM.name.removeprefix('php-fpm')}/fpm/php-fpm.conf"
        values = self.load(
            "main_sections = global\ninclude_keys = include\n"
            + declared("path", "pid error_log")
            + "[group pool]\nbare_sections = true\nhelp = H.\n"
            + declared("string", "pool.user pool.group pool.listen pool.pm")
            + declared("string", "pool.listen_owner pool.listen_group")
            + declared("uint", "pool.pm_max_children pool.pm_start_servers")
            + declared("uint", "pool.pm_min_spare_servers pool.pm_max_spare_servers"),
            config,
        )
        self.assertGreater(len(values), 10)
        dump = self.run_command(PHP_FPM, "-n", "-tt", "-O", "-y", config, status=None).stderr
        theirs = re.findall(r"NOTICE: \t(\S+) = (.*)", dump)
        if not theirs:
            self.skipTest("php-fpm shows its values only to root")
        theirs = {key.replace(".", "_"): text for key, text in theirs}
        for name, value in values.items():
            self.assertEqual(str(value), theirs[name.removeprefix("pool.www.")], name)

    @installed("pgbouncer")
    def test_pgbouncer(self):
        stock = Path("/etc/pgbouncer/pgbouncer.ini")
        if not os.access(stock, os.R_OK):
            self.skipTest(f"{stock} is not readable")
        # The paths are moved into the test's folder, and the address gives way to a socket there.
        text = re.sub(
            r"(?m)^(\w+ = )/(var|etc)/\w+(/postgresql)?", rf"\1{self.folder}", stock.read_text()
        )
        text = re.sub(r"(?m)^(listen_addr =).*", r"\1", text).replace("= md5", "= trust")
        self.write("userlist.txt", '"me" ""\n')
        self.write("more.ini", "admin_users = me\nserver_reset_query = a ; b # $1\n")
        config = self.write("pgbouncer.ini", text + "%include more.ini\n")
        values = self.load(
            "include_keys = %include\nmain_sections = pgbouncer\n"
            "syntax = no_variables, no_inline_comments\n"
            + declared("map", "databases users")
            + declared("path", "logfile pidfile unix_socket_dir auth_file")
            + declared("string", "listen_addr auth_type admin_users server_reset_query")
            + declared("uint", "listen_port"),
            config,
        )
        self.assertEqual(len(values), 9)
        path = self.folder / f".s.PGSQL.{values['listen_port']}"
        user = ["-u", "nobody"] if os.getuid() == 0 else []
        with self.serving(path, "pgbouncer", *user, config) as client:
            start = b"\0\3\0\0user\0me\0database\0pgbouncer\0\0"
            query = b"SHOW CONFIG\0"
            replies = client.makefile("rb")
            rows = {}
            for kind, body in ((b"", start), (b"Q", query)):
                client.sendall(kind + struct.pack("!I", len(body) + 4) + body)
                while kind != b"Z":
                    kind, size = struct.unpack("!cI", replies.read(5))
                    body = replies.read(size - 4)
                    if kind == b"D":
                        end = 6 + struct.unpack_from("!i", body, 2)[0]
                        length = max(struct.unpack_from("!i", body, end)[0], 0)
                        rows[body[6:end].decode()] = body[end + 4 : end + 4 + length].decode()
            replies.close()
        for name, value in values.items():
            self.assertEqual(str(value), rows[name], name)

    @installed("mosquitto")
    def test_mosquitto(self):
        """Mosquitto can't show its values, so the files that it makes must lie where ours say."""
        text = Path("/etc/mosquitto/mosquitto.conf").read_text()
        text = re.sub(r"(?m)^(\w.* )/\w+(/\w+)?/mosquitto/", rf"\1{self.folder}/", text)
        config = self.write("mosquitto.conf", text)
        self.write("conf.d/README", "Files that end in .conf are read.\n")
        self.write("conf.d/socket.conf", f"listener 0 {self.folder}/socket\nmax_connections 5\n")
        values = self.load(
            "include_keys = include_dir\nsyntax = no_variables, no_inline_comments\n"
            + declared("path", "pid_file persistence_location")
            + declared("bool", "persistence")
            + declared("list", "log_dest")
            + "[group server]\nopened_by = listener\nhelp = H.\n"
            + declared("int", "server.max_connections"),
            config,
        )
        self.assertEqual(values[f"server.0 {self.folder}/socket.max_connections"], 5)
        with self.serving(self.folder / "socket", "mosquitto", "-c", config):
            self.assertTrue(Path(values["pid_file"]).exists())
            kind, log = values["log_dest"]
            while "running" not in Path(log).read_text():
                time.sleep(0.02)
        self.assertEqual(kind, "file")
        database = Path(values["persistence_location"], "mosquitto.db")
        self.assertEqual(database.exists(), values["persistence"])


if __name__ == "__main__":
    unittest.main()
