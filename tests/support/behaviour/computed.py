"""SQL that a routine puts together as it runs."""

from support.behaviour.places import Value, pick_place, put, then
from support.behaviour.values import ROUTES

DECLARE = "q text; part text; parts text[]; answer text; outcome text := ''; n int := 1;"
RUN = "EXECUTE q INTO answer; outcome := concat(outcome, answer, ';');"
HEAD = "'SELECT sum(<net_total>) FROM <order_line> WHERE true'"

# Each leaves SQL in q, and has the hole `@` where that is run.
BUILDERS = {
    "variable": f"q := {HEAD}; @",
    "appended": f"q := {HEAD}; IF n = 1 THEN q := q || ' AND <user_id> = ' || n; END IF; @",
    "two branches": f"""FOR i IN 1..2 LOOP q := {HEAD};
                          IF i = 1 THEN q := q || ' AND <line_id> = 1'; ELSE q := q || ' LIMIT 1'; END IF; @
                        END LOOP;""",
    "CASE": "q := 'SELECT max(<user_id>) FROM '"
            " || CASE n WHEN 1 THEN '<user_list>' ELSE '<order_line>' END; @",
    "COALESCE": f"q := {HEAD} || coalesce(' AND <user_id> = ' || nullif(n, 1), ' AND <line_id> = 3'); @",
    "concat": f"q := concat({HEAD}, ' AND <user_id> = ' || nullif(n, 1)); @",
    "pattern in a variable": "part := 'SELECT max(%I) FROM %I';"
                             " q := format(part, '<user_id.bare>', '<user_list.bare>');"
                             " PERFORM FROM <user_list>; @",
    "array": """PERFORM FROM <order_line>, <user_list>;
                parts := ARRAY['<order_line.bare>', '<user_list.bare>'];
                FOREACH part IN ARRAY parts LOOP q := format('SELECT count(*) FROM %I', part); @ END LOOP;""",
    "name in halves": "PERFORM FROM <order_line>; part := '<order_line.head>';"
                      " q := format('SELECT count(*) FROM %I', part || '<order_line.tail>'); @",
    "carried back": f"q := {HEAD}; FOR i IN 1..2 LOOP @"
                    " q := 'SELECT max(<user_rank>) FROM <user_list>'; END LOOP;",
    "growing": f"q := {HEAD}; FOR i IN 1..2 LOOP q := q || ' AND <line_id> > ' || i; END LOOP; @",
    "handler": f"""BEGIN q := {HEAD}; n := 1 / (n - 1); q := 'SELECT 1';
                   EXCEPTION WHEN division_by_zero THEN NULL; END; @""",
    "exit": f"LOOP q := {HEAD}; EXIT WHEN n = 1; q := 'SELECT 1'; EXIT; END LOOP; @",
    "from a table": f"q := 'SELECT 1'; SELECT {HEAD} INTO q FROM <user_list>; @",
    "quoted date": f"q := {HEAD} || ' AND current_date > ''' || make_date(2000, 1, n) || ''''; @",
    "number of days":
        f"q := {HEAD} || ' AND make_interval(days => <line_id>) > interval ''' || n || ' days'''; @",
    "number in a string": f"q := {HEAD} || ' AND <free_text> > ''' || n || ' days'''; @",
    "one that is no SQL": f"""q := {HEAD}; IF n = 1 THEN q := q || ' AND (<user_id> = 1'; END IF;
                              IF n = 1 THEN q := q || ')'; END IF; @""",
    "one that is NULL": f"IF n = 1 THEN q := {HEAD}; END IF; @",
    "void": f"q := {HEAD} || pg_sleep(0); @",
    "capture": "q := 'SELECT max(<net_total>) FROM <order_line>, (SELECT 2 AS <user_id.new>) s WHERE ';"
               " q := q || 's.<user_id.new> = <user_id>'; @",
}
# What else is done with the text.
OTHER_USES = {
    "nothing": "",
    "notice": "RAISE NOTICE '%', q;",
    "result": "outcome := outcome || q;",
    "length": "outcome := outcome || length(q);",
    "copy": "part := q; outcome := outcome || md5(part);",
    "parameter": "EXECUTE 'SELECT $1' INTO answer USING q; outcome := outcome || answer;",
    "literal": "EXECUTE format('SELECT %L', q) INTO answer; outcome := outcome || answer;",
    "error": "BEGIN RAISE '%', q; EXCEPTION WHEN OTHERS THEN outcome := outcome || SQLERRM; END;",
    "edited": "q := replace(q, 'sum', 'max');",
}

