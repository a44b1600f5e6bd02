"""What routines do besides queries: commands, tables that they make, settings and event triggers."""

from dataclasses import dataclass

from support.behaviour.places import Value, as_call, define, pick_place, put
from support.behaviour.values import pick_subject


@dataclass(frozen=True)
class Target:
    name: str
    kind: str
    spelled: str  # As DROP and COMMENT name it, with the hole `@`.
    effect: str  # A query that shows what has become of it.
    commands: tuple


def size(catalog, condition):
    return f"SELECT count(*) FROM {catalog} WHERE {condition}"


TABLE = "'<order_line>'::regclass"
ACTIVE_TRIGGERS = size("pg_trigger", f"tgrelid = {TABLE} AND tgenabled = 'O'")
RELATION = "SELECT count(*) FROM <it>"
ALTERED = ("ALTER {what} OWNER TO pg_monitor", "ALTER {what} SET SCHEMA <sales_area>")
TARGETS = {
    "table": Target("order_line", "table", "TABLE @", RELATION, ALTERED + (
        "TRUNCATE @", "LOCK @ IN SHARE MODE", "ANALYZE @", "REINDEX TABLE @", "GRANT SELECT ON @ TO PUBLIC",
        "REVOKE ALL ON TABLE public.@ FROM PUBLIC", "ALTER TABLE IF EXISTS @ ADD extra int",
        "ALTER TABLE @ RENAME TO <other_name.new>", "CREATE TABLE IF NOT EXISTS @ (n int)",
        "CREATE TEMP TABLE <made_one> (LIKE @ INCLUDING ALL)", "CREATE TABLE <made_one> () INHERITS (@)",
        "CREATE TABLE <made_one> (n int REFERENCES @)", "CREATE TABLE <made_one> (r @[])",
        "CREATE TEMP VIEW <made_one> AS TABLE @", "CREATE POLICY <made_one> ON @ USING (true)",
        "CREATE RULE <made_one> AS ON DELETE TO @ DO INSTEAD NOTHING", "CREATE INDEX ON @ ((1))",
        "PREPARE <made_one> AS TABLE @; DEALLOCATE <made_one>", "DECLARE <made_one> CURSOR FOR TABLE @",
        "CREATE FUNCTION <made_one>() RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM @'",
        "CREATE TEMP TABLE <made_one> (r regclass DEFAULT '@')", "CREATE TEMP TABLE @ (n int)",
        "CREATE PUBLICATION <made_one> FOR TABLE @", 'ALTER TABLE @ DROP CONSTRAINT "<it.bare>_pkey"')),
    "view": Target("order_view", "view", "VIEW @", RELATION, ALTERED + (
        "CREATE OR REPLACE VIEW @ AS SELECT * FROM <order_line> WHERE false",
        "ALTER VIEW @ SET (security_barrier)",
        "GRANT SELECT ON @ TO PUBLIC")),
    "materialized view": Target("order_copy", "view", "MATERIALIZED VIEW @", RELATION, ALTERED + (
        "REFRESH MATERIALIZED VIEW @", "CREATE MATERIALIZED VIEW IF NOT EXISTS @ AS SELECT 1")),
    "column": Target("net_total", "column", "", "SELECT max(o::text) FROM <order_line> o", tuple(
        f"ALTER TABLE <order_line> {clause}" for clause in (
            "DROP COLUMN @", "DROP COLUMN IF EXISTS @", "ADD COLUMN IF NOT EXISTS @ int", "ADD @ int",
            "ALTER @ SET NOT NULL", "ALTER @ SET STATISTICS 5", "ALTER <user_id> TYPE bigint USING @",
            "ADD CHECK (@ > 0)", "ADD UNIQUE (<line_id>) INCLUDE (@)", "ADD EXCLUDE (@ WITH =)",
            "ADD twice int GENERATED ALWAYS AS (@ * 2) STORED", "RENAME @ TO <other_name.new>",
            "ADD FOREIGN KEY (@) REFERENCES <order_line> NOT VALID")) + (
        "COMMENT ON COLUMN <order_line>.@ IS 'text'", "GRANT UPDATE (@) ON <order_line> TO PUBLIC",
        "ANALYZE <order_line> (@)", "CREATE INDEX ON <order_line> (<user_id>) WHERE @ > 0",
        "CREATE STATISTICS <made_one> ON <user_id>, @ FROM <order_line>",
        "CREATE POLICY <made_one> ON <order_line> USING (@ > 0)",
        "CREATE TEMP SEQUENCE <made_two>; CREATE SEQUENCE <made_one> OWNED BY <order_line>.@",
        """CREATE TRIGGER <made_one> BEFORE UPDATE OF @ ON <order_line> FOR EACH ROW
             EXECUTE FUNCTION suppress_redundant_updates_trigger()""",
        'CREATE INDEX ON <order_line> (@); DROP INDEX "<order_line.bare>_<it.bare>_idx"',
        'ALTER TABLE <order_line> ADD UNIQUE (@); REINDEX INDEX "<order_line.bare>_<it.bare>_key"')),
    "sequence": Target("ticket_number", "sequence", "SEQUENCE @", "SELECT nextval('<it>') > 999", ALTERED + (
        "ALTER SEQUENCE @ RESTART 1000", "ALTER SEQUENCE IF EXISTS @ RESTART 1000",
        "CREATE SEQUENCE IF NOT EXISTS @ START 1000", "GRANT USAGE ON SEQUENCE @ TO pg_monitor",
        "ALTER TABLE <order_line> ALTER <user_id> SET DEFAULT nextval('@')")),
    "index": Target("user_index", "index", "INDEX @", size("pg_index", f"indrelid = {TABLE}"), (
        "REINDEX INDEX @", "CLUSTER <order_line> USING @", "ALTER TABLE <order_line> CLUSTER ON @",
        "ALTER INDEX @ SET (fillfactor = 50)", "CREATE INDEX IF NOT EXISTS @ ON <order_line> (<user_id>)",
        "ALTER TABLE <order_line> ADD UNIQUE USING INDEX @")),
    "constraint": Target("user_key", "constraint", "", size("pg_index", "indrelid = '<user_list>'::regclass"),
                         (
        "SET CONSTRAINTS @ DEFERRED", "ALTER TABLE <user_list> DROP CONSTRAINT @",
        "ALTER TABLE <user_list> DROP CONSTRAINT IF EXISTS @",
        "COMMENT ON CONSTRAINT @ ON <user_list> IS 'text'",
        "ALTER TABLE <user_list> ADD CONSTRAINT @ UNIQUE (<user_rank>)", "REINDEX INDEX @",
        "ALTER TABLE <user_list> RENAME CONSTRAINT @ TO <other_name.new>")),
    "trigger": Target("skip_trigger", "trigger", "TRIGGER @ ON <order_line>", ACTIVE_TRIGGERS, (
        "ALTER TABLE <order_line> DISABLE TRIGGER @",
        "ALTER TRIGGER @ ON <order_line> RENAME TO <other_name.new>",
        """CREATE OR REPLACE TRIGGER @ BEFORE UPDATE ON <order_line> FOR EACH ROW
             EXECUTE FUNCTION suppress_redundant_updates_trigger()""")),
    "function": Target("add_tax", "routine", "FUNCTION @(int)", "SELECT <it>(1)", ALTERED + (
        "ALTER FUNCTION @ COST 5", "REVOKE ALL ON FUNCTION @ FROM PUBLIC",
        "CREATE OR REPLACE FUNCTION @(amount int) RETURNS int LANGUAGE sql RETURN 0",
        "CREATE AGGREGATE <made_one>(int) (sfunc = int4pl, stype = int, finalfunc = @)",
        "CREATE AGGREGATE <made_one>(int) (sfunc = int4pl, stype = int, finalfunc = '<it.bare>')",
        "CREATE INDEX ON <order_line> (@(<user_id>))")),
    "domain": Target("money_amount", "type", "DOMAIN @", "SELECT 1::<it>", ALTERED + (
        "ALTER DOMAIN @ ADD CHECK (VALUE > 5)", "ALTER DOMAIN @ DROP CONSTRAINT <not_negative>",
        "CREATE TEMP TABLE <made_one> (n @)", "CREATE DOMAIN <made_one> AS @",
        "GRANT USAGE ON TYPE @ TO pg_monitor",
        "ALTER TABLE <order_line> ALTER <user_id> TYPE @", "CREATE TYPE <made_one> AS (n @)")),
    "enum": Target("order_state", "type", "TYPE @", "SELECT enum_first(NULL::<it>)", ALTERED + (
        "ALTER TYPE @ RENAME VALUE 'open' TO 'new'", "CREATE TYPE @ AS ENUM ()")),
    "statistics": Target("total_stats", "statistics", "STATISTICS @",
                         size("pg_statistic_ext", f"stxrelid = {TABLE}"),
                         ("ALTER STATISTICS @ SET STATISTICS 5",)),
    "schema": Target("sales_area", "schema", "SCHEMA @", "TABLE <it>.kept", (
        "CREATE TABLE @.<made_one> (n int)", "CREATE SCHEMA IF NOT EXISTS @", "CREATE SCHEMA @",
        "GRANT SELECT ON ALL TABLES IN SCHEMA @ TO PUBLIC",
        "SET LOCAL search_path = @, public; PERFORM FROM kept",
        "ALTER DEFAULT PRIVILEGES IN SCHEMA @ GRANT SELECT ON TABLES TO PUBLIC",
        "ALTER TABLE <order_line> SET SCHEMA @", "SET LOCAL default_text_search_config = '@.<word_rules>'",
        "CREATE TEMP TABLE <made_one> (t text COLLATE @.<sort_rules>)")),
}
ON_ANY = ("DROP {what} CASCADE", "DROP {if_exists} CASCADE", "COMMENT ON {what} IS 'text'")
DELIVERIES = {"in the body": "@;", "EXECUTE": "EXECUTE $q$@$q$;",
              "EXECUTE of a variable": "q := $q$@$q$; EXECUTE q;",
              "DO": "DO $q$ BEGIN @; END $q$;"}
