"""`python -m tests.support.interface`: print what a program or a kept page can call on.

Each line is one name, parameter, route, field, flag or setting. `A requires B` is something that
a caller can't leave out.
"""

import ast
import inspect
import io
import json
import pkgutil
import re
from contextlib import redirect_stdout, suppress
from enum import Enum
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.test import RequestFactory
from django.urls import get_resolver, resolve

import forcebuilder
import rules


def python_names(*, imported):
    for found in pkgutil.walk_packages(rules.__path__, "rules."):
        module = import_module(found.name)
        own = set(_defined_in(module))
        for name, value in vars(module).items():
            if not name.startswith("_") and (imported or name in own):
                yield from _described(f"python {found.name}.{name}", value)


def _defined_in(module):
    yield from getattr(module, "__all__", ())
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                yield name


def _described(name, value):
    yield f"{name} = {value.value!r}" if isinstance(value, Enum) else name
    if not (callable(value) and getattr(value, "__module__", "").startswith("rules.")):
        return
    if inspect.isclass(value):
        ours = [base for base in value.__mro__ if base.__module__.startswith("rules.")]
        for member in {m for base in ours for m in (*vars(base), *inspect.get_annotations(base))}:
            if not member.startswith("_"):
                yield from _described(f"{name}.{member}", getattr(value, member, None))
        if issubclass(value, Enum):
            return
    # An exception that adds no arguments has no signature.
    with suppress(ValueError):
        for place, each in enumerate(inspect.signature(value).parameters.values()):
            yield f"{name}({each.name}=)"
            if each.kind is not each.KEYWORD_ONLY:
                yield f"{name}({place}: {each.name})"
            if each.default is each.empty and each.kind < each.VAR_KEYWORD:
                yield f"{name} requires {each.name}"


def routes(patterns, start="/", space=""):
    for each in patterns:
        path = start + str(each.pattern)
        if hasattr(each, "url_patterns"):
            inner = f"{space}{each.namespace}:" if each.namespace else space
            yield from routes(each.url_patterns, path, inner)
        else:
            yield f"route {path} named {space}{each.name}"


def api():
    path = "/api/v1/openapi.json"
    described = json.loads(resolve(path).func(RequestFactory().get(path)).content)
    schemas = described["components"]["schemas"]
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            for part, body in (
                ("takes", route.get("requestBody")),
                ("gives", route["responses"]["200"]),
            ):
                for content in (body or {}).get("content", {}).values():
                    for line in _fields(f"api {method} {path} {part} ", content["schema"], schemas):
                        if part == "takes" or " requires " not in line:
                            yield line


def _fields(name, schema, schemas):
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    yield name
    yield from (f"{name}: {kind}" for kind in [schema.get("type")] if kind)
    yield from (f"{name} = {value!r}" for value in schema.get("enum", ()))
    yield from (f"{name} requires {field}" for field in schema.get("required", ()))
    for other in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _fields(name, other, schemas)
    for inner in (schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from _fields(f"{name}[]", inner, schemas)
    for field, inner in schema.get("properties", {}).items():
        yield from _fields(f"{name}.{field}", inner, schemas)


def edits(operations):
    for name, (_, fields) in operations.items():
        yield f"edit {name}"
        for field_name, field in fields.items():
            yield f"edit {name}({field_name}=)"
            if field.required:
                yield f"edit {name} requires {field_name}"


def commands():
    from forcebuilder.cli import FILE_COMMANDS

    helps = {
        name: load_command_class(app, name).create_parser("", name).format_usage()
        for name, app in get_commands().items()
        if app.startswith("forcebuilder.")
    }
    for name, module in FILE_COMMANDS.items():
        with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
            import_module(module).main(["--help"])
        helps[name] = printed.getvalue()
    for name, text in helps.items():
        yield f"command {name}"
        yield from (f"command {name} {flag}" for flag in re.findall(r"(?<![\w-])--?[a-z-]+", text))


def settings():
    for name in ("environment.py", "settings.py"):
        source = Path(forcebuilder.__file__).with_name(name).read_text(encoding="utf-8")
        yield from (
            f"setting {s}" for s in re.findall(r'"(FORCEBUILDER_\w+|DATABASE_URL)"', source)
        )


def operations():
    from forcebuilder.forces.games import FMA

    return FMA.operations.named


def interface(*, imported=False):
    """With `imported`, a module also offers the names that it imports."""
    names, urls = python_names(imported=imported), routes(get_resolver().url_patterns)
    return {*names, *urls, *api(), *edits(operations()), *commands(), *settings()}


if __name__ == "__main__":
    django.setup()
    print(*sorted(interface()), sep="\n")