PARTITIONED = """CREATE TABLE <scan_list> (n int, <bar_code> int) PARTITION BY LIST (n);
                 CREATE TABLE "@1" PARTITION OF <scan_list> FOR VALUES IN (1)"""
NEW_PARTITION = "CREATE TABLE %I PARTITION OF <scan_list> FOR VALUES IN (2)"
# Tables that are called `@` and a number. The first exists, and the second is made as the routine runs.
NUMBERED = {
    "partitions": (PARTITIONED, NEW_PARTITION),
    "attached": (PARTITIONED, "CREATE TABLE %I (LIKE <scan_list>)",
                 "ALTER TABLE <scan_list> ATTACH PARTITION %I FOR VALUES IN (2)"),
    "detached": (PARTITIONED, NEW_PARTITION, "ALTER TABLE <scan_list> DETACH PARTITION %I"),
    "children": ("""CREATE TABLE <scan_list> (n int, <bar_code> int);
                    CREATE TABLE "@1" () INHERITS (<scan_list>)""",
                 "CREATE TABLE %I () INHERITS (<scan_list>)"),
    "copies": ('CREATE TABLE <scan_list> (n int, <bar_code> int); CREATE TABLE "@1" (LIKE <scan_list>)',
               "CREATE TABLE %I (LIKE <scan_list>)"),
    "tables of their own": ('CREATE TABLE "@1" (n int, <bar_code> int)',
                            "CREATE TABLE %I (n int, <bar_code> int)"),
}
ON_NUMBERED = {"column": "SELECT count(<bar_code>) FROM %I", "count": "SELECT count(*) FROM %I",
               "other table": "SELECT count(<net_total>) FROM <order_line> LEFT JOIN %I ON n = <line_id>",
               "keys": "SELECT to_jsonb(s) FROM <user_list> LEFT JOIN (SELECT t.*, 1 FROM %I t) s ON true",
               "write": "INSERT INTO %I (n, <bar_code>) VALUES ($1, 5) RETURNING <bar_code>"}
NUMBERS = {"integer": "n", "date": "to_char(make_date(2000, n * 3, 1), 'Q')",
           "padded": "lpad(n::text, 1, '0')"}

# Texts that are not proven, with the table `@`, and whether they give rows of it.
ON_ANY_TABLE = {
    "TRUNCATE": ("TRUNCATE @", False), "ANALYZE": ("ANALYZE @", False), "DELETE": ("DELETE FROM @", False),
    "GRANT": ("GRANT SELECT ON @ TO PUBLIC", False), "ALTER": ("ALTER TABLE @ DISABLE TRIGGER ALL", False),
    "count": ("SELECT count(*) FROM @", False), "rows": ("SELECT * FROM @", True),
    "column": ("DELETE FROM @ WHERE <user_id> = 1", False),
    "returned rows": ("DELETE FROM @ RETURNING *", True),
    "copy": ("CREATE TEMP TABLE <made_one.new> AS TABLE @", False),
    "function": ("CREATE FUNCTION <made_one.new>() RETURNS void LANGUAGE sql AS $f$DELETE FROM @$f$", False),
}
# The directive for `@`, and its argument. `word` is data: the end of the table's old name.
TABLE_FROM = {
    "regclass": ("%s", "target"),
    "catalog": ("%I", "(SELECT relname FROM pg_class WHERE oid = target)"),
    "catalog, without quotes": ("%s", "(SELECT relname FROM pg_class WHERE oid = target)"),
    "prefix of the table": ("%I", "'<user_list.head>' || word"),
    "prefix of a table that stays": ("%I", "'<kept_list.new_bare>' || word"),
    "data": ("%I", "(SELECT <whole.new> FROM <word_list.new>)"),
}