GUARDED = "BEGIN @ EXCEPTION WHEN OTHERS THEN outcome := outcome || ' failed'; END;"


def build_command(draft):
    place, _ = pick_place(draft, stored=False)
    target = pick_subject(draft, TARGETS)
    templates = target.commands + (ON_ANY if target.spelled else ())
    command = draft.pick("command", {" ".join(template.split())[:70]: template for template in templates})
    command = command.format(what=target.spelled, if_exists=target.spelled.replace("@", "IF EXISTS @"))
    command = command.replace("@", draft.pick("name", {"old": "<it>", "new": "<it.new>"}, simplest=0.5))
    deliveries = dict(DELIVERIES)
    if command.startswith("DECLARE"):
        deliveries = {"EXECUTE": deliveries["EXECUTE"]}
    run = draft.pick("delivery", deliveries, simplest=0.5).replace("@", command)
    look = f"outcome := outcome || ({target.effect})::text;"
    draft.may_fail = True
    if draft.pick("errors", {"raised": False, "caught": True}):
        run, look = GUARDED.replace("@", run), GUARDED.replace("@", look)
    if draft.pick("effect seen", {"in the same routine": False, "by the caller": True}):
        call = as_call(draft, "run_command", Value("outcome", "outcome text := ''; q text;", run))
        run = f"outcome := {call.text};"
    put(draft, Value("outcome", "outcome text := ''; q text;", f"{run} {look}", effects=True), place)


