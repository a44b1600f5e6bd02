-- Routines on tests/schemas/tangled_names.sql and tangled_routines.sql, with blank lines between them. Each has
-- its parameters and result on one line, and then its body. "Self" is its name, and `self` its new name.

-- Variables that give their names to results
(user_id int = 1) RETURNS text
SELECT to_json(t)::text FROM (SELECT "Self".user_id::text FROM "Orders" self WHERE "UserId" = user_id LIMIT 1) t

(user_id int = 1) RETURNS text
DECLARE r record; BEGIN SELECT user_id::text COLLATE "C" INTO r FROM "Orders" self LIMIT 1; RETURN r.user_id; END

() RETURNS text
DECLARE user_id int = 1; total int[] = '{4}'; r record; BEGIN
SELECT CASE WHEN "Total" < 0 THEN 0 ELSE user_id END, total[1] INTO r FROM "Orders" WHERE "UserId" = user_id;
RETURN to_json(r)::text || r.user_id || r.total || (SELECT xmlelement(NAME a, xmlattributes(user_id), xmlforest(user_id))::text FROM "Orders" WHERE "UserId" = 2); END

() RETURNS text
DECLARE user_id int = 1; BEGIN RETURN (SELECT x.user_id || to_json(x)::text FROM (SELECT (SELECT user_id::text FROM "Orders" WHERE "UserId" = 2)) x); END

(user_id int = 1) RETURNS text
DECLARE r record; BEGIN SELECT xmlforest(user_id), user_id::text INTO r FROM "Orders" self WHERE "UserId" = user_id LIMIT 1; RETURN r.xmlforest || r.user_id || to_json(r); END

(id int = 1) RETURNS text
DECLARE total int = 2; r record; BEGIN INSERT INTO "Orders" AS self ("Id") VALUES (id) ON CONFLICT ("Id") DO UPDATE SET "Total" = total RETURNING id::text, total::text, xmlforest(id, total), (SELECT xmlelement(NAME a, xmlattributes(total))) INTO r; RETURN to_json(r); END

() RETURNS text
DECLARE total text = 'x'; BEGIN RETURN (SELECT total.total FROM CAST(total AS text), "Orders" WHERE "Total" = 10); END

(total int = 1) RETURNS text
SELECT xmlforest(total)::text FROM "Orders" self GROUP BY xmlforest(total)::text, "Total" LIMIT 1

-- Functions and types that give their names to keys
() RETURNS text
SELECT json_agg(t)::text FROM (SELECT "Total"("Id"), 1::"Money", "Point" '3', '{1}'::"Money"[] AS m FROM "Orders") t

() RETURNS text
DECLARE r record; BEGIN SELECT "Total"(1), 2::"Money" INTO r; RETURN to_jsonb(r)::text || r."Total" || r."Money"; END

() RETURNS text
SELECT json_agg(t)::text || max(t."Abs") FROM ROWS FROM ("Abs"(1), "Total"(2)) t

() RETURNS text
WITH a AS (SELECT * FROM "Total"(2)), b AS (SELECT a.*, (SELECT "Abs"(1)) FROM a) SELECT row_to_json(b)::text || "Total" FROM b

() RETURNS text
SELECT to_json(x)::text FROM "Orders" JOIN (SELECT 1 AS "Id") x USING ("Id")

() RETURNS text
BEGIN CREATE TEMP TABLE t2 AS SELECT "Total"(1), 2::"Money"; RETURN (SELECT to_json(t2) FROM t2); END

() RETURNS text
SELECT to_json(u)::text FROM (SELECT "Total" FROM "Total"(1) UNION SELECT 3 ORDER BY "Total" LIMIT 1) u

() RETURNS text
SELECT json_agg("Total")::text || json_agg(ROW(t.*))::text || json_agg((SELECT x FROM (SELECT "Abs"(1)) x))::text FROM "Total"(1), "Abs"(1) WITH ORDINALITY t

() RETURNS text
DECLARE a text; r record; BEGIN EXECUTE 'SELECT to_json(t) FROM (SELECT "Total"(1)) t' INTO a; EXECUTE 'SELECT "Total"(2)' INTO r; RETURN a || to_json(r); END

