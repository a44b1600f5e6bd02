"""One trigger function on several tables, which tells them apart by their names or by its arguments."""

TABLES = """CREATE TABLE <parcel_list> (<item_size> int, <item_note> varchar(400));
            CREATE TABLE <parcel_log> (<item_note> varchar(400), <item_size> int);
            CREATE TABLE <letter_list> (LIKE <parcel_list>) PARTITION BY LIST (<item_size>);
            CREATE TABLE <letter_part> PARTITION OF <letter_list> DEFAULT"""
ARGUMENTS = {"parcel_list": "'<parcel_list.bare>', '<item_size.bare>', '<parcel_log>', '<item_size>'",
             "parcel_log": "'<letter_list.bare>', '<item_note.bare>', '<parcel_list>', '<item_note>'",
             "letter_list": "'<parcel_log.bare>', '<item_size.bare>', 'public.<parcel_log>', '<item_size>'"}

# Each has the text that it gives for one of the triggers, and for another.
DATA = {
    "table": ("TG_TABLE_NAME", "parcel_list", "parcel_log"),
    "partition": ("TG_RELNAME", "letter_part", "letter_list"),
    "trigger": ("TG_NAME", "parcel_list_hook", "letter_list_hook"),
    "argument with a table": ("TG_ARGV[0]", "parcel_list", "letter_list"),
    "argument with a column": ("TG_ARGV[1]", "item_size", "item_note"),
}
# Declarations, statements, and the expression that then has the datum `@`.
ROUTES = {
    "direct": ("", "", "@"),
    "default": ("v text := @;", "", "v"),
    "assignment": ("v varchar;", "v := @;", "v"),
    "two variables": ("u name := @; v text;", "v := u;", "v"),
    "one branch": ("v text;", "IF NEW.<item_size> = 1 THEN v := @; END IF;", "coalesce(v, '<one.bare>')"),
    "overwritten": ("v text := @;", "IF NEW.<item_size> = 2 THEN v := '<one.bare>'; END IF;", "v"),
    "assigned datum": ("", "IF NEW.<item_size> = 2 THEN @ := '<one.bare>'; END IF;", "@"),
    "lower case": ("", "", "lower(@)"),
}
# Statements that put something into `r`.
USES = {
    "equal": "r := @ = '<one.bare>';",
    "new name": "r := @ = '<one.new_bare>';",
    "both names": "r := @ = '<one.bare>' OR @ = '<one.new_bare>';",
    "list": "r := @ NOT IN ('<one.bare>', '<other.bare>', 'none');",
    "array": "r := @ = ANY ('{<one.bare>,<other.bare>}');",
    "CASE expression": "r := CASE @ WHEN '<one.bare>' THEN '<one.bare>' WHEN '<other.bare>' THEN 'x' END;",
    "CASE statement": "CASE @ WHEN '<one.bare>' THEN r := '<one.bare>'; ELSE r := 'other'; END CASE;",
    "prefix": "r := @ LIKE '<one.head>%';",
    "regular expression": "r := @ ~ '^(<one.bare>|x)$';",
    "with the schema": "r := TG_TABLE_SCHEMA || '.' || @ = 'public.<one.bare>';",
    "order": "r := @ < 'a' COLLATE \"C\";",
    "length": "r := length(@) > 14;",
    "equal to the table": "r := @ = TG_TABLE_NAME;",
    "among the arguments": "r := @ = ANY (TG_ARGV);",
    "stored": "r := @;",
    "key": "r := to_jsonb(NEW) ->> @::text;",
    "key and stored": "r := concat(to_jsonb(NEW) ->> @::text, @);",
    "key and tested": "r := concat(to_jsonb(NEW) ->> @::text, @ = '<one.bare>');",
    "key taken out": "r := to_jsonb(NEW) - @::text = to_jsonb(NEW);",
    "keys taken out": "r := concat(to_jsonb(NEW) - TG_ARGV = to_jsonb(NEW), @ IS NULL);",
    "looked up": "r := to_regclass(quote_ident(@)) IS NULL;",
    "looked up as SQL": "r := concat(to_regclass(TG_ARGV[2]) IS NULL, @ = '<one.bare>');",
    "in a catalog": "r := EXISTS (SELECT FROM pg_class WHERE relname = @);",
    "executed as a table": "EXECUTE format('SELECT count(<item_size>) FROM %I', @) INTO r;",
    "executed with a suffix": "EXECUTE format('SELECT count(<item_size>) FROM %I', @ || 'SUFFIX') INTO r;",
    "with a suffix and stored": """r := @ || 'SUFFIX';
                                   EXECUTE format('SELECT count(*) || $1 FROM %I', r) INTO r USING r;""",
    "own table": "EXECUTE format('SELECT count(<item_size>) FROM %s', TG_RELID::regclass) INTO r;",
    "own table as a string": "EXECUTE format('SELECT %L', TG_RELID::regclass) INTO r;",
    "executed as a field": "EXECUTE 'SELECT ($1).' || quote_ident(@) INTO r USING NEW;",
    "executed as a string": "EXECUTE format('SELECT %L', @) INTO r;",
    "executed and stored": "EXECUTE format('SELECT count(*) || $1 FROM %I', @) INTO r USING @;",
    "executed as SQL": "EXECUTE format('SELECT count(%s) FROM %s', TG_ARGV[3], TG_ARGV[2]) INTO r;",
}


def build(draft):
    datum, draft.aliases["one"], draft.aliases["other"] = draft.pick("datum", DATA)
    declare, run, value = (part.replace("@", datum) for part in draft.pick("route", ROUTES, simplest=0.4))
    use = draft.pick("use", USES).replace("@", value)
    draft.add(TABLES)
    if "SUFFIX" in use:
        for table in (*ARGUMENTS, "letter_part"):
            draft.add(f"CREATE TABLE <{table}_history> AS SELECT 1 AS <item_size>")
        use = use.replace("SUFFIX", draft.spellings("a_history")[0].removeprefix(draft.spellings("a")[0]))
    draft.add(f"""CREATE FUNCTION <the_routine>() RETURNS trigger LANGUAGE plpgsql AS $body$
                    DECLARE r text; {declare}
                    BEGIN
                      {run} BEGIN {use} EXCEPTION WHEN OTHERS THEN r := SQLSTATE; END;
                      NEW.<item_note> := r; RETURN NEW;
                    END $body$""")
    for table, arguments in ARGUMENTS.items():
        draft.add(f"""CREATE TRIGGER <{table}_hook> BEFORE INSERT ON <{table}> FOR EACH ROW
                        EXECUTE FUNCTION <the_routine>({arguments})""")
    writes = " ".join(f"INSERT INTO <{table}> (<item_size>) VALUES (1), (2);" for table in ARGUMENTS)
    notes = ", ".join(f"ARRAY(SELECT <item_note> FROM <{table}> ORDER BY <item_size>)" for table in ARGUMENTS)
    draft.add(f"""CREATE FUNCTION <probe>() RETURNS text LANGUAGE sql
                    AS $body$ {writes} SELECT concat({notes}) $body$""")
