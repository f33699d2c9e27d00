"""The JSON Schema and the loader, held together on random schemas and files.

The JSON Schema must accept every file that loads. It must also refuse every file that does not,
unless the file has one of the things that the manual says a JSON Schema can't judge.
"""

import json
import os
import random
import unittest

import jsonschema
from avail import AvailTest
from commands import SANITIZED

# Each file starts a process, which is slow under sanitizers. Eight seeds reach every policy.
SEEDS = range(int(os.environ.get("JSON_SCHEMA_SEEDS", "8" if SANITIZED else "24")))
FILES_PER_SCHEMA = 120

# Each type: the keys that declare it, values that are judged exactly, and values that may be
# accepted though the loader refuses them.
TYPES = [
    ("bool", ["", 2, 1.0, -1, 0.5, "On", "y", "10", "maybe", "-1", "\tno\n"], []),
    (
        "int",
        [2**63 - 1, 2**63, -(2**63), -(2**63) - 1, "0X1f", "-1e3", "7.0", "7.5"],
        ["1e-1"],
    ),
    ("int\nmin = -5\nmax = 100", [-6, -5, 100, 101, 100.0, 1e2, "+7", "1,5", "1 2"], ["101"]),
    ("uint", [2**64 - 1, 2**64, "-0", "-1", "0x", "+0x10", "5."], ["12.000", str(2**64)]),
    ("double\nmin = -0.1\nmax = 0.3", [0.3, 0.30000001, -0.1, -0.2, ".25", "nan", "0x0"], ["1"]),
    ("size\nmax = 1k", [1024, 1025, "1 KiB", "0.5k", "1kB", "1 kk", "-1k", "0x10"], ["2k", "0.5"]),
    ("size\nunit = MiB\nmax = 100", [100, 101, 5000, 0.5, 99.75, "3 MB", "7"], ["101", 0.1]),
    (
        "size\nunit = k\nmin = 1500B\ndefault = 2",
        [1, 2, 1.46484375, 2**55, 2**53],
        ["1", 2**54],
    ),
    ("duration", [-0.001, 1e9, "5 min", "5ms", "5MS", "1M", "1e3us", "2 d"], ["-1s"]),
    ("duration\nunit = ms\nmax = 0.3s", [300, 300.001, 0.3, "0.2s"], ["1s"]),
    ("duration\nunit = h\nmin = -1s\nmax = 100s", [0.0277, 0.0278, -0.00027, -0.00028], []),
    ("octal\nmin = 0o10\nmax = 777\ndefault = 644", [7, 10, 777, 1000, "0o17", "8", "0x1"], [18]),
    ("string", [1.5, "\n", "x" * 40, "[a"], []),
    ("path", ["/a b", "~/x", 2], []),
    ("choice\nchoices = fast|quick, a.b, C++", ["QUICK", " fast\t", "axb", "c++", "C+", "f"], []),
    ("choice\nchoices = 1, 2.5|True, 07", [2, 2.5, 7, "07", "true", "2.5"], [1.0]),
    ("list", [["a", 1.5, True], [None], [[]], [{}], "a, 'b c'"], ['"a']),
    (
        "list\nchoices = red|r, 1, dark-blue",
        [["RED", "r"], ["red", 1], [2], [" red"], [""], [None], "red;R dark-blue", "red-r"]
        + ["'red', \"1\"", '""', "red,,", "redr", "red!"],
        ["'red"],
    ),
    ("list\nchoices = a, b\nseparators = :", ["a:b", "a : b", "a,b", ["a:b"]], ["a b"]),
    ("list\nchoices = red, green\nunknown_items = warn", [["other"], "red other", 4], ["gren"]),
    (
        "ranges",
        [[1, "3-4"], [-1], [1.5], [True], ["all"], "ALL", "0-9:2;12", "1-2-3", "1:2", 2**64],
        ["4-3", "[1", ["all", 1]],
    ),
    ("int\nreadonly = true", [], []),
    ("string\nreadonly = true", [], []),
    ("int\nsecret = true\nmax = 1", [2], []),
]
COMMON_VALUES = [None, True, False, 0, 1, -1, "", " ", "word", []]
WORDS = ["log", "cache", "size", "level", "net", "port", "disk"]
STRANGE = ["zebra", "quagga_okapi"]


