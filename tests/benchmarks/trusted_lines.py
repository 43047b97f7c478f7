"""Counts the lines of code that a sceptic must read: python -m tests.benchmarks.trusted_lines

Blank lines, comments, docstrings and imports are not counted. The words of the theorems are.
"""

import ast
from pathlib import Path

import beggar_proofs

FOLDERS = ("statements", "trusted")


def lines_of_code(file):
    source = file.read_text(encoding="utf-8")
    skipped = {
        line
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        for line in range(node.lineno, node.end_lineno + 1)
    }
    lines = (line.strip() for number, line in enumerate(source.splitlines(), 1) if number not in skipped)
    return sum(1 for line in lines if line and not line.startswith("#"))


def lines_in(folder):
    return sum(map(lines_of_code, (Path(beggar_proofs.__file__).parent / folder).rglob("*.py")))


if __name__ == "__main__":
    for folder in FOLDERS:
        print(f"{lines_in(folder):5,}  {folder}")