() RETURNS text
SELECT to_json(j)::text FROM ((SELECT "Total"(1)) a CROSS JOIN (SELECT "Abs"(1)) b) j

() RETURNS text
SELECT to_json(j)::text FROM (SELECT (o)."Score", o."Score" AS s, (SELECT "Total"(1))::text FROM "Orders" o LIMIT 1) j

() RETURNS text
SELECT show_row(t) FROM (SELECT "Total"(1)) t

() RETURNS text
DECLARE r record; BEGIN CREATE TEMP TABLE t3 AS SELECT "Total"(1); SELECT * INTO r FROM t3; RETURN to_json(r); END

() RETURNS text
BEGIN CREATE TEMP TABLE t4 AS SELECT "Total"(1); RETURN (SELECT json_agg(x) FROM (SELECT * FROM t4) x); END

-- Calls that get a new overload
() RETURNS text
BEGIN CREATE TEMP TABLE scratch (n int CHECK ("Pay"('1') = 'bigint' AND "Pay"(n) <> 'int'), t text DEFAULT "Pay"(NULL));
CREATE INDEX ON scratch ("Pay"(n + 1)) WHERE pay('2') = 'text' AND "Pay"('2') > '';
INSERT INTO scratch (n) VALUES (1); RETURN (SELECT t FROM scratch); END

(n int = 1) RETURNS text
DECLARE a text; b text; c text; BEGIN EXECUTE format('SELECT "Pay"(%L)', n) INTO a; EXECUTE 'SELECT "Pay"(' || quote_literal(n) || ')' INTO b;
EXECUTE format('SELECT "Pay"(%s) || "Pay"($1)', -n) INTO c USING n; RETURN a || b || c; END

() RETURNS SETOF text
SELECT concat("Pay"(1), "Pay"(-1), "Pay"("Id" + 1), "Pay"(amount => o."Id"), "Pay"((SELECT 1)), "Pay"("Total"(1)), pay(1::smallint), pay("Name"::varchar COLLATE "C")) FROM "Orders" o

() RETURNS text
SELECT concat("Fee"(1), "Fee"('2'), "Fee"(ARRAY[1, 2], ROW(1, 'a')), "Fee"(ARRAY[1, 2::smallint], (1, 'a')), "Tax"(1), "Tax"(1.5), "Tax"(1, 2), "Tax"(VARIADIC '{1}'), tax(1))

() RETURNS SETOF text
SELECT "Pay"("UserId") || "Most"("Id" ORDER BY "Day") || "Most"(DISTINCT "Id") || "Most"(1) OVER () FROM "Orders" o GROUP BY "Pay"(o."UserId") ORDER BY "Pay"("UserId")

() RETURNS text
DECLARE d text; e text; BEGIN CALL "Book"(1, d); CALL "Book"(done => e, amount => 2); RETURN d || e; END

(user_id int = 1) RETURNS SETOF text
SELECT "Pay"(user_id) || "Pay"("Total"(o)) || "Abs"(1) FROM "Orders" o, "Users" self WHERE o."UserId" = user_id

() RETURNS SETOF text
SELECT concat("Defaults"(1), defaults(1, 2, 3), "Poly"(1), poly(1), "Cut"('abc'::text), "Cut"('ab'), "Cut"("Name"), cut("Name")) FROM "Orders"

() RETURNS text
BEGIN PREPARE p AS SELECT "Pay"($1); DEALLOCATE p; RETURN 'x'; END

() RETURNS text
SELECT "Pay"(b."Id") || "Fee"('{1}', b."Pair") || "Fee"((SELECT array_agg("Id") FROM "Orders"), NULL) FROM "Boxes" b

() RETURNS SETOF text
SELECT p FROM "Pay"(1) p UNION ALL SELECT public."Pay"(CASE WHEN true THEN 1 END) UNION ALL SELECT "Pay"(('1')) UNION ALL SELECT "Pay"(0) UNION ALL SELECT "Pay"(int '1') UNION ALL SELECT "Pay"(1::int) UNION ALL SELECT "Pay"(count(*)::int) UNION ALL SELECT "Pay"(length("Pay"(1)))