# Each follows the creation of the role `who`, which is called like a table.
ON_ROLE = {
    "LISTEN": "'LISTEN ' || quote_ident(who)",
    "comment": "format('COMMENT ON ROLE %I IS %L', who, who)",
    "comment with a name": "format('COMMENT ON ROLE %I IS %L', who, '<user_list>'::regclass)",
    "option": "'ALTER ROLE ' || quote_ident(who) || ' CONNECTION LIMIT ' || n",
    "option or NULL":
        "format('ALTER USER %I PASSWORD ', who) || coalesce(quote_literal(nullif(who, who)), 'NULL')",
    "membership": "format('GRANT pg_monitor TO %I', who)",
    "other name": "format('ALTER ROLE %I RENAME TO %I', who, who || '2')",
    "dropped": "format('DROP OWNED BY %1$I; DROP ROLE %1$I', who)",
    "SET ROLE": "format('SET LOCAL ROLE %I; RESET ROLE', who)",
    "NOTIFY": "format('NOTIFY %I, %L', who, who)",
    "database": "format('GRANT CONNECT ON DATABASE %I TO %I', current_database(), who)",
    "language": "format('GRANT USAGE ON LANGUAGE sql TO %I', who)",
    "setting of the role": "format('ALTER ROLE %I SET lock_timeout = %s', who, n)",
    "custom setting": "format('SET LOCAL app.who = %L', who)",
    # These come close, and name something that is renamed.
    "grant on a table": "format('GRANT SELECT ON <order_line> TO %I', who)",
    "grant on a column": "format('GRANT SELECT (<net_total>) ON <order_line> TO %I', who)",
    "grant on its namesake": "format('GRANT SELECT ON %I TO %I', who, who)",
    "comment on its namesake": "format('COMMENT ON TABLE %I IS NULL', who)",
    "owner": "format('ALTER TABLE <order_line> OWNER TO %I', who)",
    "second command": "format('DROP ROLE %1$I; TRUNCATE %1$I', who)",
}
ROLE_NAMES = {
    "data": "(SELECT * FROM <word_list.new>)",
    "constant": "'<order_line.bare>'",
    "computed constant": "btrim(' <order_line.bare>')",
    "from a catalog": "(SELECT relname FROM pg_class WHERE oid = '<order_line>'::regclass)",
}
ROLES = """SELECT rolname, rolconnlimit, shobj_description(oid, 'pg_authid'),
                  pg_has_role(oid, 'pg_monitor', 'USAGE'),
                  (SELECT count(*) FROM pg_shdepend WHERE refobjid = r.oid)
           FROM pg_roles r WHERE starts_with(rolname, '<order_line.bare>')"""

SPLICING = "DECLARE n int; BEGIN EXECUTE format('SELECT count(*) FROM %s', @) INTO n; RETURN n; END"
# It finds the table under either name, and in any schema.
TRANSLATED = ("(SELECT oid::regclass FROM pg_class WHERE relkind = 'r'"
              " AND relname IN (t, CASE t WHEN '<order_line.bare>' THEN '<order_line.new_bare>' END))")
# A name that is stored and read again is not followed.
FOLLOWED_ROUTES = {name: route for name, route in ROUTES.items()
                   if name not in ("setting", "stored and read", "temporary table")}
BESIDE_THE_CALL = {
    "nothing": "''",
    "returned": "@",
    "looked up": "(to_regclass(quote_ident(@)) IS NULL)",
    "in a catalog": "EXISTS (SELECT FROM pg_tables WHERE tablename = @)",
    "as SQL": "query_to_xml(format('SELECT count(*) FROM %I', @), true, true, '')",
}


def build_pieces(draft):
    place, _ = pick_place(draft, stored=False)
    other = draft.pick("other use", OTHER_USES, simplest=0.4)
    run = draft.pick("built as", BUILDERS).replace("@", f"{other} {RUN}")
    put(draft, Value("outcome", DECLARE, run, effects=True), place)


