#!/usr/bin/env python3
"""Fails if files or folders import one another in a circle, or a part imports one that stands above it.

Seen from outside, a folder counts as one, so a circle need not return to the file that it left.
A name counts for the file that defines it, whichever `mod.rs` passes it on. Tests are exempt.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from os.path import commonpath
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
# The rows of docs/architecture.md. A part may import those of earlier rows.
ROWS = [
    ["model"],
    ["config"],
    ["scoring", "flock", "crowd", "visit", "onset", "music", "patchbay"],
    ["world"],
    ["upkeep"],
    ["devices", "stage", "report"],
    ["engine", "alerts"],
    ["web"],
    ["show", "browser"],
    ["setup"],
    ["window"],
    ["cli", "bench"],
]
ROW_OF = {part: number for number, row in enumerate(ROWS) for part in row}

Name = tuple[str, ...]
USE = re.compile(r"^\s*(pub(?:\(\w+\))? )?use ([^;]+);", re.MULTILINE)
PATH_IN_CODE = re.compile(r"\b[a-z_]\w*(?:::\w+)+")


def module_of(file: Path) -> Name:
    parts = file.relative_to(SOURCE).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code_of(file: Path) -> str:
    """The file without comments, tests and `pub(in path)`, none of which imports anything."""
    code = re.sub(r"//.*|pub\(in [\w:]+\)", "", file.read_text())
    return re.split(r"#\[cfg\(.*test.*\)\]\nmod tests \{", code)[0]


def names_in(tree: str) -> Iterator[Name]:
    """`a::{b, c::d}` gives (a, b) and (a, c, d)."""
    stems: list[str] = [""]
    for text, mark in re.findall(r"([^{},]*)([{},]|$)", tree):
        path = stems[-1] + text.split(" as ")[0].strip()
        if mark == "{":
            stems.append(path)
        elif text.strip():
            yield tuple(path.removesuffix("::self").split("::"))
        if mark == "}":
            stems.pop()


FILES = {
    module_of(file): file
    for file in sorted(SOURCE.rglob("*.rs"))
    if "tests" not in module_of(file) and file.name != "main.rs"
}
CODE = {module: code_of(file) for module, file in FILES.items()}


def home_of(name: Name, seen_from: Name) -> Name | None:
    """The module that defines `name`, or None if it is another crate's."""
    module = seen_from
    for word in name:
        if word == "crate":
            module = ()
        elif word == "super":
            module = module[:-1]
        elif (*module, word) in FILES:
            module = (*module, word)
        elif word != "self":
            if word == name[0]:
                return None
            break
    else:
        return module
    for _, tree in USE.findall(CODE[module]):
        for passed in names_in(tree):
            home = home_of(passed, module) if passed[-1] == word else None
            if home is not None:
                return home
    return module


def imports_of(module: Name) -> set[Name]:
    names = [name for passes_on, tree in USE.findall(CODE[module]) if not passes_on for name in names_in(tree)]
    code = USE.sub("", CODE[module])
    names += [tuple(path.split("::")) for path in PATH_IN_CODE.findall(code)]
    # What a `mod.rs` passes on and also uses.
    passed = (name for passes_on, tree in USE.findall(CODE[module]) if passes_on for name in names_in(tree))
    names += [name for name in passed if re.search(rf"\b{re.escape(name[-1])}\b", code) and name[-1] != "*"]
    homes = (home_of(name, module) for name in names)
    return {home for home in homes if home is not None and home != module}


def sides_of(module: Name, home: Name) -> tuple[Path, Path]:
    """The two files or folders that an import joins, in the deepest folder that holds both of its ends."""
    ends = FILES[module], FILES[home]
    folder = Path(commonpath(ends))
    one, other = (folder / end.relative_to(folder).parts[0] for end in ends)
    return one, other


def circles_in(graph: dict[Name, set[Name]]) -> Iterator[str]:
    """Describes each circle by one import for each of its links."""
    links: dict[Path, dict[Path, str]] = {}
    for module, homes in graph.items():
        for home in sorted(homes):
            one, other = sides_of(module, home)
            example = f"{FILES[module].relative_to(SOURCE)} imports {FILES[home].relative_to(SOURCE)}"
            links.setdefault(one, {}).setdefault(other, example)
    while True:
        try:
            TopologicalSorter(links).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
            yield "a circle: " + "; ".join(links[one][other] for one, other in pairwise(circle))
            del links[circle[0]][circle[1]]


def main() -> int:
    graph = {module: imports_of(module) for module in FILES if module}
    complaints = [
        f"{FILES[module]} imports {FILES[home]}, which is not in an earlier row"
        for module, homes in graph.items()
        for home in sorted(homes)
        if home and home[0] != module[0] and ROW_OF[home[0]] >= ROW_OF[module[0]]
    ]
    complaints += circles_in(graph)
    print(*complaints, sep="\n", end="\n" if complaints else "", file=sys.stderr)
    return len(complaints) > 0


if __name__ == "__main__":
    sys.exit(main())