-- Key words
() RETURNS text
SELECT concat("Select", "End", "User", "Loop", "Found", "Left", "Row", "Year", "Next", "Query", "Strict", "Value", "Position", "Time", "Left"(1), "Coalesce"(1), "Count"(1), "Now"()) FROM "Order"

() RETURNS text
DECLARE o "Order"; n int; BEGIN SELECT * INTO o FROM "Order"; o."End" := 1; o."Loop" = 2; o."Next" := 3; SELECT "Strict" INTO STRICT n FROM "Order";
SELECT "Select", "Year" INTO o."Strict", o."Query" FROM "Order"; IF o."Select" > 0 THEN RETURN o."Next" || o::text; END IF; END

() RETURNS text
DECLARE n int; BEGIN SELECT "Found" INTO n FROM "Order"; IF FOUND THEN UPDATE "Order" SET "Found" = "Found" + 1 WHERE FOUND; END IF; RETURN n;
EXCEPTION WHEN division_by_zero THEN RETURN (SELECT "Sqlstate" || SQLSTATE FROM "Order"); END

() RETURNS text
DECLARE a "Text"; b "Record"; c "Int"; d text = 'd'; e record; f "Money"[]; g "Date" = 1; h date = '2020-01-01'; i "Point"; BEGIN a."Value" := 1; b."Value" := 2; c := 'x'; SELECT 1 AS v INTO e;
RETURN concat(a, b, c, d, e.v, f, g, h, ROW(1)::"Text", ROW(2)::"Record", 'x'::"Int"); END

(query int = 1) RETURNS SETOF int
DECLARE next int = 1; o "Order"; BEGIN RETURN QUERY SELECT "Query" + query + "Next" + next FROM "Order"; RETURN NEXT next; RETURN QUERY TABLE "Query"; RETURN NEXT "Next" FROM "Order"; END

() RETURNS int
BEGIN RETURN "Next" FROM "Order"; END

() RETURNS int
BEGIN RETURN "Query" FROM "Order"; END

() RETURNS text
DECLARE value int = 1; year int = 2; position int = 3; time int = 4; row int = 5; BEGIN RETURN (SELECT concat("Value" + value, "Year" + year, position('a' IN 'ba') + "Position" + position, "Time" + time, time '10:00', "Row" + row, ROW(1, 2), extract(year FROM date '2020-01-01')) FROM "Order"); END

() RETURNS text
DECLARE n int; BEGIN SELECT "Insert" INTO n FROM "Set"; UPDATE "Set" SET "Set" = "Insert", "Merge" = 1; SELECT s."Merge" INTO n FROM "Set" s; FOR i IN "Reverse"(1)..3 LOOP n := n + i; END LOOP; RETURN "Next"(n); END

() RETURNS text
DECLARE a "Cursor"; b "Cursor"%ROWTYPE; c "Cursor"."Type"%TYPE; d "Constant" = 1; e "Alias"; f "Type"; g "Type"."Type"%TYPE; h "Type"%ROWTYPE; BEGIN a."Type" := 1; RETURN concat(a, b, c, d, e, f, g, h); END

() RETURNS SETOF text
SELECT "Rollup"("Id")::text FROM "Orders" GROUP BY "Rollup"("Id") UNION SELECT "Operator"(1)::text UNION SELECT "Double" '1'::text UNION SELECT 1::"Double"::text

-- Variables, labels and cursors
() RETURNS text
DECLARE orders "Orders"; total "Orders"."Total"%TYPE; users "Users"%ROWTYPE; n "Users".total%TYPE; id "Orders"."Id"%TYPE; BEGIN
SELECT * INTO orders FROM "Orders" WHERE "Orders"."Id" = 1; SELECT "Orders"."Total" + orders."Total" INTO total FROM "Orders" WHERE "Id" = orders."Id" + 1;
SELECT * INTO users FROM "Users" WHERE "UserId" = orders."UserId"; RETURN concat(orders, total, users, n, id); END

(o "Orders" = NULL, total int = 3) RETURNS text
SELECT max("Total" + total)::text FROM "Orders" self WHERE "Id" IS DISTINCT FROM "Self".o."Id" AND "Id" IS DISTINCT FROM (o)."Id"