def build_numbered_tables(draft):
    place, _ = pick_place(draft, stored=False)
    prefix = draft.pick("prefix", {"new style": "<scan_part.new_bare>", "old style": "<scan_part.bare>"}, 0.5)
    setup, *commands = draft.pick("tables", NUMBERED)
    draft.add(setup.replace("@", prefix))
    number = draft.pick("number", NUMBERS)
    directive, name = draft.pick("name is", {"quoted whole": ("%I", f"'{prefix}' || {number}"),
                                             "spliced": (f'"{prefix}%s"', number)}, simplest=0.4)

    def executed(text):
        return f"EXECUTE format('{text.replace('%I', directive)}', {name})"

    use = f"""{executed(draft.pick("query", ON_NUMBERED))} INTO answer USING n;
              outcome := concat(outcome, answer, ';');"""
    later = f"n := 2; {'; '.join(map(executed, commands))}; {use}"
    run = use + draft.pick("later table", {"none": "", "made": later})
    put(draft, Value("outcome", DECLARE, run, effects=True), place)


def build_out_of_reach(draft):
    """A text of which too little is known for a proof. It passes if it can reach nothing that changes."""
    # None passes in a run that renames a schema, as one beside it may have.
    draft.alone = draft.profile.renames("schema")
    draft.may_fail = True
    place, _ = pick_place(draft, stored=False)
    text, gives_rows = draft.pick("text", ON_ANY_TABLE)
    directive, table = draft.pick("table from", TABLE_FROM)
    draft.add("""CREATE TABLE <word_list.new> (<piece.new>, <whole.new>)
                   AS SELECT '<user_list.tail>'::varchar(99), '<user_list.bare>'::varchar(99);
                 CREATE TABLE "<kept_list.new_bare><user_list.tail>" AS SELECT 1 AS <piece.new>""")
    declare = """target regclass := '<user_list>'; r record;
                 word text := (SELECT <piece.new> FROM <word_list.new>);"""
    run = f"EXECUTE format('{text.replace('@', directive)}', {table}){' INTO r' * gives_rows};"
    result = "to_jsonb(r)::text" if gives_rows else "'done'"
    put(draft, Value(f"{result} || (SELECT count(*) FROM <user_list>)", declare, run, effects=True), place)


def build_role_command(draft):
    """Computed commands on what is never renamed. The client looks at the role, which is rolled back."""
    place, _ = pick_place(draft, stored=False)
    draft.may_fail = True
    draft.add("CREATE TABLE <word_list.new> AS SELECT '<order_line.bare>'::varchar(99) AS word")
    run = f"EXECUTE format('CREATE ROLE %I', who); EXECUTE {draft.pick('command', ON_ROLE)};"
    declare = f"who text := {draft.pick('role is named by', ROLE_NAMES, simplest=0.3)}; n int := 3;"
    put(draft, Value("(SELECT count(*) FROM <order_line>)::text", declare, run, effects=True), place)
    draft.set_client(f"SELECT <probe>(); {ROLES}")


def build_passed_name(draft):
    """An old name for a routine that splices it into SQL, and for which the user has taken a decision."""
    place, _ = pick_place(draft, stored=False)
    body = SPLICING.replace("@", "quote_ident(t)")
    draft.add(f"CREATE FUNCTION <count_in.new>(t text) RETURNS int LANGUAGE plpgsql AS $${body}$$")
    signature = draft.render("public.<count_in.new>(text)")
    if draft.pick("its routine is", {"given a body": True, "accepted": False}, simplest=0.4):
        draft.bodies[signature] = (draft.render(SPLICING.replace("@", TRANSLATED)), body)
    else:
        draft.accept.append(f"unproven_routine:{signature}")
    name = then(draft, Value("'<order_line.bare>'::text"), draft.pick("route", FOLLOWED_ROUTES, 0.2), "one")
    beside = draft.pick("other use", BESIDE_THE_CALL, simplest=0.3)
    put(draft, then(draft, name, Value(f"concat(<count_in.new>(@), {beside})"), "last"), place)
    # A caller is only warned because the new body serves it. So no warning excuses another result.
    draft.watched.clear()
