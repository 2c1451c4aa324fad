"""The OpenAPI document as a page. Ninja's own Swagger page fails accessibility checks."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

Schema = dict[str, Any]


def kind(schema: Schema) -> str:
    """A type in a few words, such as "list of integer or string"."""
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "discriminator" in schema:
        return "a command"
    if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        return " | ".join(map(json.dumps, choices))
    if either := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(dict.fromkeys(map(kind, either)))
    if pair := schema.get("prefixItems"):
        return f"[{', '.join(map(kind, pair))}]"
    if "items" in schema:
        return f"list of {kind(schema['items'])}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"object of {kind(values)}"
    return str(schema.get("type", "any"))


def described(name: str, schema: Schema) -> dict[str, object]:
    fields = [
        {
            "name": field,
            "kind": kind(each),
            "required": field in schema.get("required", ()),
            "default": json.dumps(each["default"]) if each.get("default") else "",
            "description": each.get("description", ""),
        }
        for field, each in schema.get("properties", {}).items()
    ]
    return {"name": name, "description": schema.get("description", ""), "fields": fields}


def carried(message: Schema) -> str:
    return ", ".join(
        kind(body["schema"]) if "json" in form else form
        for form, body in message.get("content", {}).items()
    )


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        document = api.get_openapi_schema(path_params=kwargs)
        requests = [
            {
                "line": f"{method.upper()} {path}",
                "description": operation.get("description", ""),
                "takes": carried(operation.get("requestBody", {})),
                "gives": carried(operation["responses"][200]),
            }
            for path, operations in document["paths"].items()
            for method, operation in operations.items()
        ]
        commands, shapes = [], []
        for name, schema in document["components"]["schemas"].items():
            if command := schema.get("properties", {}).get("type", {}).get("const"):
                commands.append(described(command, schema))
            else:
                shapes.append(described(name, schema))
        context = {
            "document": self.get_openapi_url(api, kwargs),
            "requests": requests,
            "sections": {"Commands": sorted(commands, key=str), "Other shapes": shapes},
        }
        return render(request, "api/reference.html", context)
