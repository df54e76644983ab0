"""Lists what users can write programs against. `python tests/surface.py` prints it."""

import inspect
from dataclasses import fields, is_dataclass

from typer.main import get_command

import exonym
from exonym.cli import app
from exonym.config.profile import dotted_keys
from exonym.config.schedules import Schedules
from exonym.config.settings import Settings
from exonym.flows.mine import mine


def commands(command, path):
    yield f"command {path}"
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    yield from (f"command {path} argument {number}" for number in range(1, len(arguments) + 1))
    for option in (p for p in command.params if p not in arguments):
        yield from (f"command {path} {flag}" for flag in option.opts)
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def parameters(function, path):
    for number, parameter in enumerate(inspect.signature(function).parameters.values(), 1):
        yield f"{path}({parameter.name}=)"
        if parameter.kind != parameter.KEYWORD_ONLY:
            yield f"{path}({parameter.name}) at {number}"
        if parameter.default is not parameter.empty:
            yield f"{path}({parameter.name}) is optional"


def python_names(module):
    for name in module.__all__:
        value, path = getattr(module, name), f"python {module.__name__}.{name}"
        yield path
        if inspect.isfunction(value):
            yield from parameters(value, path)
        elif inspect.isclass(value):
            yield from (f"{path}.{f.name}" for f in (fields(value) if is_dataclass(value) else ()))
            for member, inner in vars(value).items():
                if not member.startswith("_"):
                    yield f"{path}.{member}"
                    if inspect.isfunction(inner):
                        yield from parameters(inner, f"{path}.{member}")


def surface():
    return {
        *commands(get_command(app), "exonym"),
        *python_names(exonym),
        *python_names(exonym.names),
        *(f"setting {key}" for key in dotted_keys(Settings)),
        *(f"schedule {key}" for key in dotted_keys(Schedules)),
        *parameters(mine.fn, f"flow {mine.name}"),
    }


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
