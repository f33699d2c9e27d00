#!/usr/bin/env python3
"""Prints docs/reference.md, which it makes from the comments in <libsettings/settings.h>.

It fails for a function that lacks a comment, a rule for threads, or the owner of a pointer that it
hands out.
"""

import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

HEADER = Path(__file__).resolve().parents[1] / "libsettings/include/libsettings/settings.h"
COMMENT = re.compile(r"/\*(.*?)\*/\n?", re.S)
INTRODUCTION = """# Reference

This page has an entry for each call and type of `<libsettings/settings.h>`.
[The C API](api.md) has the generated functions, and the rules that span several calls.
`tools/reference.py` makes the page from the header, so change the header and not the page.
"""


@dataclass
class Comment:
    paragraphs: list[str]
    ownership: str
    threads: str


def parse_comment(text: str) -> Comment:
    plain = "\n".join(re.sub(r"^ ?\*? ?", "", line) for line in text.strip().splitlines())
    parts = [" ".join(part.split()) for part in re.split(r"\n\n|\n(?=Ownership:|Threads:)", plain)]

    def labelled(label: str) -> str:
        return "".join(part.removeprefix(label) for part in parts if part.startswith(label))

    prose = [part for part in parts if part and not re.match("Ownership:|Threads:", part)]
    return Comment(prose, labelled("Ownership: "), labelled("Threads: "))


def markdown(prose: str, lead: str = "") -> str:
    """Names that stand outside code and quotes become code."""
    names = r'(`[^`]*`)|"[^"]*"|\b(?:settings|SETTINGS)_\w+|--\w+|\bargv\[0\]'
    text = re.sub(names, lambda m: m[0] if m[1] or m[0][0] == '"' else f"`{m[0]}`", prose)
    text = text[:1].upper() + text[1:] if lead else text
    indent = "  " if lead else ""
    return textwrap.fill(lead + text, 120, subsequent_indent=indent, break_on_hyphens=False)


def function_entry(code: str, comment: Comment, section_threads: str) -> list[str]:
    declaration = re.sub(r"SETTINGS_API | SETTINGS_PRINTF\(.*\)", "", " ".join(code.split()))
    result, name, parameters = re.findall(r"(.*?)(\w+)\((.*)\)", declaration)[0]
    threads = comment.threads or section_threads
    hands_out = "*" in result or "**" in parameters.replace("char **argv", "")
    if not comment.paragraphs or not threads or (hands_out and not comment.ownership):
        sys.exit(f"{HEADER}: {name} needs a comment with its text, ownership and threads")
    facts = [markdown(comment.ownership, "- **Ownership:** ")] if comment.ownership else []
    signature = declaration
    if len(signature) > 100:
        signature = f"{result}{name}(\n    " + parameters.replace(", ", ",\n    ") + ");"
    return [
        f"### `{name}`",
        f"```c\n{signature}\n```",
        *map(markdown, comment.paragraphs),
        "\n".join([*facts, markdown(threads, "- **Threads:** ")]),
    ]


def type_entry(code: str, comment: Comment) -> list[str]:
    outside = re.sub(r"\{.*?\n\}|\(.*\)", "", COMMENT.sub("", code), flags=re.S)
    names = re.findall(r"(\w+) *;", outside)
    title = ", ".join(f"`{name}`" for name in names if name.startswith("settings_"))
    title = title or f"`{code.partition('{')[0].strip()}`"
    return [f"### {title}", f"```c\n{code}\n```", *map(markdown, comment.paragraphs)]


def main() -> None:
    text = HEADER.read_text()
    opening = parse_comment(COMMENT.findall(text)[0])
    page = [INTRODUCTION.strip(), *map(markdown, opening.paragraphs[1:])]
    threads = ""
    for block in text[text.index("/* ---- ") : text.rindex("#ifdef")].strip().split("\n\n"):
        found = COMMENT.match(block)
        code = block[found.end() :] if found else block
        words = found[1] if found else ""
        if title := re.match(r" ---- (.*) ----", words):
            comment = parse_comment(words[title.end() :])
            threads = comment.threads
            page += [f"## {title[1]}", *map(markdown, comment.paragraphs)]
        elif code.startswith("SETTINGS_API"):
            page += function_entry(code, parse_comment(words), threads)
        else:
            page += type_entry(code, parse_comment(words))
    print("\n\n".join(page))


if __name__ == "__main__":
    main()