class Case:
    """A random schema, and random files for it."""

    types = TYPES

    def __init__(self, seed):
        self.random = random.Random(seed)
        choice = self.random.choice
        self.name = choice(["app", "app", "my_app"])
        prefix = choice([self.name + "_", self.name + "_", "tool_", "tool", ""])
        self.prefixes = [prefix, *choice([[], ["old_"], ["old_", "very_old_"]])]
        self.policy = ["error", "warn_if_prefixed", "error", "warn"][seed % 4]
        self.is_lenient = seed % 12 == 6
        self.ignored = self.random.sample(
            ["misc", "log_own", "cache_*", "x_*", "tmp*", prefix + "own_key"], 2
        )
        self.keys = {}  # the values to try for each name
        self.categories = {}
        self.text = self.header() + "".join(self.setting() for _ in range(12))
        self.text += "[retired]\ngone = Why.\nlog_gone = Why.\n"
        if self.is_lenient:
            self.text += "[setting strict_config]\ntype = bool\nhelp = H.\n"

    def header(self):
        return (
            f'[schema]\nname = {self.name}\nenv_prefix = "{self.prefixes[0].upper()}"\n'
            f"old_env_prefixes = {' '.join(self.prefixes[1:]).upper()}\njson_roots = run\n"
            f"extra_env_prefixes = EXTRA_\nunknown_keys = {self.policy}\n"
            f"ignored = {' '.join(self.ignored)}\n"
        )

    def new_name(self, values, category):
        while True:
            name = "_".join(self.random.choices(WORDS, k=self.random.randint(1, 3)))
            if name not in self.keys:
                self.keys[name], self.categories[name] = values, category
                return name

    def setting(self):
        declaration, *values = self.random.choice(self.types)
        category = self.random.choice(["log", "cache", "net-disk", "Other"])
        text = f"[setting {self.new_name(values, category)}]\ntype = {declaration}\nhelp = H.\n"
        if self.random.random() < 0.3:
            text += f"aliases = {self.new_name(values, category)}\n"
        if self.random.random() < 0.2:
            text += f"env = {self.new_name(values, category).upper()}\n"
        return f"{text}categories = {category}\n"

    def respelt(self, key):
        key = self.random.choice([key, key, key.upper(), key.title()])
        return key.replace("_", self.random.choice("__-."))

    def nested(self, words, value):
        """The words as one key, or split among nested objects at random."""
        count = self.random.choice([len(words), self.random.randint(1, len(words))])
        inner = self.nested(words[count:], value) if words[count:] else value
        return {self.respelt("_".join(words[:count])): inner}

    def pick_value(self, exact, loose):
        """Returns a value, and whether the JSON Schema must judge it exactly."""
        choice = self.random.choice
        is_exact = not loose or self.random.random() < 0.9
        value = choice(choice([COMMON_VALUES, exact or [1], exact or [1]]) if is_exact else loose)
        return value, is_exact and not is_among(value, loose)

    def ordinary_file(self):
        """Returns a file, and whether the JSON Schema must judge it exactly."""
        choice = self.random.choice
        name = choice(
            [*self.keys] * 2
            + ["gone", "log_gone", "misc", "x_y", "tmp2", "log_own", "extra_x", *STRANGE]
        )
        value, is_exact = self.pick_value(*self.keys.get(name, ([], [])))
        prefix = choice(["", *self.prefixes])
        key = self.respelt(prefix + name)
        shape = choice(["flat", "flat", "nested", "nested", "category", "name", "record"])
        if shape == "record":
            entry = choice([value, {"value": value}, {"before_fallback": value, "value": []}])
            settings = {"settings": {key: entry}}
            return {"run": choice([settings, {"metadata": settings}])}, is_exact
        # Near misses, and the start of a prefix of several words, are not judged.
        is_exact &= shape == "flat" or not ("_" in self.name or prefix == "very_old_")
        if shape == "category":
            section = choice([self.categories.get(name, "log"), "cache", "zebra"])
            # An empty object is not judged in a section where its key means nothing.
            is_exact &= value != {} or section == self.categories.get(name)
            return {
                section: {key: value}
            }, is_exact and self.policy == "error" and not self.is_lenient
        if shape == "nested":
            return self.nested((prefix + name).split("_"), value), is_exact
        return ({self.name: {key: value}} if shape == "name" else {key: value}), is_exact

    def wild_words(self):
        pool = [*WORDS, *self.keys, self.name, *(prefix.rstrip("_") for prefix in self.prefixes)]
        pool += ["gone", "misc", "x", "tmp", "own", "key", "extra", "other", "run", "settings", ""]
        return pool + ["config_file", "$schema", "my", "very", *STRANGE]

    def wild_file(self, depth=0):
        """Any words in any nesting, which the JSON Schema need only accept if they load."""
        choice = self.random.choice
        pool = self.wild_words()
        contents = {}
        for _ in range(choice([1, 1, 1, 2])):
            key = "_".join(self.random.choices(pool, k=choice([1, 1, 1, 2])))
            nests = depth < 3 and self.random.random() < 0.5
            contents[key] = self.wild_file(depth + 1) if nests else choice([None, None, {}, "w", 1])
        return contents


def containers_of(declaration, exact, loose):
    """A list and a map of one of TYPES, each in the form of TYPES."""
    declaration = "\n".join(line for line in declaration.split("\n") if "default" not in line)
    exact = [*exact, *(value for value in COMMON_VALUES if not is_among(value, loose))]
    yield (
        f"list\nitems = {declaration}",
        [[value] for value in exact] + [[{}], "word word", {"k": 1}],
        [*exact, *loose, *([value] for value in loose), *(f"{value}, {value}" for value in exact)],
    )
    yield (
        f"map\nitems = {declaration}",
        [{"Any.key": value} for value in exact] + [{}, {"k": {}}, "k", ",", [1]],
        [*({"k": value} for value in loose), *(f"k={value}" for value in exact), {"": 1}],
    )