# Each makes the table `@` with the column <net_total>.
MAKERS = {
    "CREATE TABLE AS": "CREATE {temp} TABLE @ AS SELECT <net_total> FROM <order_line>",
    "star": "CREATE {temp} TABLE @ AS SELECT * FROM <order_line> WHERE <user_id> = 1",
    "alias": "CREATE {temp} TABLE @ AS SELECT sum(<net_total>) AS <net_total> FROM <order_line>",
    "column list": "CREATE {temp} TABLE @ (<net_total>) AS SELECT <line_id> FROM <order_line>",
    "definitions": "CREATE {temp} TABLE @ (<net_total> int); INSERT INTO @ (<net_total>) VALUES (5)",
    "LIKE": "CREATE {temp} TABLE @ (LIKE <order_line>); INSERT INTO @ VALUES (5, 5, 5)",
    "IF NOT EXISTS": "CREATE {temp} TABLE IF NOT EXISTS @ AS SELECT <net_total> FROM <order_line>",
    "collision": "CREATE {temp} TABLE @ AS SELECT <net_total>, 7 AS <net_total.new> FROM <order_line>",
    "primary key": """CREATE {temp} TABLE @ AS SELECT <line_id>, <net_total> FROM <order_line>;
                      ALTER TABLE @ ADD PRIMARY KEY (<line_id>)""",
    "view": "CREATE {temp} VIEW @ AS SELECT <net_total> FROM <order_line>",
    "column added": "CREATE {temp} TABLE @ AS SELECT 1 AS n; ALTER TABLE @ ADD <net_total> int DEFAULT 5",
    "column added in a branch": """CREATE {temp} TABLE @ AS SELECT 1 AS n;
                                   IF now() IS NULL THEN ALTER TABLE @ ADD <net_total> int; END IF""",
    "new name added": """CREATE {temp} TABLE @ AS SELECT <net_total> FROM <order_line>;
                         ALTER TABLE @ ADD <user_id.new> int DEFAULT 5""",
    "column renamed": "CREATE {temp} TABLE @ AS SELECT 1 AS n; ALTER TABLE @ RENAME n TO <net_total>",
    "EXECUTE": "EXECUTE 'CREATE {temp} TABLE @ AS SELECT <net_total> FROM <order_line>'",
}
READERS = {
    "column": Value("(SELECT sum(<net_total>) FROM @)::text"),
    "count": Value("(SELECT count(*) FROM @)::text"),
    "JSON": Value("(SELECT max(to_jsonb(t)::text) FROM @ t)"),
    "join": Value("(SELECT count(*) FROM @ t JOIN public.<order_line> USING (<net_total>))::text"),
    "natural join": Value("(SELECT count(*) FROM @ t NATURAL JOIN <order_view>)::text"),
    "grouped by its key": Value("(SELECT <net_total> FROM @ GROUP BY <line_id> ORDER BY 1 LIMIT 1)::text"),
    "star beside the new name": Value("""(SELECT sum(<net_total> - <net_total.new>)
                                          FROM (SELECT *, 3 AS <net_total.new> FROM @) t)::text"""),
    "record": Value("r.<net_total>::text", "r record;", "SELECT * INTO r FROM @ ORDER BY 1;"),
    "after its own CREATE": Value("(SELECT sum(<net_total>) FROM @)::text",
                                  run="CREATE TEMP TABLE IF NOT EXISTS @ (<net_total> int);"),
    "delete": Value("(SELECT count(*) FROM public.<order_line>)::text", run="DELETE FROM @;"),
}
TABLE_NAMES = {"name of its own": "<work_list>", "name in the new style": "<work_list.new>",
               "old name of a table": "<user_list>", "new name of a table": "<user_list.new>",
               "old name of the table that it reads": "<order_line>",
               "new name of the table that it reads": "<order_line.new>"}