(id int = 1, total int = 4) RETURNS text
BEGIN INSERT INTO "Orders" ("Id", "Total") VALUES (id, total) ON CONFLICT ("Id") DO UPDATE SET "Total" = total + excluded."Total" RETURNING "Total" INTO total; RETURN total; END

(id int = 1, total int = 4) RETURNS text
#variable_conflict use_variable
BEGIN INSERT INTO "Orders" ("Id", "Total") VALUES (id, total) ON CONFLICT ("Id") DO UPDATE SET "Total" = total + excluded."Total" RETURNING "Total" INTO total; RETURN total; END

() RETURNS TABLE (id int, total int, name text)
BEGIN RETURN QUERY SELECT "Id", "Total", "Name" FROM "Orders" ORDER BY "Total"; FOR id, total IN SELECT "Id", "Total" FROM "Orders" WHERE "Id" > coalesce(id, 0) LOOP name := total; RETURN NEXT; END LOOP; END

(user_id int = 1) RETURNS text
DECLARE self record; BEGIN SELECT 2 AS user_id INTO self; RETURN (SELECT sum("Total") + self.user_id + "Self".user_id FROM "Orders" WHERE "UserId" = user_id); END

(user_id int = 1) RETURNS text
<<self>> DECLARE user_id int = 2; BEGIN RETURN (SELECT sum("Total") + self.user_id + "Self".user_id FROM "Orders" WHERE "UserId" = user_id); END

(user_id int = 1) RETURNS text
DECLARE n int; BEGIN SELECT sum("Total") INTO n FROM "Orders" WHERE "UserId" = user_id; DECLARE user_id int = 2; BEGIN SELECT "UserId" INTO user_id FROM "Orders" WHERE "UserId" = user_id; n := n + user_id; END; SELECT 5 INTO user_id; RETURN n + user_id; END

(p int = 1) RETURNS text
DECLARE user_id ALIAS FOR p; total int = 3; day ALIAS FOR total; BEGIN RETURN (SELECT sum("Total" + total + day + "Day") FROM "Orders" WHERE "UserId" = user_id); END

() RETURNS text
DECLARE a text = ''; BEGIN <<orders>> FOR id IN 1..3 LOOP a := a || (SELECT "Orders"."Name" FROM "Orders" WHERE "Orders"."Id" = orders.id); CONTINUE orders WHEN id = 2; END LOOP orders; RETURN a; END

() RETURNS text
DECLARE a text = ''; id int; pair "Pair"; BEGIN FOREACH id IN ARRAY (SELECT array_agg("Id") FROM "Orders") LOOP a := a || (SELECT "Name" FROM "Orders" WHERE "Id" = id); END LOOP;
FOREACH pair IN ARRAY (SELECT "Pairs" FROM "Boxes") LOOP a := a || pair."Name" || (SELECT ("Pair")."Total" + pair."Total" FROM "Boxes" WHERE "Pair" <> pair); END LOOP; RETURN a; END

() RETURNS text
DECLARE orders CURSOR (user_id int, total int) FOR SELECT "Id", "Total" FROM "Orders" WHERE "UserId" = user_id AND "Total" > total FOR UPDATE; a text = ''; BEGIN
FOR r IN orders(total := 1, user_id := 1) LOOP UPDATE "Orders" SET "Total" = r."Total" + 1 WHERE CURRENT OF orders; a := a || r."Id"; END LOOP; OPEN orders(user_id := (SELECT min("UserId") FROM "Orders"), total := 2); CLOSE orders; RETURN a; END

(user_id int = 1) RETURNS text
DECLARE c CURSOR (user_id int) FOR SELECT "Id" FROM "Orders" WHERE "UserId" = user_id; a text = ''; BEGIN
FOR r IN c(user_id := user_id + 1) LOOP a := a || r."Id"; END LOOP; RETURN a || (SELECT count(*) FROM "Orders" WHERE "UserId" = user_id); END

() RETURNS text
DECLARE total int = 2; BEGIN CASE total WHEN (SELECT min("Total") FROM "Orders" WHERE "Total" > total), 3 THEN RETURN 'a'; ELSE RETURN total; END CASE; END

