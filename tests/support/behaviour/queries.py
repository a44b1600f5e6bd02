"""Names in plain SQL, nearly all of which a rename can keep working.

A query has a relation `{rows}` with the alias o, a term `{term}` over a column, and perhaps a rival: a
variable or parameter that already has a name that the rename brings.
"""

from dataclasses import replace

from support.behaviour.places import Value, pick_place, put, values, within

RELATIONS = values({
    "table": "<order_line> o",
    "qualified table": "public.<order_line> AS o",
    "view": "<order_view> o",
    "materialized view": "<order_copy> o",
    "function": "<all_orders>() o",
    "star in a subquery": "(SELECT * FROM <order_line>) o",
    "columns of a subquery": "(SELECT <line_id>, <user_id>, <net_total> FROM <order_line>) o",
    "aliases that repeat the names":
        "(SELECT <line_id> AS <line_id>, <user_id>, <net_total> + 0 AS <net_total> FROM <order_line>) o",
    "column list": "<order_line> o (<user_id>, <line_id>)",
    "UNION": "(TABLE <order_line> UNION SELECT * FROM <order_view>) o",
    "CTE": "(WITH c AS (SELECT * FROM <order_line>) SELECT * FROM c) o",
    "CTE with the old name":
        "(WITH <order_line> AS (TABLE <order_view> ORDER BY 1 LIMIT 2) TABLE <order_line>) o",
    "CTE with the new name": "(WITH <order_line.new> AS (SELECT 1) TABLE <order_line>) o",
    "recursive CTE": """(WITH RECURSIVE c AS (SELECT * FROM <order_line> WHERE <line_id> = 1 UNION
                         SELECT n.* FROM <order_line> n JOIN c ON n.<line_id> = c.<line_id> + 1)
                           TABLE c) o""",
    "join with USING": "(<order_line> JOIN <user_list> USING (<user_id>)) o",
    "natural join": "(<order_line> NATURAL JOIN <user_list>) o",
    "natural join with the new name": "(<order_line> NATURAL JOIN (SELECT 1 AS <user_id.new>) n) o",
    "natural join with the old name": "(<order_line> NATURAL JOIN (SELECT 1 AS <user_id>) n) o",
    "lateral": "<user_list> u, LATERAL (SELECT * FROM <order_line> WHERE <user_id> = u.<user_id>) o",
    "array of rows": "unnest(ARRAY(SELECT l FROM <order_line> l)) o",
    "expanded row": "(SELECT (l).* FROM <order_line> l) o",
    "VALUES": "(VALUES (1, 1, 5), (2, 2, 6)) o (<line_id>, <user_id>, <net_total>)",
    "child table": Value("<child_line> o", setup="""CREATE TABLE <child_line> () INHERITS (<order_line>);
                                                    INSERT INTO <child_line> VALUES (4, 4, 4)"""),
    "table in a schema": Value("<sales_area>.<far_line> o",
                               setup="CREATE TABLE <sales_area>.<far_line> AS TABLE <order_line>"),
    "RETURNS TABLE": Value("<some_orders>() o", setup="""
        CREATE FUNCTION <some_orders>() RETURNS TABLE (<line_id> int, <user_id> int, <net_total> int)
          LANGUAGE sql AS 'SELECT <line_id>, <user_id>, <net_total> FROM <order_line>'"""),
})
COLUMNS = {"bare": "<net_total>", "qualified": "o.<net_total>", "field": "(o).<net_total>",
           "field of a star": "(o.*).<net_total>", "as a function": "<net_total>(o)",
           "from a subquery": "(SELECT <net_total>)"}