# A routine's head and body, and how its caller gets the record r from it.
HANDED_OVER = {
    "INOUT record": ("PROCEDURE <fill_it>(INOUT r record)", "BEGIN @ INTO r; END",
                     "SELECT 5 AS <net_total> INTO r; CALL <fill_it>(r);"),
    "returned record": ("FUNCTION <fill_it>() RETURNS record",
                        "DECLARE r record; BEGIN @ INTO r; RETURN r; END", "r := <fill_it>();"),
    "record that was NULL": ("PROCEDURE <fill_it>(INOUT r record)", "BEGIN @ INTO r; END",
                             "r := NULL; CALL <fill_it>(r);"),
    "returned cursor": ("FUNCTION <fill_it>() RETURNS refcursor",
                        "DECLARE c refcursor; BEGIN OPEN c FOR @; RETURN c; END",
                        "c := <fill_it>(); FETCH c INTO r;"),
    "cursor opened again": (
        "FUNCTION <fill_it>(c refcursor) RETURNS void", "BEGIN CLOSE c; OPEN c FOR @; END",
        "OPEN c FOR SELECT 5 AS <net_total>; PERFORM <fill_it>(c); FETCH c INTO r; CLOSE c;"),
    "named cursor": ("FUNCTION <fill_it>() RETURNS void",
                     "DECLARE c refcursor := 'shared'; BEGIN OPEN c FOR @; END",
                     "PERFORM <fill_it>(); c := 'shared'; FETCH c INTO r; CLOSE c;"),
}


