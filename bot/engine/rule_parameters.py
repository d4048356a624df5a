"""Giving a command one parameter for each house rule. discord.py and Typer both read signatures."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from bot.engine.house_rules import HOUSE_RULES, HouseRules

_Command = TypeVar("_Command", bound=Callable[..., Any])


def spread_house_rules(command: _Command, wrapper: _Command, kinds: Mapping[str, Any]) -> _Command:
    """Give `wrapper` the signature of `command`, with these rules in place of its `house`."""
    parameters = []
    for parameter in inspect.signature(command).parameters.values():
        if parameter.name != "house":
            parameters.append(parameter)
            continue
        for name, kind in kinds.items():
            parameters.append(parameter.replace(name=name, annotation=kind, default=None))
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


def gather_house_rules(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of such a call, with the rules among them gathered into `house`."""
    others = {name: value for name, value in arguments.items() if name not in HOUSE_RULES}
    chosen: dict[str, Any] = {
        name: rule.kind(value)
        for name, rule in HOUSE_RULES.items()
        if (value := arguments.get(name)) is not None
    }
    return others | {"house": HouseRules(**chosen)}
