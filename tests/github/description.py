"""Holds calls, and the mock's answers, to GitHub's published API description, where TEST_GITHUB_API names a copy."""

import json
import os
import re
from functools import cache
from pathlib import Path

import jsonschema


@cache
def description():
    return json.loads(Path(os.environ["TEST_GITHUB_API"]).read_bytes())


def resolved(node):
    while "$ref" in node:
        _, section, kind, name = node["$ref"].split("/")
        node = description()[section][kind][name]
    return node


def operation(method, path):
    """A literal segment wins over a parameter: /pulls/comments is not /pulls/{pull_number}."""
    paths = description()["paths"]
    fitting = [each for each in paths if re.fullmatch(re.sub(r"\{[^}]+\}", "[^/]+", each), path)]
    return paths[min(fitting, key=lambda each: each.count("{"))][method.lower()]


def check_call(method, path, query, body):
    described = operation(method, path)
    parameters = {each["name"]: each for each in map(resolved, described["parameters"]) if each["in"] == "query"}
    for name, value in query.items():
        schema = parameters[name]["schema"]
        jsonschema.validate(int(value) if schema["type"] == "integer" else value, schema)
    if body is not None:
        schema = described["requestBody"]["content"]["application/json"]["schema"]
        jsonschema.validate(body, schema | {"additionalProperties": False})


def answer_fields(method, path):
    answers = operation(method, path)["responses"]
    schema = resolved((answers.get("200") or answers["201"])["content"]["application/json"]["schema"])
    return set(resolved(schema.get("items", schema))["properties"])
