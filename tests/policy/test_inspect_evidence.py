"""`askfirst inspect` on tools that no plain verb speaks for. Each read stands beside the writes that look like it."""

import pytest
from support.tool_lists import TEXT, define, drafts

NUMBER = {"type": "number"}
FLAG = {"type": "boolean"}
WRITER = define("delete_account", "Delete the account.")
READERS = [define("get_prices", "Get prices."), define("list_markets", "List markets.")]

KINDS = {
    "named for data": (
        [
            define("order_book", "Order book depth", pair=TEXT),
            define("ticker_price", pair=TEXT),
            define("mark_price", "Mark price of a contract"),
            define("harbours", region=TEXT),
        ],
        [
            define("order_book", "Order a book", isbn=TEXT),
            define("order_book", "Order book depth", quantity=NUMBER),
            define("ticker_price", pair=TEXT, value=NUMBER),
            define("freeze_price"),
            define("price", "Notarize price data"),
            define("price", "Bless the price"),
            define("price_updater", "Market prices"),
            define("price", "Market prices. Locks them for an hour."),
            define("rates", "Hotel rates, and a way to book them"),
        ],
    ),
    "arguments that narrow": (
        [define("harbour_berths", page=NUMBER), define("kaiju", query=TEXT)],
        [
            define("harbour_berths", page=NUMBER, body=TEXT),
            define("harbour_berths", page=NUMBER, berth={"type": "object"}),
            define("liquidate_berths", limit=NUMBER),
            define("berth_cancellation", filter=TEXT),
            define("harbour_berths", berth=TEXT),
        ],
    ),
    "a verb further on": (
        [
            define("combos", "Chess tool for retrieving openings."),
            define("berth_x", "Harbour berths. Shows which are free."),
            define("berth_x", "Given a harbour, return its berths."),
            define("berth_x", "Make an HTTP GET request to the harbour."),
            define("listberths"),
        ],
        [
            define("combos", "Chess tool for scheduling matches."),
            define("berth_x", "Harbour berths. Returns the new id."),
            define("berth_x", "Given a harbour, reserve its berths."),
            define("berth_x", "Make an HTTP POST request to the harbour."),
            define("evolve_pool", "Evolve to the next pool. Analyzes the scores."),
            define("hook", "Send a GET request to trigger the build."),
            define("getorcreate"),
        ],
    ),
    "its own word": (
        [
            define("is_open", shop=TEXT),
            define("run_pslist", "Run the PsList plugin to list processes.", dump=TEXT),
            define("build_context", "Build context from notes. Read-only."),
        ],
        [
            define("is_open", "Opens and locks the shop.", shop=TEXT),
            define("run_pslist", "Run the PsList plugin to list processes.", args=TEXT),
            define("run_suite", "Run the tests to find faults."),
            define("build_context", "Build context from notes. Read-only users cannot."),
            define("delete_note", "Delete a note. Read-only."),
        ],
    ),
    "other languages": (
        [
            define("vendedor", "Obtiene la reputación del vendedor"),
            define("gorev_detay", "Bir görevin detaylarını gösterir."),
            define("nalssi", "날씨를 조회합니다."),
            define("get_release", "获取地图发布信息"),
        ],
        [
            define("vendedor", "Busca y elimina un vendedor"),
            define("gorev_sil", "Sonucu döndürür."),
            define("nalssi", "날씨를 조회하고 저장합니다."),
            define("get_release", "获取地图并发布"),
            define("stock_data", "清空库存"),
        ],
    ),
    "a value worked out": (
        [
            define("aes", "Encrypt text with AES.", ["text"], text=TEXT),
            define("wkt_to_geojson", "Convert WKT to GeoJSON format.", ["wkt"], wkt=TEXT),
            define("generate_chart", "Generate a chart.", labels=TEXT),
            define("subtract", "Subtracts the second number from the first.", a=NUMBER, b=NUMBER),
            define("add", "计算两个数的和", num1=NUMBER, num2=NUMBER),
            define("download_transcript", "Download a video's transcript.", url=TEXT),
            define("step", "One step.", nextStepNeeded=FLAG),
        ],
        [
            define("aes", "Encrypt a volume.", ["volume"], volume=TEXT),
            define("aes", "Encrypt text in a file.", ["text"], text=TEXT, path=TEXT),
            define("aes", "Encrypt and share text.", ["text"], text=TEXT),
            define("wkt_to_geojson", "Convert WKT to GeoJSON format.", ["path"], path=TEXT),
            define("generate_chart", "Generate a chart.", sheet_id=TEXT),
            define("generate_chart", "Generate a chart. The link is stored for a day."),
            define("generate_video", "Generate a video summary."),
            define("add", "Sums them up, and the total is stored.", a=NUMBER, b=NUMBER),
            define("add", "Add a point.", x=NUMBER, y=NUMBER),
            define("download_transcript", "Download a video's transcript to a folder.", url=TEXT),
            define("step", "Saves one step.", nextStepNeeded=FLAG),
        ],
    ),
    "a question": (
        [define("ask", "Ask about a library.", question=TEXT), define("chat", "Chat completion", messages=TEXT)],
        [
            define("ask", "Ask the user.", question=TEXT),
            define("ask", "Ask for a change.", prompt=TEXT, cwd=TEXT),
            define("chat", "Chat in the lobby.", messages=TEXT),
        ],
    ),
    "an export": (
        [define("export_notes", "Export the notes as JSON.")],
        [
            define("export_notes", "Export the notes as a JSON file."),
            define("export_notes", "Export the notes as JSON.", bucket=TEXT),
            define("export_notes", "Export the notes as JSON. They come by email."),
            define("export_notes", "Export and share the notes as JSON."),
            define("export_notes", "Notları JSON olarak dosyaya aktarır."),
        ],
    ),
    "SQL that changes nothing": (
        [
            define("validate_sql", "Validate a statement.", ["sql"], sql=TEXT),
            define("dry_run_query", "Perform a dry run of a query.", ["sql"], sql=TEXT),
        ],
        [
            define("validate_sql", "Validate a statement by running it.", ["sql"], sql=TEXT),
            define("validate_and_run", "Validate a statement.", ["sql"], sql=TEXT),
        ],
    ),
    "a word that only looks like a write": (
        [
            define("stats", "Get stats for a set season. With no argument, gets this one.", season=TEXT),
            define("generate_chart", "Generate a chart of disk space.", labels=TEXT),
            define("get_guide", "Explain how to embed and manage a widget."),
            define("get_news", "获取新闻，包含产品发布"),
            define("berth_x", "Name: Berths\nDescription: Lists the free berths."),
            define("site_x", "Map a website's structure.", url=TEXT),
        ],
        [
            define("volume", "Gets the volume with no argument. Give a level to set it.", level=TEXT),
            define("generate_chart", "Generate a chart on disk.", labels=TEXT),
            define("get_guide", "Explain and delete a widget."),
            define("get_news", "获取并发布新闻，包含图片"),
            define("get_news", "获取新闻，包含图片，并删除"),
            define("berth_x", "Name: List berths\nDescription: Deletes the free berths."),
            define("site_x", "Map a domain to a website.", url=TEXT),
        ],
    ),
    "a read verb on a write": (
        [define("find_shop", "Find addresses and store hours.")],
        [
            define("banner", "Display a banner notification."),
            define("faucet", "Get coins for an address."),
            define("extract_page", "Extract the text of a page and store it."),
            define("view_level", "Show a level. The picture is saved to a file."),
            define("feedback", "Report a problem to the vendor."),
            define("screenshot", "Take a screenshot.", filename=TEXT),
            define("print_model", "Print a model on the printer."),
        ],
    ),
}


