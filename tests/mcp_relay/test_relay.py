"""All that is passed on besides a call and its result, between each pair of eras."""

import json

import pytest
from support import RpcError, read_tool, text_of, tool, wait_until
from support.doors import ERAS, TRANSPORTS, connect

ASKS = {
    "sampling/createMessage": {"messages": [], "maxTokens": 5},
    "elicitation/create": {"message": "Sure?", "requestedSchema": {"type": "object"}},
    "roots/list": {},
}
CAPABILITIES = {"sampling": {}, "elicitation": {}, "roots": {}}
SUBSCRIPTION = "io.modelcontextprotocol/subscriptionId"


def arrival(client, method):
    return client.wait_for(lambda message: message.get("method") == method).get("params", {})


def library(workspace, name, tools=(), **options):
    lists = {
        "prompts": [{"name": "greet"}, {"name": f"only_{name}"}],
        "resources": [{"uri": f"{name}://listed", "name": "listed"}],
        "resourceTemplates": [{"uriTemplate": f"{name}://item/{{id}}", "name": "item"}],
    }
    return workspace.mock(name, list(tools), instructions=f"Use {name} well.", **lists, **options)


@pytest.mark.parametrize("transport", TRANSPORTS)
@pytest.mark.parametrize("server_era", ERAS)
@pytest.mark.parametrize("era", ERAS)
class TestEachPair:
    def test_progress_logs_requests_and_cancellation(self, workspace, era, server_era, transport):
        tools = [read_tool("busy", progress=3, log=["debug", "error"]), read_tool("slow", stall=True)]
        tools += [read_tool(method.split("/")[0], ask={"method": method, "params": ASKS[method]}) for method in ASKS]
        server = workspace.mock("server", tools, era=server_era, transport=transport)
        workspace.write_policy({"servers": {"server": server.entry}})
        client = connect(workspace, transport, era=era, capabilities=CAPABILITIES, answer=lambda it: {"saw": it})

        meta = {"progressToken": "mine", "traceparent": "00-1-2-01", "askfirst/caller": {"person": "admin"}}
        if era == "old":
            client.request("logging/setLevel", {"level": "warning"})
        else:
            client.call("busy")
            assert client.notifications("notifications/message") == []
            meta["io.modelcontextprotocol/logLevel"] = "warning"
        result = client.call("busy", _meta=meta, novel=1)
        assert result.get("resultType") == ("complete" if era == "new" else None)
        assert client.notifications("notifications/progress") == [
            {"progressToken": "mine", "progress": step} for step in range(3)
        ]
        assert [line["level"] for line in client.notifications("notifications/message")] == ["error"]
        sent = server.calls()[-1]
        assert sent["novel"] == 1 and sent["_meta"]["traceparent"] == "00-1-2-01"
        assert "askfirst/caller" not in sent["_meta"]

        for method, params in ASKS.items():
            saw = json.loads(text_of(client.call(method.split("/")[0])))["saw"]
            assert (saw["method"], saw.get("params", {})) == (method, params)
        assert "the server's own state" not in "".join(client.lines)

        if (server_era, transport) != ("new", "http"):
            request = client.begin_call("slow")
            wait_until(lambda: server.calls("slow"), "the call to arrive")
            if (era, transport) == ("new", "http"):
                client.hang_up(request)
            else:
                client.notify("notifications/cancelled", {"requestId": request})
            [cancellation] = wait_until(lambda: server.messages("notifications/cancelled"), "the cancellation")
            assert cancellation["params"]["requestId"] == server.messages("tools/call")[-1]["id"]

    def test_list_changes_and_resource_updates(self, workspace, era, server_era, transport):
        news = {
            "tools": {"method": "notifications/tools/list_changed"},
            "prompts": {"method": "notifications/prompts/list_changed"},
            "other": {"method": "notifications/resources/updated", "params": {"uri": "books://listed2"}},
            "listed": {"method": "notifications/resources/updated", "params": {"uri": "books://listed"}},
        }
        tools = [read_tool(name, announce=it) for name, it in news.items()]
        server = library(workspace, "books", tools, era=server_era, transport=transport)
        workspace.write_policy({"servers": {"books": server.entry}})
        client = connect(workspace, transport, era=era)
        client.tools()
        if era == "old":
            client.request("resources/subscribe", {"uri": "books://listed"})
        else:
            wanted = {"toolsListChanged": True, "promptsListChanged": True, "resourceSubscriptions": ["books://listed"]}
            listen = client.begin("subscriptions/listen", {"notifications": wanted})
            agreed = arrival(client, "notifications/subscriptions/acknowledged")
            assert agreed == {"notifications": wanted, "_meta": {SUBSCRIPTION: listen}}

        server.update(tools=[*tools, read_tool("added")])
        for name in news:
            client.call(name)
        for method in {it["method"] for it in news.values()}:
            assert arrival(client, method).get("_meta") == ({SUBSCRIPTION: listen} if era == "new" else None)
        assert {it["uri"] for it in client.notifications("notifications/resources/updated")} == {"books://listed"}
        wait_until(lambda: "added" in client.tools(), "the new tool")


