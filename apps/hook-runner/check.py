"""Prints, as JSON, what would stop a plugin's scripts from starting. It runs none of them.

Usage: check.py <settings as JSON>
"""

import ast
import json
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path
from typing import TypedDict


class Fault(TypedDict):
    file: str
    line: int
    problem: str
    fix: str


def imports_of(module: ast.Module) -> Iterator[tuple[str, int]]:
    """Only those that always run. One inside a `try` or a function may be optional."""
    for statement in module.body:
        if isinstance(statement, ast.Import):
            for alias in statement.names:
                yield alias.name.partition(".")[0], statement.lineno
        elif isinstance(statement, ast.ImportFrom) and statement.module and statement.level == 0:
            yield statement.module.partition(".")[0], statement.lineno


class Check:
    def __init__(self, root: Path, path: list[str], *, minds_imports: bool) -> None:
        self.root = root
        self.path = path
        self.minds_imports = minds_imports
        self.faults: list[Fault] = []
        self.seen: set[Path] = set()

    def visit(self, script: Path, beside: Path) -> None:
        if script in self.seen:
            return
        self.seen.add(script)
        source = script.read_bytes()
        try:
            compile(source, script, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            version = "{}.{}".format(*sys.version_info)
            problem = f"Python {version} cannot read it: {getattr(error, 'msg', error)}."
            self.note(
                script,
                getattr(error, "lineno", None) or 1,
                problem,
                "Correct the syntax.",
            )
            return

        # A script that edits sys.path may find more than can be seen from here.
        minds_imports = self.minds_imports and b"sys.path" not in source
        for name, line in imports_of(ast.parse(source)):
            if not self.follow(name, beside) and minds_imports:
                fix = f"Use the standard library, put {name} in scripts/, or install it for {sys.executable}."
                self.note(script, line, f"It imports {name}, which is not there.", fix)

    def follow(self, name: str, beside: Path) -> bool:
        found = PathFinder.find_spec(name, [str(beside), *self.path, *sys.path])
        origin = Path(found.origin) if found and found.origin else None
        if origin and origin.suffix == ".py" and origin.is_relative_to(self.root):
            self.visit(origin, beside)
        return found is not None or name in sys.stdlib_module_names

    def note(self, script: Path, line: int, problem: str, fix: str) -> None:
        self.faults.append(
            Fault(
                file=str(script.relative_to(self.root)),
                line=line,
                problem=problem,
                fix=fix,
            )
        )


def main() -> None:
    settings = json.loads(sys.argv[1])
    root = Path(settings["root"])
    check = Check(root, settings["path"], minds_imports=settings["mindsImports"])
    for script in (root / entry for entry in settings["entries"]):
        if script.is_file():
            check.visit(script, script.parent)
    json.dump(check.faults, sys.stdout)


if __name__ == "__main__":
    main()