def reads(workspace, tools):
    return [it["proposal"] == "read_only?" for it in drafts(workspace, tools)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_read_is_found_and_the_write_is_not_taken_for_one(workspace, kind):
    found, not_taken = KINDS[kind]
    tools = [*found, *not_taken, WRITER]
    proposed = [tool for tool, is_read in zip(tools, reads(workspace, tools), strict=True) if is_read]
    assert proposed == found


@pytest.mark.parametrize(
    "tool",
    [
        define("tonnage", "Cargo afloat this week"),
        define("convert_currency", "Convert between currencies.", amount=NUMBER),
        define("review", "Review a module.", path=TEXT),
    ],
    ids=lambda it: it["name"],
)
def test_a_tool_reads_if_no_sibling_can_change_anything(workspace, tool):
    writers = [WRITER, define("run", sql=TEXT), define("get_job", hints={"readOnlyHint": False})]
    assert reads(workspace, [tool, *READERS])[0]
    assert [reads(workspace, [tool, *READERS, writer])[0] for writer in writers] == [False] * 3
    assert not reads(workspace, [tool])[0]


def test_siblings_that_read_do_not_vouch_for_what_may_act(workspace):
    tools = [define("frobnicate"), define("zork"), define("hold", "Freeze prices"), define("memo", "Memo", text=TEXT)]
    assert [reads(workspace, [tool, *READERS])[0] for tool in tools] == [False] * 4


def test_a_compound_in_a_name_keeps_its_label(workspace):
    assert drafts(workspace, [define("get_order_history")])[0]["returns"] == ["private"]


def test_a_coin_or_a_page_is_no_secret(workspace):
    plain = [
        define("get_token_price", token=TEXT),
        define("get_quote", sellToken=TEXT, buyToken=TEXT),
        define("get_quote", token="The token to swap"),
        define("list_rows", token="Token for the next page"),
    ]
    secret = [
        define("get_token_price", token=TEXT, symbol=TEXT),
        define("get_token_price", token="Your API token"),
        define("get_token_info", token=TEXT),
        define("list_rows", token="Access token to fetch the next page"),
    ]
    assert [it["secret_args"] for it in drafts(workspace, plain + secret)] == [[]] * 4 + [["token"]] * 4