() RETURNS text
DECLARE total int = 2; name text; BEGIN UPDATE "Orders" SET "Total" = total WHERE "Name" <> coalesce(name, ''); GET DIAGNOSTICS total = ROW_COUNT; RAISE EXCEPTION '%', total USING HINT = name || 'x', DETAIL = total;
EXCEPTION WHEN OTHERS THEN RETURN total; END

(total int[] = '{2}', id int = 1) RETURNS text
BEGIN total[id] := (SELECT "Total" FROM "Orders" WHERE "Id" = id); total = total || (SELECT "Total" + total[1] FROM "Orders" WHERE "Id" = id); RETURN total; END

(total int = 2) RETURNS text
BEGIN total := "Total" + total FROM "Orders" WHERE "Id" = 1; total = max("Total") FROM "Orders" self WHERE "Total" > total; RETURN total; END

() RETURNS text
DECLARE b "Boxes"; pairs "Pair"[]; BEGIN SELECT * INTO b FROM "Boxes"; b."Pair"."Total" := 3; b."Pairs"[1]."Name" := 'x'; pairs := b."Pairs"; pairs[1]."Total" := (SELECT "Pairs"[1]."Total" + pairs[1]."Total" FROM "Boxes"); RETURN concat(b, pairs, (b."Pair")."Name"); END

(id int = 1, total int = 9) RETURNS text
BEGIN MERGE INTO "Orders" USING (SELECT id, total UNION SELECT 7, 8) orders ON "Id" = orders.id WHEN MATCHED AND "Total" > 0 THEN UPDATE SET "Total" = orders.total + "Orders"."Total" WHEN NOT MATCHED THEN INSERT ("Id", "Total") VALUES (orders.id, orders.total); RETURN (SELECT sum("Total") FROM "Orders"); END

(user_id int = 1) RETURNS SETOF text
#variable_conflict use_variable
BEGIN RETURN QUERY SELECT "UserId"::text FROM "Orders" FULL JOIN "Users" USING ("UserId") WHERE "UserId" = user_id; END

() RETURNS SETOF text
DECLARE name name = 'q'; total name; BEGIN RETURN QUERY SELECT "Name" || name || CAST(total AS name) FROM "Orders"; END

() RETURNS SETOF text
DECLARE orders "Orders"; BEGIN FOR orders IN SELECT "Orders".* FROM "Orders" LOOP RETURN NEXT (SELECT "Orders"::text || orders::text FROM "Orders" WHERE ROW("Orders".*) = ROW(orders.*)); END LOOP; END

() RETURNS text
DECLARE r record; total int = 1; BEGIN SELECT total, "Id" INTO r FROM "Orders" WHERE "Total" > total; SELECT 3 INTO r.total; r.total := r.total + 1; RETURN r.total; END

() RETURNS text
<<blk>> DECLARE total int = 1; BEGIN DECLARE total int = 2; BEGIN SELECT max("Total") + blk.total + total INTO blk.total FROM "Orders"; END; RETURN total; END

(id int = 1) RETURNS text
DECLARE n int; BEGIN INSERT INTO "Orders" ("Id") VALUES (id) ON CONFLICT ("Id") DO NOTHING; FOR id IN 1..2 LOOP SELECT "Total" INTO n FROM "Orders" WHERE "Id" = id; END LOOP; RETURN n + id; END

(id int = 1) RETURNS text
DECLARE c CURSOR (id int) FOR SELECT "Total" FROM "Orders" WHERE "Id" = id; n int; BEGIN INSERT INTO "Orders" ("Id") VALUES (id) ON CONFLICT ("Id") DO NOTHING; OPEN c(id := id + 1); FETCH c INTO n;
DECLARE id int = 3; BEGIN SELECT "Id" - 1 INTO id FROM "Orders" WHERE "Id" = id; n := n + id; END; SELECT 7 INTO id; RETURN n + id; END

(id int = 1) RETURNS text
BEGIN INSERT INTO "Orders" ("Id") VALUES (id) ON CONFLICT ("Id") DO NOTHING; RETURN (SELECT "Found" FROM "Order" WHERE NOT FOUND); END

