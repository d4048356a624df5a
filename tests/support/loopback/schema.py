"""Checks requests against Discord's own OpenAPI description, which is kept in `WAR_OUTSIDE`."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from .refusals import Violation
from .world import Json

_MEDIA_CHANNEL = 16
_BOOLEANS = {"true": True, "True": True, "1": True, "false": False, "False": False, "0": False}


def _fitting(validator: Any, branches: list[Json], instance: object) -> Iterator[bool]:
    return (next(validator.descend(instance, branch), None) is None for branch in branches)


def _any_of(validator: Any, branches: list[Json], instance: object, _: Json) -> Iterator[Exception]:
    if not any(_fitting(validator, branches, instance)):
        yield ValidationError("no branch fits")


def _one_of(validator: Any, branches: list[Json], instance: object, _: Json) -> Iterator[Exception]:
    if sum(_fitting(validator, branches, instance)) != 1:
        yield ValidationError("not exactly one branch fits")


# The stock validator gathers every error of every branch, which only a report needs.
_QuickValidator = validators.extend(Draft202012Validator, {"anyOf": _any_of, "oneOf": _one_of})


class Schema:
    def __init__(self, description: Json) -> None:
        self._named = description["components"]["schemas"]
        # Discord takes ids as numbers too, and its docs allow a channel type that this lacks.
        self._named["SnowflakeType"]["type"] = ["string", "integer"]
        self._named["ChannelTypes"]["oneOf"].append({"const": _MEDIA_CHANNEL})
        # Fewest parameters first, so that `/users/@me` is not taken for `/users/{user_id}`.
        self._paths = [
            (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template)), item)
            for template, item in sorted(
                description["paths"].items(), key=lambda entry: entry[0].count("{")
            )
        ]
        self._validators: dict[str, Any] = {}

    def check(self, method: str, path: str, query: Mapping[str, str], body: object) -> None:
        """Raises Violation. `body` is None if the request had none."""
        for pattern, item in self._paths:
            if (found := pattern.fullmatch(path)) and (operation := item.get(method.lower())):
                break
        else:
            raise Violation("Discord has no such route")
        name = operation["operationId"]
        if name not in self._validators:
            self._validators[name] = _QuickValidator(self._request_schema(item, operation))
        validator = self._validators[name]
        declared = validator.schema["properties"]["query"]["properties"]
        request = {
            "path": found.groupdict(),
            "query": {key: _typed(value, declared.get(key, {})) for key, value in query.items()},
        } | ({} if body is None else {"body": body})
        if not validator.is_valid(request):
            raise Violation(_explain(Draft202012Validator(validator.schema).iter_errors(request)))

    def _request_schema(self, item: Json, operation: Json) -> Json:
        parameters = item.get("parameters", []) + operation.get("parameters", [])
        parts: Json = {
            place: {
                "properties": {p["name"]: p["schema"] for p in parameters if p["in"] == place},
                "required": [
                    p["name"] for p in parameters if p["in"] == place and p.get("required")
                ],
                "additionalProperties": False,
            }
            for place in ("path", "query")
        }
        body = operation.get("requestBody", {})
        parts["body"] = body["content"]["application/json"]["schema"] if body else False
        return self._inlined({"properties": parts, "required": ["body"] * body.get("required", 0)})

    def _inlined(self, node: Any) -> Any:
        """Following references during each check would cost more than the check."""
        if isinstance(node, list):
            return [self._inlined(each) for each in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return self._inlined(self._named[node["$ref"].rpartition("/")[2]])
        return {key: self._inlined(value) for key, value in node.items()}


def _typed(text: str, schema: Json) -> object:
    if schema.get("type") == "boolean":
        return _BOOLEANS.get(text, text)
    return int(text) if schema.get("type") == "integer" and text.isdecimal() else text


def _explain(errors: Iterator[ValidationError]) -> str:
    """Within a union, the error of the branch that the request's `type` names."""
    error = next(errors)
    while error.context:
        others = {
            each.schema_path[0]
            for each in error.context
            if list(each.path) == ["type"] or (not each.path and each.validator == "type")
        }
        meant = [each for each in error.context if each.schema_path[0] not in others]
        error = (meant or error.context)[0]
    return f"{error.json_path} breaks {error.validator}: {error.message[-200:]}"


@cache
def discord_schema() -> Schema | None:
    folder = os.environ.get("WAR_OUTSIDE")
    return Schema(json.loads(Path(folder, "discord-openapi.json").read_bytes())) if folder else None
