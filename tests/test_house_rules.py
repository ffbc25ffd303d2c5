"""How the source is written: scripts use the stage's names."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SCRIPTS = sorted(ROOT.glob("scenes/[a-z]*.py"))
# Seconds, counts and the weights of a slot's parts stay below this. Pixels and type sizes do not.
SMALLEST_PIXELS = 21
TAKE_PIXELS = {"beside", "grown", "inset", "shifted", "split_bottom", "split_top", "_replace"}


def is_number(node):
    node = node.operand if isinstance(node, ast.UnaryOp) else node
    return isinstance(node, ast.Constant) and type(node.value) in (int, float)


def typed_layout(source):
    """The typed pixels, boxes and layers in a script."""
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and is_number(node) and node.value >= SMALLEST_PIXELS:
            found.append(node)
        elif isinstance(node, ast.Call):
            name = ast.unparse(node.func).rpartition(".")[2]
            given = [*node.args, *(keyword.value for keyword in node.keywords)]
            if name == "Box" or (name in TAKE_PIXELS and any(map(is_number, given))):
                found.append(node)
    return [ast.unparse(node) for node in found] + typed_layers(source)


def typed_layers(source):
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    layers = [each.value for call in calls for each in call.keywords if each.arg == "z_index"]
    layers += [arg for call in calls if ast.unparse(call.func) == "Sketch" for arg in call.args[2:]]
    return [f"z_index={ast.unparse(layer)}" for layer in layers if is_number(layer)]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_script_types_no_pixels_boxes_or_layers(script):
    assert typed_layout(script.read_text("utf-8")) == []


def test_drawings_and_parts_stack_in_named_layers():
    files = [*ROOT.glob("scenes/drawings/**/*.py"), *ROOT.glob("scenes/parts/**/*.py")]
    assert [path.name for path in files if typed_layers(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "line",
    [
        "Formula(MODEL, (74, 156))",
        "Formula(MODEL, slot, 44)",
        "DataPlot(view, Box(*corner, *other))",
        "slot.inset(left=-8)",
        "Sketch(slot, draw, z_index=-1)",
        "Sketch(slot, draw, 2)",
    ],
)
def test_typed_layout_is_noticed(line):
    assert typed_layout(line)