def is_among(value, others):
    return any(type(value) is type(other) and value == other for other in others)


CONTAINERS = [
    container
    for entry in TYPES
    if not entry[0].startswith(("list", "ranges"))
    for container in containers_of(*entry)
]


class GroupCase(Case):
    """A random schema that also has maps, typed lists and groups, whose names are those of sections."""

    types = TYPES + CONTAINERS

    def __init__(self, seed):
        super().__init__(seed)
        names = [name for name in ["pool", "my_pool", *WORDS] if name not in self.keys]
        self.members = {name: {} for name in self.random.sample(names, 2)}
        for group, members in self.members.items():
            self.text += f"[group {group}]\nhelp = H.\n"
            # A member and a plain setting can't share their name in C.
            free = [n for n in [*WORDS, "max_size", "log_level"] if f"{group}_{n}" not in self.keys]
            for name in self.random.sample(list(dict.fromkeys(free)), 5):
                declaration, *members[name] = self.random.choice(self.types)
                members[f"former_{name}"] = members[name]
                self.text += f"[setting {group}.{name}]\ntype = {declaration}\nhelp = H.\n"
                self.text += f"aliases = former_{name}\n"

    def ordinary_file(self):
        choice = self.random.choice
        if self.random.random() < 0.3:
            return super().ordinary_file()
        group = choice(list(self.members))
        name = choice([*self.members[group]] * 3 + ["gone", "misc", "x_y", "tmp2", *STRANGE])
        value, is_exact = self.pick_value(*self.members[group].get(name, ([], [])))
        instance = choice(["www", "My site", "a.b", "config_file"])
        contents = {self.respelt(group): {instance: {self.respelt(name): value}}}
        shape = choice(["nested", "nested", "nested", "name", "path", "entry", "record"])
        path = f"{group}.{instance}.{name}"
        if shape == "path":
            is_contested = any(group in key for key in self.keys)
            is_exact &= name in self.members[group] and not isinstance(value, dict)
            return {path: value}, is_exact and not is_contested
        if shape == "entry":
            entry = choice(list(value.values()) or [1]) if isinstance(value, dict) else value
            inner = {group: {instance: {f"{name}[k]": entry}}}
            keys = [f"{path}[k]", f"{group}[k]", f"{choice(list(self.keys))}[k]"]
            return choice([inner, *({key: entry} for key in keys)]), False
        if shape == "record":
            return {"run": {"settings": {path: {"value": value}}}}, False
        if shape == "name":
            return {self.name: contents}, is_exact and "_" not in self.name + group
        return contents, is_exact

    def wild_words(self):
        paths = [f"{group}.{word}.{word}" for group in self.members for word in WORDS[:2]]
        return [*super().wild_words(), *list(self.members) * 6, *paths]


class JsonSchema(AvailTest):
    def validator(self):
        schema = json.loads(self.output("--json-schema"), object_pairs_hook=self.without_repeats)
        jsonschema.Draft7Validator.check_schema(schema)
        return jsonschema.Draft7Validator(schema)

    def without_repeats(self, pairs):
        self.assertEqual(len(dict(pairs)), len(pairs))
        return dict(pairs)

    def load(self, contents):
        self.write("a.json", json.dumps(contents))
        done = self.avail("--check", "--config", "a.json", status=None)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return done

    def test_the_json_schema_accepts_what_loads_and_little_else(self):
        self.compare(Case)

    def test_so_it_does_with_groups_maps_and_typed_lists(self):
        self.compare(GroupCase)

    def compare(self, make_case):
        outcomes = {(True, True): 0, (False, False): 0, (False, True): 0}
        for seed in SEEDS:
            case = make_case(seed)
            self.schema = self.write("schema.ini", case.text)
            validator = self.validator()
            for i in range(FILES_PER_SCHEMA):
                contents, is_exact = case.ordinary_file() if i % 3 else (case.wild_file(), False)
                done = self.load(contents)
                loads, is_valid = done.returncode == 0, validator.is_valid(contents)
                is_near_miss = case.policy != "error" and "unknown setting" in done.stderr
                with self.subTest(seed=seed, contents=contents, said=done.stderr):
                    if loads or (is_exact and not is_near_miss):
                        self.assertEqual(is_valid, loads)
                    outcomes[loads, is_valid] += 1
        total = len(SEEDS) * FILES_PER_SCHEMA
        self.assertGreater(min(outcomes[True, True], outcomes[False, False]), total / 5, outcomes)

    def test_a_translating_function_may_take_any_unknown_key(self):
        self.schema = self.write(
            "schema.ini",
            "[schema]\nname = a\ntranslate_json = f\n[setting log_level]\ntype = int\nhelp = H.\n",
        )
        validator = self.validator()
        self.assertTrue(validator.is_valid({"own": {"layout": [1]}, "log": {"depth": 2}}))
        self.assertFalse(validator.is_valid({"log": {"level": "high"}}))


if __name__ == "__main__":
    unittest.main()