TERMS = {
    "column": "@",
    "call": "<add_tax>(@)",
    "named argument": "public.<add_tax>(amount => @)",
    "domain": "@::<money_amount>",
    "array of a domain": "(CAST(ARRAY[@] AS <money_amount>[]))[1]",
    "composite": "(ROW(@, 1)::<price_pair>).<low_price>",
    "enum": "@ + (<order_state> 'paid' > 'open')::int",
    "sequence": "@ + (nextval('<ticket_number>') > 0)::int",
    "serial's sequence":
        "@ + (nextval(pg_get_serial_sequence('<serial_list>', '<serial_id.bare>')) > 0)::int",
    "regclass": "@ + ('<order_line>'::regclass = to_regclass('public.<order_line>'))::int",
    "regprocedure": "@ + ('<add_tax>(int)'::regprocedure::oid > 0)::int",
    "regtype": "@ + (pg_typeof(1::<money_amount>) = '<money_amount>'::regtype)::int",
    "regconfig": "@ + length(to_tsvector('<sales_area>.<word_rules>', 'the cats'))",
    "collation": "@ + ('a' < 'B' COLLATE <sales_area>.<sort_rules>)::int",
    "string with the name": "@ + length('<net_total> of <order_line>')",
    "comment with the name": "@ /* <net_total> */",
    "fixed JSON key": "(jsonb_build_object('<net_total.bare>', @) ->> '<net_total.bare>')::int",
}
SHAPES = values({
    "sum": "(SELECT sum({term}) FROM {rows} WHERE {test})::text",
    "FILTER": "(SELECT sum({term}) FILTER (WHERE {test}) FROM {rows})::text",
    "ORDER BY an alias":
        "(SELECT -({term}) AS <net_total> FROM {rows} WHERE {test} ORDER BY <net_total> LIMIT 1)::text",
    "alias with the new name":
        "(SELECT -({term}) AS <net_total.new> FROM {rows} WHERE {test} ORDER BY <net_total> LIMIT 1)::text",
    "GROUP BY":
        "ARRAY(SELECT sum({term}) FROM {rows} WHERE {test} GROUP BY ROLLUP (o.<user_id>) ORDER BY 1)::text",
    "window": """ARRAY(SELECT sum({term}) OVER w FROM {rows} WHERE {test}
                 WINDOW w AS (ORDER BY <line_id>) ORDER BY 1)::text""",
    "DISTINCT ON": """ARRAY(SELECT DISTINCT ON (o.<user_id>) {term} FROM {rows} WHERE {test}
                      ORDER BY o.<user_id>, <line_id>)::text""",
    "whole rows": "ARRAY(SELECT o::text FROM {rows} WHERE {test} AND {term} > 5 ORDER BY 1)::text",
    "outer column with the new name": """(SELECT (SELECT sum({term} + <line_id.new>) FROM {rows} WHERE {test})
                                          FROM (SELECT 1000 AS <line_id.new>) x)::text""",
    "inner column with the new name": """(SELECT sum((SELECT {term} FROM (SELECT 1000 AS <net_total.new>) x))
                                          FROM {rows} WHERE {test})::text""",
    "JSON with aliases": """(SELECT jsonb_agg(s ORDER BY s)::text
                             FROM (SELECT {term} AS <net_total> FROM {rows} WHERE {test}) s)""",
    "loop over records": Value("n::text", "n int := 0; r record;", """
        FOR r IN SELECT o.*, {term} AS t FROM {rows}
          WHERE {test} LOOP n := n + r.<net_total> + r.t; END LOOP;"""),
    "record set to NULL": Value("n::text", "n int := 0; r record; before record := NULL;", """
        FOR r IN SELECT o.*, {term} AS t FROM {rows} WHERE {test} LOOP
          IF before IS DISTINCT FROM NULL THEN n := n + before.<net_total> + before.t; before := NULL;
          ELSE before := r; END IF;
        END LOOP;"""),
    "cursor": Value("r.<net_total>::text",
                    "c CURSOR FOR SELECT o.* FROM {rows} WHERE {test} ORDER BY {term}; r record;",
                    "OPEN c; FETCH c INTO r; CLOSE c;"),
    "%TYPE": Value("n::text", "n <order_line>.<net_total>%TYPE;",
                   "SELECT max({term}) INTO n FROM {rows} WHERE {test};"),
    "%ROWTYPE": Value("r::text", "r <order_line>%ROWTYPE;",
                      "SELECT max({term}) INTO r.<net_total> FROM {rows} WHERE {test};"),
    "INSERT": Value("n::text", "n int;", """INSERT INTO <order_line> (<net_total>, <line_id>)
        SELECT max({term}), 9 FROM {rows} WHERE {test} RETURNING <net_total> INTO n;""", effects=True),
    "ON CONFLICT": Value("n::text", "n int;", """INSERT INTO <order_line> AS t (<line_id>, <net_total>)
        SELECT 1, max({term}) FROM {rows} WHERE {test} ON CONFLICT (<line_id>)
        DO UPDATE SET <net_total> = t.<net_total> + excluded.<net_total> RETURNING <net_total> INTO n;""",
                         effects=True),
    "ON CONSTRAINT": Value("FOUND::text", run="""INSERT INTO <order_line> SELECT 1, max({term}) FROM {rows}
        WHERE {test} ON CONFLICT ON CONSTRAINT "<order_line.bare>_pkey" DO NOTHING;""", effects=True),
    "UPDATE": Value("(SELECT sum(<user_rank>) FROM <user_list>)::text", effects=True, run="""
        UPDATE <user_list> SET (<user_rank>) = (SELECT max({term}) FROM {rows} WHERE {test});"""),
    "DELETE": Value("(SELECT count(*) FROM <user_list>)::text", effects=True, run="""
        DELETE FROM <user_list> WHERE <user_rank> * 9 < (SELECT max({term}) FROM {rows} WHERE {test});"""),
})
RIVALS = {"none": "", "new column name": "<user_id.new>", "new name of the summed column": "<net_total.new>",
          "new table name": "<order_line.new>", "new function name": "<add_tax.new>"}