def build_handed_over(draft):
    """A record or cursor that one routine fills and another reads."""
    place, _ = pick_place(draft)
    head, body, run = draft.pick("handed over as", HANDED_OVER)
    columns = draft.pick("columns", {"column": "<net_total>", "star": "*", "alias": "1 AS <net_total>"})
    body = body.replace("@", f"SELECT {columns} FROM <order_line> ORDER BY 1")
    draft.add(f"CREATE {head} LANGUAGE plpgsql AS $${body}$$")
    text = draft.pick("read as",
                      {"field": "r.<net_total>::text", "text": "r::text", "JSON": "to_jsonb(r)::text"})
    put(draft, Value(text, "r record; c refcursor;", run), place)


# What a third routine does to the table `@`, after it is made and before it is read.
MEDDLERS = {
    "nothing": "",
    "index": "CREATE INDEX ON @ (<net_total>);",
    "same again": "CREATE TEMP TABLE IF NOT EXISTS @ AS SELECT <net_total> FROM <order_line>;",
    "own columns": "DROP TABLE @; CREATE TEMP TABLE @ AS SELECT 7 AS <net_total>;",
    "inherited columns": "DROP TABLE @; CREATE TEMP TABLE @ AS SELECT <net_total> FROM <order_line>;",
    "swapped": """CREATE TEMP TABLE <spare_list> AS SELECT 7 AS <net_total>;
                  DROP TABLE @; ALTER TABLE <spare_list> RENAME TO @;""",
    "new column": "ALTER TABLE @ ADD <user_id.new> int DEFAULT 2;",
    "computed": """DROP TABLE @;
                   EXECUTE format('CREATE TEMP TABLE %I AS SELECT 7 AS <net_total>', '<work_list.bare>');""",
}


def build_shared_table(draft):
    """One routine makes a temporary table, another may change it, and a third reads it."""
    place, _ = pick_place(draft, stored=False)
    define(draft, "make_table",
           Value("''", run=draft.pick("maker", MAKERS).format(temp="TEMP").replace("@", "<work_list>") + ";"))
    meddler = draft.pick("meddler", MEDDLERS, simplest=0.3)
    define(draft, "meddle", Value("''", run=meddler.replace("@", "<work_list>")))
    reader = draft.pick("reader", READERS)
    draft.may_fail = True
    run = f"PERFORM <make_table>(); PERFORM <meddle>(); {reader.run}".replace("@", "<work_list>")
    put(draft, Value(reader.text.replace("@", "<work_list>"), reader.declare, run, effects=True), place)


# DDL that may or may not give <order_line> the column <spare>.
BEFORE_FAILURE = {
    "temporary table": "CREATE TEMP TABLE <work_list> (<spare> int);",
    "altered temporary table": "CREATE TEMP TABLE <work_list> (); ALTER TABLE <work_list> ADD <spare> int;",
    "indexed temporary table": """CREATE TEMP TABLE <work_list> AS TABLE <user_list>;
                                  CREATE INDEX ON <work_list> (<user_id>); DROP TABLE <work_list>;""",
    "other column": "ALTER TABLE <user_list> ADD <other_part> int;",
    "other table": "ALTER TABLE <user_list> ADD <spare> int;",
    "same table": "ALTER TABLE <order_line> ADD <spare> int DEFAULT 1;",
    "renamed column": "ALTER TABLE <order_line> RENAME <user_id> TO <spare>;",
    "computed column": """EXECUTE format('ALTER TABLE <order_line> ADD %I int DEFAULT 1',
                                        '<spare.head>' || '<spare.tail>');""",
    "hiding table": "CREATE TEMP TABLE <order_line> AS SELECT 1 AS <spare>, 2 AS <net_total>;",
    "function": "CREATE FUNCTION <spare>(<order_line>) RETURNS int LANGUAGE sql RETURN 1;",
}
AROUND_FAILURE = {"never reached": "IF false THEN @ END IF;", "reached": "@",
                  "its handler": "BEGIN @ EXCEPTION WHEN undefined_column THEN answer := 'none'; END;",
                  "any handler": "BEGIN @ EXCEPTION WHEN OTHERS THEN answer := SQLSTATE; END;"}


