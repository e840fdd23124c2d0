"""Checks what the bot sends against Discord's limits, and its OpenAPI description if that is at hand."""

import json
import re
from functools import cache

from jsonschema_rs import Draft202012Validator

from tests.support.shared import SHARED

OPENAPI = SHARED / "discord-openapi" / "openapi.json"


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(filter(None, (component.get("component"), component.get("accessory"))))


def check_limits(components):
    everything = list(walk(components))
    assert len(everything) <= 40
    assert sum(len(each.get("content", "").encode("utf-16-le")) // 2 for each in everything) <= 4000
    assert all(each["content"] for each in everything if each["type"] == 10)
    ids = [each["custom_id"] for each in everything if "custom_id" in each]
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 for each in ids)


def check_request(request):
    body = request.json if isinstance(request.json, dict) else {}
    data = body.get("data") or body
    if "choices" in data:
        assert len(data["choices"]) <= 25
        assert all(1 <= len(each["name"]) <= 100 and len(each["value"]) <= 100 for each in data["choices"])
    if body.get("type") == 9:
        assert 1 <= len(data["components"]) <= 5
    elif "components" in data:
        check_limits(data["components"])
        assert data["allowed_mentions"]["parse"] == []
    if request.json is not None and OPENAPI.exists() and "/permissions/" not in request.path:  # set by tests
        validator_for(request.method, request.path).validate(_as_discord_reads(request.json))


def _as_discord_reads(value, key=None):
    """discord.py writes ids as numbers, which Discord accepts though its description has strings."""
    if key == "components":  # their ids really are numbers
        return value
    if isinstance(value, dict):
        return {inner: _as_discord_reads(each, inner) for inner, each in value.items()}
    if isinstance(value, list):
        return [_as_discord_reads(each, key) for each in value]
    return str(value) if key in ("id", "users") and isinstance(value, int) else value


def validator_for(method, path):
    # Literal segments, such as @original, win over parameters.
    matching = [template for template, pattern in _routes().items() if pattern.fullmatch(path)]
    return _validator(method.lower(), min(matching, key=lambda template: template.count("{")))


@cache
def _description():
    return json.loads(OPENAPI.read_text(encoding="utf-8"))


@cache
def _routes():
    return {
        template: re.compile(re.sub(r"\{\w+\}", "[^/]+", template)) for template in _description()["paths"]
    }


@cache
def _validator(method, template):
    schema = _description()["paths"][template][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator(
        {**schema, "components": _description()["components"]}, validate_formats=False
    )
