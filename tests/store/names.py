"""Listing the names that a version stores. Each function gives sets of names, by what has them."""

import ast
import json
from collections import defaultdict
from importlib import resources

import yaml

STORED_HOOK_FAMILIES = ("wait", "menu", "topic")
OPEN_ENDED = {"files", "data", "raw", "arguments", "lows", "native"}
"""Fields of a log whose own keys are data, such as paths, or are a provider's."""


def model_fields(*models):
    """The stored fields of every class that these pydantic models hold, by the path that leads to it."""
    found = defaultdict(set)

    def visit(node, path, definitions, within):
        if (reference := node.get("$ref")) and reference not in within:
            visit(definitions[reference.rpartition("/")[2]], path, definitions, {*within, reference})
        for name, field in node.get("properties", {}).items():
            found[path].add(name)
            visit(field, f"{path}.{name}", definitions, within)
        found[path] |= {f"={value}" for value in node.get("enum", ())}
        for inner in (*node.get("anyOf", ()), node.get("items"), node.get("additionalProperties")):
            if isinstance(inner, dict):
                visit(inner, path, definitions, within)

    for name, model in zip(("trace.jsonl", "run.json"), models, strict=True):
        schema = model.model_json_schema(mode="serialization")
        visit(schema, name, schema["$defs"], set())
    return {path: names for path, names in found.items() if names}


def written_fields(folders):
    """What these runs wrote with no schema: their files, each log's entries, and each player's state."""
    found = defaultdict(set)

    def visit(value, path):
        if isinstance(value, list):
            for each in value:
                visit(each, path)
        elif isinstance(value, dict):
            for name, inner in value.items():
                found[path].add(name)
                if name not in OPEN_ENDED:
                    visit(inner, f"{path}.{name}")

    for folder in folders:
        found["folder"] |= {path.name for path in folder.iterdir()} - {"requests.json", "run.lock"}
        for log in (folder / "logs").iterdir():
            found["logs"].add(log.name)
            for entry in map(json.loads, log.read_bytes().splitlines()):
                visit(entry, f"{log.stem}[{entry['type']}]" if "type" in entry else log.stem)
        for record in map(json.loads, (folder / "trace.jsonl").read_bytes().splitlines()):
            visit(record.get("states"), "states")
            found["memory.intent"] |= set(record.get("memory", {}).get("intent") or ())
        found["run.json totals"] |= set(json.loads((folder / "run.json").read_bytes())["totals"])
    return found


def play_a_failing_script(workspace):
    """A run that has the log of disarmings."""
    simple = resources.files("battle_sandbox").joinpath("examples/simple.py").read_text(encoding="utf-8")
    imports, _, rest = simple.partition("\n\n")
    script = f"{imports}\nif battle.foe.species in ('Nibbit', 'Flitwing'):\n    1 / 0\n{rest}"
    (workspace.folder / "failing.py").write_text(script, encoding="utf-8")
    workspace.cyoa(
        "play", "--rom", "practice", "--name", "failing", "--script", "failing.py", "--max-turns", 13
    )
    return workspace.runs / "failing"


def script_api(stub):
    """The attributes of each class in the stub that battle scripts are written against."""
    found = {}
    for cls in ast.parse(stub.read_bytes()).body:
        if isinstance(cls, ast.ClassDef):
            fields = {node.target.id for node in cls.body if isinstance(node, ast.AnnAssign)}
            methods = {node.name for node in cls.body if isinstance(node, ast.FunctionDef)}
            inherited = (found.get(ast.unparse(base), ()) for base in cls.bases)
            found[cls.name] = fields.union(methods, *inherited)
    return {name: names for name, names in found.items() if not name.startswith("_")}


def waits(package):
    """By profile: the hook roles that the `console` key stores."""
    found = defaultdict(set)
    for path in (*package.rglob("*.yaml"), *package.rglob("practice.json")):
        hooks = yaml.safe_load(path.read_bytes()).get("hooks", {})
        found[path.parent.name] |= {role for role in hooks if role.startswith(STORED_HOOK_FAMILIES)}
    return {profile: roles for profile, roles in found.items() if roles}


def row_verbs(package):
    """The verbs that the source gives to `Row`. Where a file computes one, any word in it may be a verb."""
    found = set()
    for path in package.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        for call in (node for node in nodes if isinstance(node, ast.Call) and node.args):
            if ast.unparse(call.func).rpartition(".")[2] in ("Row", "add_submenu"):
                candidates = call.args[:1] if isinstance(call.args[0], ast.Constant) else nodes
                found |= {node.value for node in candidates if isinstance(node, ast.Constant)}
    return {"rows": found}