def build(draft):
    draft.uses_old_names = draft.profile.keep_old_names
    place, limit = pick_place(draft, client=draft.uses_old_names)
    draft.uses_old_names = draft.choices["place"] == "client"
    shape = draft.pick("shape", within(SHAPES, limit), simplest=0.1)
    relation = draft.pick("relation", RELATIONS, simplest=0.2)
    # docs/old-names.md says that the catalog shows an old client a view, which has no sequence.
    terms = {name: term for name, term in TERMS.items()
             if not (draft.uses_old_names and "pg_get_serial_sequence" in term)}
    term = draft.pick("term", terms, simplest=0.2).replace("@", draft.pick("column", COLUMNS, simplest=0.3))
    rival = draft.pick("rival", RIVALS, simplest=0.6)
    draft.add(relation.setup)
    if draft.uses_old_names:
        draft.watch("ticket_number", "price_pair", "word_rules", "sort_rules")
        if draft.choices["relation"] == "qualified table":
            draft.watch("order_line")

    def fill(text):
        return text.format(rows=relation.text, term=term, test=f"o.<user_id> >= {rival or 1}")

    value = Value(fill(shape.text), fill(shape.declare), fill(shape.run), effects=shape.effects)
    if rival:
        holder = draft.pick("rival is", {"a variable": "", "a PL/pgSQL parameter": "plpgsql",
                                         "an SQL parameter": "sql", "a parameter of BEGIN ATOMIC": "atomic"})
        if not holder:
            value = replace(value, declare=f"{rival} int := 2; {value.declare}")
        else:
            body = (f"plpgsql AS $body$ {value.block('RETURN @;')} $body$" if holder == "plpgsql"
                    or value.run else
                    f"sql AS $body$ SELECT {value.text} $body$" if holder == "sql" else
                    f"sql BEGIN ATOMIC SELECT {value.text}; END")
            draft.add(f"CREATE FUNCTION <with_rival>({rival} int) RETURNS text LANGUAGE {body}")
            value = Value("(SELECT <with_rival>(2))", effects=value.effects)
    put(draft, value, place)