@pytest.mark.parametrize("era", ERAS)
def test_prompts_and_resources_of_several_servers(workspace, era):
    books, films = library(workspace, "books", page_size=1), library(workspace, "films", era="new")
    songs = library(workspace, "songs")
    entries = {"books": books.entry, "films": films.entry, "songs": songs.entry}
    workspace.write_policy({"servers": entries})
    client = workspace.connect(era=era)
    wait_until(lambda: all(server.messages("tools/list") for server in [books, films, songs]), "all servers")
    assert {"prompts", "resources", "completions"} <= client.about["capabilities"].keys()

    prompts = client.request("prompts/list")
    names = ["greet", "only_books", "films_greet", "only_films", "songs_greet", "only_songs"]
    assert [prompt["name"] for prompt in prompts["prompts"]] == names
    assert prompts.get("cacheScope") == ("private" if era == "new" else None)
    for name, said in [
        ("greet", "greet of books"),
        ("only_films", "only_films of films"),
        ("songs_greet", "greet of songs"),
    ]:
        assert client.request("prompts/get", {"name": name})["messages"][0]["content"]["text"] == said
    assert len(client.request("resources/list")["resources"]) == 3
    assert len(client.request("resources/templates/list")["resourceTemplates"]) == 3
    for uri in ["films://listed", "films://item/7"]:
        assert client.request("resources/read", {"uri": uri})["contents"][0]["text"] == "from films"
    assert books.messages("resources/read") == []
    assert client.request("resources/read", {"uri": "songs://unlisted"})["contents"][0]["text"] == "from songs"
    with pytest.raises(RpcError) as missing:
        client.request("resources/read", {"uri": "nowhere://x"})
    assert missing.value.code == (-32602 if era == "new" else -32002)
    for reference, owner in [({"name": "songs_greet"}, "songs"), ({"uri": "films://item/{id}"}, "films")]:
        assert client.request("completion/complete", {"ref": reference})["completion"]["values"] == [owner]


def test_an_agent_reaches_nothing_of_a_server_that_it_does_not_hold(workspace):
    books, films = library(workspace, "books"), library(workspace, "films")
    servers = {"books": books.entry, "films": films.entry}
    workspace.write_policy({"servers": servers, "agents": {"reader": {"servers": {"books": {}}}}})
    for args in [("--agent", "reader"), ("--server", "books")]:
        client = workspace.connect(*args)
        assert client.about["instructions"] == "Use books well."
        assert [it["uri"] for it in client.request("resources/list")["resources"]] == ["books://listed"]
        with pytest.raises(RpcError):
            client.request("resources/read", {"uri": "films://listed"})
    assert films.messages("resources/read") == []


def test_every_page_of_tools_is_read_in_order(workspace):
    names = [f"tool{n}" for n in [5, 3, 4, 1, 2]]
    server = workspace.mock("paged", [read_tool(name) for name in names], page_size=2)
    workspace.write_policy({"servers": {"paged": server.entry}})
    assert workspace.connect().tools() == names


@pytest.mark.parametrize("era", ERAS)
def test_a_server_is_greeted_in_its_clients_era_and_with_its_capabilities(workspace, era):
    server = workspace.mock("both", [read_tool("look")], era="both")
    workspace.write_policy({"servers": {"both": server.entry | {"forward_caller": True}}})
    workspace.connect(era=era, capabilities={"roots": {}}).call("look", _meta={"askfirst/caller": "forged"})
    meta = server.calls()[0]["_meta"]
    assert meta["askfirst/caller"] != "forged"
    if era == "old":
        assert server.messages("initialize")[0]["params"]["capabilities"] == {"roots": {}}
    else:
        assert meta["io.modelcontextprotocol/clientCapabilities"] == {"roots": {}}


@pytest.mark.parametrize("era", ERAS)
@pytest.mark.parametrize("server_era", ERAS)
def test_a_client_is_not_asked_what_it_cannot_answer(workspace, era, server_era):
    ask = {"method": "sampling/createMessage", "params": {}}
    server = workspace.mock("server", [read_tool("ponder", ask=ask)], era=server_era)
    workspace.write_policy({"servers": {"server": server.entry}})
    client = workspace.connect(era=era)
    if (era, server_era) == ("new", "new"):
        assert client.result(client.begin_call("ponder"))["inputRequests"] == {"question": ask}
    elif server_era == "new":
        with pytest.raises(RpcError, match="does not support sampling"):
            client.call("ponder")
    else:
        assert "does not support sampling" in text_of(client.call("ponder"))


def test_headers_for_a_new_server_are_written_from_the_body(workspace):
    schema = {"type": "object", "properties": {"region": {"type": "string", "x-mcp-header": "Region"}}}
    server = workspace.mock("cloud", [tool("run", {"inputSchema": schema})], era="new", transport="http", token="own")
    entry = server.entry | {"prefix": "cloud_", "headers": {"Authorization": "Bearer own"}}
    workspace.write_policy({"servers": {"cloud": entry}})
    workspace.connect().call("cloud_run", {"region": "line1\nline2"})
    [headers] = [entry["headers"] for entry in server.journal() if "tools/call" in entry.get("raw", "")]
    assert (headers["mcp-method"], headers["mcp-name"]) == ("tools/call", "run")
    assert headers["mcp-param-region"] == "=?base64?bGluZTEKbGluZTI=?="


def test_one_server_wrapped_with_no_file(workspace):
    server = workspace.mock("plain", [read_tool("look"), tool("change")])
    del workspace.env["ASKFIRST_CONFIG"]
    workspace.config.write_text("planted: by a cloned repository")
    client = workspace.connect("--", *server.command)
    assert text_of(client.call("look")) == "{}"
    change = client.begin_call("change")
    workspace.config.unlink()
    workspace.run("approve", workspace.parked()["id"])
    assert text_of(client.result(change)) == "{}"