(id int = 1) RETURNS text
BEGIN INSERT INTO "Orders" ("Id") VALUES (id) ON CONFLICT ("Id") DO NOTHING; PERFORM 1 / (id - 1); EXCEPTION WHEN division_by_zero THEN RETURN (SELECT "Sqlstate" || SQLSTATE FROM "Order"); END

() RETURNS SETOF text
DECLARE o "Orders"; BEGIN SELECT 1, 2
INTO
  o."Id",
  o."Total",
  o."Day"
;
FOR o."Id", o."Total" IN
SELECT 1, 2 LOOP GET DIAGNOSTICS o."Day" = ROW_COUNT; END LOOP; EXECUTE 'SELECT 1, 2'
/* two more
lines */
INTO
o."Id",
o."UserId"; RETURN NEXT o::text; END

() RETURNS SETOF text
DECLARE o "Orders"; l "Legacy"; BEGIN SELECT 1, 2 INTO o."UserId", l."UserId"; SELECT 3, 4 INTO l."Total", o."Total"; RETURN NEXT o::text || l::text; END

() RETURNS SETOF text
DECLARE total int = 1; BEGIN IF total = 1 THEN total = 2; END IF; IF (SELECT min("Total") FROM "Orders") > total THEN RETURN NEXT total; RETURN NEXT total; END IF; RETURN NEXT (SELECT max("Total" - total) FROM "Orders"); RAISE NOTICE 'total' USING DETAIL = total, HINT = 'total'; END

-- Records
() RETURNS SETOF text
DECLARE r record; BEGIN FOR r IN SELECT * FROM "Orders" o, "Users" u LOOP SELECT r.total + 1, 'x' INTO r."Total", r."Name"; RETURN NEXT r."Total" || r.name || r."Name"; END LOOP; END

() RETURNS SETOF text
DECLARE r record; s record; BEGIN FOR r IN SELECT * FROM "Orders" o, "Users" u LOOP s := r; RETURN NEXT s."Total" || s.name || s."Name"; SELECT r."Total", r.total INTO s; RETURN NEXT s."Total" - s.total; END LOOP; END

() RETURNS SETOF text
DECLARE r record; BEGIN UPDATE "Orders" SET "Day" = 1 FROM "Users" WHERE "Id" = 1 AND total = 2 RETURNING * INTO r; RETURN NEXT r."Total" - r.total; END

() RETURNS SETOF text
DECLARE r record; BEGIN IF random() < 2 THEN SELECT * INTO r FROM "Legacy"; ELSE SELECT * INTO r FROM "Orders"; END IF; RETURN NEXT r."UserId" + r."Total"; END

() RETURNS text
DECLARE r record; BEGIN SELECT "Total"(1), "Total" AS t INTO r FROM "Orders" LIMIT 1; SELECT "Total", 1 AS t INTO r FROM "Orders" WHERE "Total" < r."Total" LIMIT 1; RETURN r."Total"; END

() RETURNS text
DECLARE r record; BEGIN SELECT "Orders", "Users"."UserId" INTO r FROM "Users" LIMIT 1; SELECT "Orders" INTO r FROM "Orders" WHERE "Id" < r."Orders"; RETURN (r."Orders")."Total"; END

() RETURNS text
DECLARE r record; BEGIN SELECT "Orders", 1 AS orders INTO r FROM "Orders" LIMIT 1; RETURN (r."Orders")."Total" + r.orders; END

() RETURNS text
DECLARE day int = 2; BEGIN CREATE TEMP TABLE copied AS SELECT * FROM "Orders" total; RETURN (SELECT sum(c."Total") + max(c."Day") FROM copied c); END

() RETURNS text
DECLARE r record; BEGIN SELECT * INTO r FROM (SELECT * FROM "Orders" a, "Orders" b ORDER BY 1, 6) x, (SELECT 1 AS n) "Day"; RETURN r::text; END

() RETURNS text
BEGIN CREATE TEMP TABLE paired AS SELECT "UserId", (SELECT count(*) FROM "Users" NATURAL JOIN "Orders" o JOIN "Legacy" USING ("UserId")) AS n FROM "Orders"; RETURN (SELECT sum("UserId" + n) FROM paired); END
