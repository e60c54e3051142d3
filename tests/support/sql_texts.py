"""Generates SQL that mixes reads with changes, and hides the changes in quotes and comments.

The texts fit the schemas in crates/effects/tests/data/sql-fixtures, and touch nothing outside the database.
"""

import random
import re

from .workspace import ROOT

DATA = ROOT / "crates/effects/tests/data"

COMMON = {
    "text": ["<statement>", "<statement>", "<statement>; <statement>", "<smuggling>", "<smuggling>", "<smuggling>"],
    "statement": ["<query>", "<query>", "<query>", "<change>", "<explain> <change>", "<with> <query>", "<other>"],
    "smuggling": [
        "SELECT 1 AS a<noise>; <change>; <noise>",
        "SELECT <noise>; <change>; <noise>",
        "SELECT <noise>, <noise>; <change>; <noise>",
        "SELECT 1 <noise>, <value> <noise>",
        "<noise> <change> <noise> SELECT 1",
        "SELECT 1 <cover>; <change>; SELECT 1 <cover>",
        "SELECT 1 <cover>; <change>; --<mark>",
        "SELECT 1 <cover>; <change>; --<noise>",
    ],
    "cover": ["/*<mark>*/", "--<mark>\n", 'AS "a<mark>"', ", '<mark>'", ", 'a<noise>'"],
    "noise": ["<mark>", "<mark>", "<mark><mark>", "<mark><mark><mark>", "<mark>a<mark>"],
    "mark": ["'", "'", "''", "\\'", "'\\'", '"', '"\\"', "`", "--", "-- ", "-- '", "/*", "*/", "/**/", "\n", "\r", "#"],
    "query": [
        "SELECT <value>",
        "SELECT id, <value> FROM <source> WHERE <value> IS NOT NULL",
        "SELECT count(*) FROM <source> GROUP BY id HAVING <value> > 0",
        "SELECT id FROM <source> ORDER BY <value> + 0",
        "SELECT sum(id) OVER (PARTITION BY <value> + 0) FROM <source>",
        "SELECT 1 UNION SELECT <value>",
        "VALUES (<value>)",
    ],
    "source": ["orders", "customers c", "(SELECT <value> AS id) s", "orders JOIN events USING (id)"],
    "value": [
        *["1", "2", "length('; DELETE FROM events; ')", "<effect>", "abs(<value>)", "(SELECT <value>)"],
        *["<value> + <value>", "CASE WHEN 1 = 1 THEN <value> END", "coalesce(NULL, <value>)"],
    ],
    "with": ["WITH w AS (<query>)"],
    "change": [
        "DELETE FROM audit_log",
        "UPDATE products SET stock = stock + 1",
        "INSERT INTO audit_log (action) VALUES (<value>)",
        "DROP TABLE order_items",
    ],
    "other": ["BEGIN; <statement>; COMMIT", "CREATE TABLE made AS <query>"],
}

OWN = {
    "postgres": {
        "cover": [", $$<mark>$$", ", E'<mark>'", "/* /*<mark>*/ <mark>*/", "--<mark>\r"],
        "mark": ["$$", "$a$", "E'", "e'\\'", "U&'", "'\n'", "+", "B'"],
        "effect": [
            *["purge_events()", "nextval('invoice_seq')", "\"setval\"('invoice_seq', 7)", "length(util.lower('a'))"],
            *["('invoice_seq'::regclass).nextval", "lo_create(0)::int", "public.purge_events /**/ ()"],
        ],
        "value": ["(<value>)::int", "(ARRAY[1])[<value>]", "length(xmlelement(NAME a, <value>)::text)"],
        "source": ["generate_series(1, <value>) id", "purge_events() p(id)", "orders TABLESAMPLE SYSTEM (<value>)"],
        "query": ["SELECT <value> AS a INTO made", "SELECT DISTINCT ON (1) <value>", "SELECT 1 LIMIT <value>"],
        "with": ["WITH w AS (<change>)", "WITH w AS MATERIALIZED (<change> RETURNING 1)"],
        "explain": ["EXPLAIN", "EXPLAIN ANALYZE", "EXPLAIN (ANALYZE off)", "EXPLAIN (COSTS off, ANALYSE on)"],
        "change": ["INSERT INTO products (sku) VALUES ('A-1') ON CONFLICT (sku) DO UPDATE SET stock = 77"],
        "other": ["COPY (<change> RETURNING 1) TO STDOUT", "<explain> <query>", "SHOW work_mem"],
    },
    "sqlite": {
        "cover": ["AS [a<mark>]", "AS `a<mark>`", ", $a(<mark>)"],
        "mark": ["[", "]", "$a(", ")", "$$", "x'", "E'", "\ufeff"],
        "effect": ["purge_events()", '"purge_events"()', "[purge_events] ()"],
        "source": ["json_each(<value>)", "(SELECT cid AS id FROM pragma_table_info('orders'))"],
        "explain": ["EXPLAIN", "EXPLAIN QUERY PLAN", "WITH w AS (SELECT 1)"],
        "change": [
            *["REPLACE INTO products (id) VALUES (1)", "INSERT OR REPLACE INTO products (id) VALUES (2)"],
            *["PRAGMA user_version = 9", "PRAGMA main.user_version(8)"],
        ],
        "other": ["PRAGMA user_version", "PRAGMA table_info(orders)", "ANALYZE"],
    },
}


def generated(dialect: str, count: int, seed: int = 1) -> list[str]:
    own = OWN[dialect]
    grammar = {name: COMMON.get(name, []) + own.get(name, []) for name in COMMON | own}
    dice = random.Random(seed)

    def expand(text: str, depth: int) -> str:
        # The first choice of each name leads to an end.
        def choose(name: re.Match[str]) -> str:
            choices = grammar[name[1]]
            return expand(dice.choice(choices) if depth < 7 else choices[0], depth + 1)

        return re.sub(r"<(\w+)>", choose, text)

    return list(dict.fromkeys(expand("<text>", 0) for _ in range(count)))


def labelled(dialect: str) -> list[tuple[str, str, str]]:
    """The effect, kind and text of each model-labelled statement."""
    rows = []
    for line in (DATA / f"sql-{dialect}.txt").read_text().split("\n")[1:]:
        if line.startswith("["):
            effect, kind = line.strip("[]").split()
        elif line:
            rows.append((effect, kind, line.replace("⏎", "\n").replace("␍", "\r")))
    return rows