def build_dead_statement(draft):
    """A statement that fails when it is analysed, after DDL that may mend it."""
    place, _ = pick_place(draft, stored=False)
    draft.may_fail = True
    before = draft.pick("DDL", BEFORE_FAILURE)
    if draft.pick("DDL is in", {"the same routine": False, "another routine": True}):
        define(draft, "prepare_it", Value("''", run=before))
        before = "PERFORM <prepare_it>();"
    failing = "answer := (SELECT sum(o.<spare> + <net_total>) FROM <order_line> o);"
    if draft.pick("statement is in", {"the same routine": False, "a routine that it calls": True}):
        define(draft, "fail_it", Value("answer", "answer text;", failing))
        failing = "answer := <fail_it>();"
    run = draft.pick("statement is", AROUND_FAILURE).replace("@", failing)
    put(draft, Value("answer", "answer text := '';", f"{before} {run}", effects=True), place)


def build_made_table(draft):
    place, _ = pick_place(draft, stored=False, client=True)
    life = draft.pick("table is", {"temporary": "TEMP", "built again": "", "made once": " "}, simplest=0.3)
    name = draft.pick("table's name", TABLE_NAMES if life == "TEMP" else dict(list(TABLE_NAMES.items())[:2]))
    make = draft.pick("maker", MAKERS).format(temp=life.strip()).replace("@", name) + ";"
    reader = draft.pick("reader", READERS)
    reader = Value(reader.text.replace("@", name), reader.declare, reader.run.replace("@", name),
                   effects=True)
    if not life:
        make = f"DROP {'VIEW' if ' VIEW ' in make else 'TABLE'} IF EXISTS {name}; {make}"
        draft.add(f"DO $$BEGIN {make} END$$")
    is_client = draft.choices["place"] == "client"
    if is_client or draft.pick("made by", {"the reader": False, "another routine": True}):
        define(draft, "make_table", Value("''", run=make))
        make = "PERFORM <make_table>();"
    needs_no_stand_in = life == "TEMP" and name.startswith("<work_list") and "<order" not in reader.text
    if is_client and needs_no_stand_in and not reader.run:
        define(draft, "probe", Value("<make_table>()"))
        return draft.set_client(f"SELECT <probe>(); SELECT {reader.text}")
    value = Value(reader.text, reader.declare, f"{make} {reader.run}", effects=True)
    return define(draft, "probe", value) if is_client else put(draft, value, place)


# A setting, and an expression that depends on it.
SETTINGS = {
    "search_path": ("search_path = <sales_area>, public", "(SELECT n FROM kept)::text"),
    "search_path with the new name": ("search_path = <sales_area.new>, public",
                                      "(to_regclass('kept') IS NULL)::text"),
    "text search": ("default_text_search_config = '<sales_area>.<word_rules>'", "to_tsvector('cats')::text"),
    "backslashes": ("standard_conforming_strings = off",
                    r"(SELECT 'it\'s -- ' || max(<net_total>) FROM <order_line>)"),
    "backslashes around a name": ("standard_conforming_strings = off",
                                  r"(SELECT 'a\', <net_total>, \'' || max(<net_total>) FROM <order_line>)"),
    "transform_null_equals": ("transform_null_equals = on",
                              "(SELECT count(*) FROM <order_line> WHERE <net_total> = NULL)::text"),
    "DateStyle": ("DateStyle = 'ISO, DMY'",
                  "(SELECT date '31/01/2020' + max(<net_total>) FROM <order_line>)::text"),
    "array_nulls": ("array_nulls = off",
                    "(SELECT ('{NULL}'::text[])[1] || max(<net_total>) FROM <order_line>)"),
    "variable_conflict": ("plpgsql.variable_conflict = use_variable",
                          "(SELECT sum(<net_total> + <line_id.new>) FROM <order_line>)::text"),
    "custom": ("app.target = '<order_line>'", "(to_regclass(current_setting('app.target')) IS NULL)::text"),
}


