"""`askfirst import`: OpenAPI documents as HTTP tools."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import yaml

PETS = """
openapi: 3.0.3
info: {title: Pet shop, version: 1.0}
servers:
  - url: "https://{region}.example.com/v1/"
    variables: {region: {default: eu}}
security: [{key: []}]
paths:
  /pets:
    get:
      operationId: pets.list
      summary: List pets
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 0, exclusiveMinimum: true, x-most: 99999999999999999999}}
        - {name: "filter[kind]", in: query, schema: {type: string, enum: [on, off]}}
      responses: {200: {description: ok}}
  /pets/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    put:
      operationId: putPet
      parameters: [{name: notify, in: query, schema: {type: boolean}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
    delete: {}
  /photos:
    post:
      requestBody: {content: {multipart/form-data: {}}}
    put:
      requestBody: {$ref: "other.yaml#/Body"}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
  parameters:
    id: {name: id, in: path, schema: {type: string}}
  schemas:
    Pet:
      allOf:
        - {type: object, required: [name, born], properties: {name: {type: string}, born: {readOnly: true}}}
        - properties:
            id: {type: integer, nullable: true}
            mother: {$ref: "#/components/schemas/Pet"}
"""


def save(workspace, document):
    path = workspace.folder / "api.yaml"
    path.write_bytes((document if isinstance(document, str) else json.dumps(document)).encode())
    return path


def api(paths, **more):
    return {"openapi": "3.1.0", "servers": [{"url": "https://api.example.com"}], "paths": paths} | more


def test_operations_become_tools(workspace):
    done = workspace.run("import", save(workspace, PETS))
    tools = yaml.safe_load(done.stdout)["tools"]
    assert {name: (it["http"]["method"], it["does"], it["origin"]) for name, it in tools.items()} == {
        "pets_list": ("GET", "read", "import"),
        "putPet": ("PUT", "write", "import"),
        "delete_pets_id": ("DELETE", "destroy", "import"),
    }
    assert tools["putPet"]["http"]["url"] == "https://eu.example.com/v1/pets/{id_in_path}?notify={notify}"
    assert tools["putPet"]["parameters"]["required"] == ["name", "id_in_path"]
    assert tools["putPet"]["parameters"]["properties"]["id"] == {"type": ["integer", "null"]}
    assert tools["pets_list"]["parameters"]["properties"] == {
        "limit": {"type": "integer", "exclusiveMinimum": 0},
        "filter_kind": {"type": "string", "enum": ["on", "off"]},
    }
    assert all(said in done.stderr for said in ["multipart/form-data", "other.yaml", "OPENAPI_PET_SHOP_KEY"])


def test_json_and_windows_text_give_the_same_tools(workspace):
    plain = workspace.json("import", save(workspace, PETS))
    as_json = json.dumps(yaml.safe_load(PETS.replace("[on, off]", '["on", "off"]')), indent="\t")
    for text in [PETS, as_json]:
        assert workspace.json("import", save(workspace, "\ufeff" + text.replace("\n", "\r\n"))) == plain


def test_written_tools_send_the_documented_requests(workspace):
    seen = []

    class Pets(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            seen.append((self.command, self.path, self.headers["x-key"], json.loads(body or "null")))
            self.send_response(204)
            self.end_headers()

        do_PUT = do_GET

    with HTTPServer(("127.0.0.1", 0), Pets) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        workspace.write_policy("# mine\ntool_policy_defaults: {destructive: ask}\n")
        workspace.env["OPENAPI_PET_SHOP_KEY"] = "k"
        workspace.run(
            "import", save(workspace, PETS), "--base-url", f"http://127.0.0.1:{server.server_port}", "--write"
        )
        client = workspace.connect()
        client.call("pets_list", {"limit": 2, "filter_kind": "on"})
        client.call("putPet", {"id_in_path": "a/b", "id": 7, "name": "Rex", "notify": True})
        server.shutdown()

    assert seen == [
        ("GET", "/pets?filter%5Bkind%5D=on&limit=2", "k", None),
        ("PUT", "/pets/a%2Fb?notify=true", "k", {"id": 7, "name": "Rex"}),
    ]
    assert workspace.config.read_text().startswith("# mine\n")
    assert workspace.json("decide", "delete_pets_id", '{"id": "1"}')["decision"] == "ask"
    assert workspace.json("decide", "pets_list")["category"] == "open_world"


def test_importing_again_keeps_a_tool_that_its_owner_took_over(workspace):
    own = {"description": "Mine.", "does": "read"}
    workspace.write_policy({"tools": {"putPet": own}})
    assert "putPet" in workspace.run("import", save(workspace, PETS), "--write").stderr
    tools = yaml.safe_load(workspace.config.read_text())["tools"]
    assert (tools["putPet"], len(tools)) == (own, 3)


def test_a_document_cannot_read_the_gates_environment(workspace):
    header = {"name": "X-A", "in": "header", "required": True, "schema": {"default": "${HOME}"}}
    query = {"name": "${HOME}", "in": "query"}
    paths = {"/a/${HOME}": {"post": {"parameters": [query]}}, "/b": {"get": {"parameters": [header]}}}
    imported = workspace.json("import", save(workspace, api(paths)))
    assert len(imported["tools"]) == len(imported["skipped"]) == 1
    assert "${" not in json.dumps([tool["http"] for tool in imported["tools"].values()])


def test_a_missing_address_comes_from_a_variable(workspace):
    document = api({"/a": {"get": {}}}, servers=[{"url": "/v1"}], info={"title": "Shop"})
    imported = workspace.json("import", save(workspace, document))
    assert (imported["tools"]["get_a"]["http"]["url"], imported["variables"]) == (
        "${OPENAPI_SHOP_URL}/a",
        ["OPENAPI_SHOP_URL"],
    )


def test_references_that_multiply_stay_small(workspace):
    def level(n):
        return {"type": "object", "properties": {f"p{i}": {"$ref": f"#/$defs/s{n + 1}"} for i in range(10)}}

    body = {"content": {"application/json": {"schema": {"$ref": "#/$defs/s0"}}}}
    document = api({"/a": {"post": {"requestBody": body}}}, **{"$defs": {f"s{n}": level(n) for n in range(40)}})
    [tool] = workspace.json("import", save(workspace, document))["tools"].values()
    assert len(tool["parameters"]["properties"]) == 10
    assert len(json.dumps(tool)) < 100_000


@pytest.mark.parametrize(
    ("document", "said"),
    [
        ({"swagger": "2.0"}, "Swagger"),
        ('{"openapi": "3.1.0", ', "line 1"),
    ],
)
def test_a_document_that_cannot_be_used_changes_nothing(workspace, document, said):
    assert said in workspace.run("import", save(workspace, document), "--write", code=2).stderr
    assert not workspace.config.exists()
