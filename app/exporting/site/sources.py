"""The source of one function, apart from its file."""

import ast
import dis
import linecache
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from quintain.envs.files.errors import InputError


class _Bare(ast.NodeTransformer):
    """Annotations and imports name what will not be there."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.copy_location(ast.Assign([node.target], node.value), node) if node.value else ast.Pass()


def bare_module(source: str) -> str:
    tree = ast.parse(source)
    tree.body = [each for each in tree.body if not isinstance(each, ast.ImportFrom)]
    return ast.unparse(_Bare().visit(tree))


def definition_of(function: FunctionType, defaults: list[str], named_defaults: dict[str, str]) -> str:
    """Statements that define it, with those expressions for its defaults, and return it."""
    node = _Bare().visit(_node_of(function.__code__))
    node.args.defaults = [ast.Name(each) for each in defaults]
    node.args.kw_defaults = [
        ast.Name(named_defaults[each.arg]) if each.arg in named_defaults else None for each in node.args.kwonlyargs
    ]
    if isinstance(node, ast.Lambda):
        return f"return {ast.unparse(node)}"
    node.decorator_list = []
    return f"{ast.unparse(node)}\nreturn {node.name}"


def _node_of(code: CodeType) -> ast.FunctionDef | ast.Lambda:
    """Of several lambdas on one line, it is the innermost that holds all of the code."""
    spans = [((line, left), (last, right)) for line, last, left, right in code.co_positions() if left or right]
    found: list[ast.FunctionDef | ast.Lambda] = []
    for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            found += [node] * (first_line == code.co_firstlineno)
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>" and node.lineno == code.co_firstlineno:
            found += [node] * all(span == _span_of(node) or _is_within(span, _span_of(node.body)) for span in spans)
    if not found:
        raise InputError(f"a site needs the source of {code.co_name}, which is not in {code.co_filename}")
    return found[-1]


def _span_of(node: ast.expr) -> Any:
    return (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)


def _is_within(inner: Any, outer: Any) -> bool:
    return bool(outer[0] <= inner[0] and inner[1] <= outer[1])


def outer_values(function: FunctionType) -> dict[str, Any]:
    """What it reads from its module, and from the functions around it."""
    names = names_in(function.__code__, "LOAD_GLOBAL")
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    found = {name: function.__globals__[name] for name in names if name in function.__globals__}
    return found | {name: cell.cell_contents for name, cell in cells}


def names_in(code: CodeType, *operations: str) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname in operations)
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        yield from names_in(inner, *operations)