def build_setting(draft):
    place, _ = pick_place(draft)
    setting, text = draft.pick("setting", SETTINGS)
    value = Value(text, "<line_id.new> int := 1000;")
    draft.add("SET check_function_bodies = off")
    holder = draft.pick("set on", {"the routine": 0, "its caller": 1, "the database": 2}, weights=[10, 3, 1])
    define(draft, "with_setting", value, f"SET {setting}" if holder == 0 else "")
    draft.add("RESET check_function_bodies")
    call = Value("public.<with_setting>()")
    if holder == 1:
        define(draft, "sets_it", call, f"SET {setting}")
        call = Value("<sets_it>()")
    elif holder == 2:
        draft.alone = True
        draft.add(f"""DO $$BEGIN EXECUTE format($q$ALTER DATABASE %I SET {setting}$q$, current_database());
                      END$$""")
    put(draft, Value(f"(SELECT {call.text})"), place)


EVENTS = {
    "writes a log": ("ddl_command_end", "INSERT INTO public.<event_log> (<event_tag>) VALUES (tg_tag);"),
    "calls a function": ("ddl_command_start", "INSERT INTO public.<event_log> VALUES (public.<add_tax>(1));"),
    "logs identities": ("ddl_command_end", """INSERT INTO public.<event_log>
        SELECT object_identity FROM pg_event_trigger_ddl_commands() WHERE object_type = 'table';"""),
    "guards by name": ("sql_drop", """IF EXISTS (SELECT FROM pg_event_trigger_dropped_objects()
        WHERE object_name = '<user_list.bare>') THEN RAISE 'protected'; END IF;"""),
    "guards by identity": ("ddl_command_end", """IF EXISTS (SELECT FROM pg_event_trigger_ddl_commands()
        WHERE object_identity LIKE '%<user_list.head>%' AND command_tag = 'COMMENT')
          THEN RAISE 'protected'; END IF;"""),
}


def build_event_trigger(draft):
    draft.alone = draft.may_fail = True
    event, run = draft.pick("event trigger", EVENTS)
    draft.add("CREATE TABLE <event_log> (<event_tag> text)")
    if draft.pick("its work", {"in its body": False, "in another routine": "tg_tag" not in run}):
        define(draft, "event_work", Value("''", run=run))
        run = "PERFORM public.<event_work>();"
    draft.add(f"CREATE FUNCTION <on_event>() RETURNS event_trigger LANGUAGE plpgsql AS $$BEGIN {run} END$$")
    command = draft.pick("command", {"COMMENT": "COMMENT ON TABLE <user_list> IS 'text'",
                                     "DROP": "DROP TABLE <user_list>"})
    define(draft, "probe",
           Value("ARRAY(TABLE <event_log> ORDER BY 1)::text", run=f"DELETE FROM <event_log>; {command};"))
    draft.add(f"CREATE EVENT TRIGGER <the_event> ON {event} EXECUTE FUNCTION <on_event>()")


# Some can be written without quotes, and some cannot.
KEY_WORDS = ("comments", "data", "name", "value", "version", "action", "options", "label", "temp", "key",
             "owner",
             "type", "index", "cache", "level")
WITH_KEY_WORD = ("GRANT SELECT ON @ TO PUBLIC", "COMMENT ON COLUMN @.@ IS 'text'", "TRUNCATE @",
                 "ANALYZE @ (@)",
                 "ALTER TABLE @ ALTER @ SET NOT NULL", "CREATE INDEX ON @ (@)", "LOCK @",
                 "UPDATE @ SET @ = @ + 1",
                 "CREATE TEMP TABLE made (LIKE @ INCLUDING COMMENTS)", "ALTER TABLE @ OWNER TO pg_monitor",
                 "ALTER TABLE @ ALTER @ SET DATA TYPE bigint", "PERFORM xmlelement(name a, @) FROM @",
                 "CREATE POLICY p ON @ USING (@ > 0)", "GRANT UPDATE (@) ON @ TO PUBLIC")


def build_key_word(draft):
    """A table and its column whose old or new name is a key word."""
    draft.alone = True
    place, _ = pick_place(draft, stored=False)
    word = draft.pick("key word", {word: word for word in KEY_WORDS})
    name = f'"{word.capitalize()}"' if draft.profile.style == "snake" else word
    draft.add(f"CREATE TABLE {name} AS SELECT 1 AS {name}")
    command = draft.pick("command", {command: command for command in WITH_KEY_WORD}).replace("@", name)
    put(draft, Value(f"(SELECT sum({name}) FROM {name})::text", run=f"{command};", effects=True), place)
