-- Statements on tests/schemas/tangled_names.sql, one a line. `user_id` and `day` may be variables.
WITH a AS (SELECT "UserId", "Total" FROM "Orders") SELECT sum("UserId") AS "UserId", sum("Total") AS "Total" FROM (SELECT * FROM a) x
WITH orders AS (SELECT * FROM "Orders"), users ("Total", "Id") AS (SELECT "UserId", total FROM "Users") SELECT o."Total", u."Total", "Users".name FROM orders o JOIN users u ON u."Total" = o."UserId", "Users", "Orders"
WITH RECURSIVE b AS (SELECT "Id" FROM a), a AS (SELECT "Id", "Day" FROM "Orders" UNION SELECT "Id" + 1, "Day" FROM a WHERE "Id" < 4) SELECT "Id" FROM b
WITH RECURSIVE a AS (SELECT "Id", "Day" FROM "Orders" UNION ALL SELECT "Day", "Id" FROM a) SEARCH DEPTH FIRST BY "Id", "Day" SET id CYCLE "Id" SET "Total" USING "Name" SELECT "Id", "Total" FROM a ORDER BY id
SELECT x."Total", x.total FROM (SELECT o."Total", u.total FROM "Orders" o, "Users" u) x
SELECT x."Total", x.total, "Name", name FROM (SELECT * FROM "Orders" JOIN "Users" USING ("UserId")) x
SELECT j."Total", j.total FROM ("Orders" JOIN "Users" USING ("UserId")) j
SELECT "Total", total, "Name", name FROM "Orders" JOIN "Users" USING ("UserId") AS k WHERE k."UserId" > 0
SELECT * FROM "Orders" NATURAL JOIN "Users"
SELECT "UserId" FROM "Orders" NATURAL FULL JOIN "Legacy"
SELECT "UserId" FROM "Orders" RIGHT JOIN "Legacy" USING ("UserId", "Total")
SELECT "UserId" FROM "Orders" JOIN (SELECT 1 AS "UserId") a USING ("UserId") JOIN (VALUES (1)) b ("UserId") USING ("UserId")
WITH a ("Id") AS (SELECT 1) SELECT "Id" FROM a JOIN "Orders" USING ("Id") JOIN unnest('{1}'::int[]) u ("Id") USING ("Id")
SELECT "Orders"."Total", orders.total FROM "Orders", "Users" orders
SELECT (SELECT "Orders"."Total" + "Total" + total FROM "Users" orders LIMIT 1) FROM "Orders"
SELECT public."Orders"."Id", "Lib"."Orders"."Day" FROM public."Orders", "Lib"."Orders"
SELECT public."Orders"."Id", orders.total FROM ONLY (public."Orders"), "Users" orders FOR UPDATE OF "Orders"
SELECT "Orders"::text, u."Orders" FROM "Legacy" "Orders", (SELECT "Orders" AS "Orders" FROM "Users" OFFSET 0) AS u ("Orders")
SELECT orders::text FROM "Legacy" orders, "Users"
SELECT ROW(orders, 1)::text, orders FROM "Legacy" orders, "Users"
SELECT "Day" % 2 AS day, count(*) FROM "Orders" GROUP BY day ORDER BY day
SELECT "Day" % 2 AS day, count(*) FROM "Orders" GROUP BY ROLLUP (day, "Id"), ("Total", "Name")
SELECT * FROM "Orders", "Users" ORDER BY "Total", name
SELECT DISTINCT ON ("Total") -"Total" AS total FROM "Orders" ORDER BY "Total", total
SELECT o."Total", u.total FROM "Orders" o, "Users" u UNION SELECT 1, 2 ORDER BY total, "Total"
SELECT "Total"("Id") + user_id, count(*) FROM "Orders" GROUP BY "Total"("Id") + user_id ORDER BY "Total"("Id") + user_id
SELECT '"Seq"'::regclass::oid > 0, pg_relation_size('"Orders"') > 0 FROM "Users" GROUP BY pg_relation_size('"Orders"') > 0
SELECT string_agg("Name", name ORDER BY "Total", total) FILTER (WHERE "Day" > 0) FROM "Orders", "Users"
SELECT rank() OVER "Total", sum("Total") OVER (PARTITION BY "UserId" ORDER BY "Day") FROM "Orders" WINDOW "Total" AS (PARTITION BY "UserId")
SELECT xmlelement(NAME "Name", xmlattributes("Id", o."Day" AS "Total"), xmlforest(o."Name", "Total"))::text FROM "Orders" o
SELECT t."Total", o."Id" FROM "Orders" o, XMLTABLE('/r' PASSING (('<r><Total>' || "Day" || '</Total></r>')::xml) COLUMNS "Total" int, "Name" text PATH 'n' DEFAULT "Name") t
SELECT extract(day FROM date '2020-01-05' + "Day"), interval '1' day * "Day", "Name" IS DISTINCT FROM 'a' "Name" FROM "Orders"
SELECT ("Pair")."Total", ("Pairs"[1])."Name", "Pairs"["Id"]."Total", (b."Pair").*, (b)."Id" FROM "Boxes" b
SELECT "Total", x."Name" FROM (SELECT ("Pair").* FROM "Boxes") x, "Users"
SELECT (x)."Total", (r)."Name" FROM (SELECT o AS r, 1 AS "Total" FROM (SELECT "Name" FROM "Orders") o) x
SELECT "AllOrders"."Total", total, "Score"("AllOrders"), "AllOrders"."Score", "Day"("AllOrders") FROM "AllOrders"(), "Users"
SELECT "Total", "Total"."Total", total FROM "Total"(1), "Users"
SELECT s."UserId", "Name", ordinality FROM "Users" u, "Split"("Total" => u.total) WITH ORDINALITY s
SELECT "Id", "Total" FROM ROWS FROM ("AllOrders"(), generate_series(1, 2)) r
SELECT x."Total", x."Money", x."Name", x."Day" FROM (SELECT "Total"(1), 2::"Money", (SELECT "Name" FROM "Orders" ORDER BY 1 LIMIT 1), CASE WHEN false THEN 0 ELSE "Day" END FROM "Orders") x, "Users"
SELECT "Abs"(-1), "Sign"(1.5), "Length"('a'::text), abs(-1), 1::"Money", 2::"Date", "Point" '3', '{1}'::"_Money", "Money"(4)
SELECT "Name" COLLATE "Lib".bytes, "Id" OPERATOR("Lib".<+>) 1, to_tsvector('"Lib".plain', "Name"), ts_lexize('"Lib".words', 'A') FROM "Orders" TABLESAMPLE system (100)
SELECT x.user_id, x.day FROM (SELECT user_id, day, "Id" FROM "Orders" WHERE "UserId" = user_id AND "Day" <> day) x
SELECT l.* FROM "Orders", LATERAL (SELECT "Total", total, "Name" FROM "Users" WHERE "UserId" = "Orders"."UserId") l
TABLE "Orders" UNION ALL (SELECT * FROM "Orders" ORDER BY "Total") ORDER BY "Name"
UPDATE "Orders" SET ("Total", "Name") = (SELECT total, name), "Day" = "Total" FROM "Users" orders WHERE orders."UserId" = "Orders"."UserId" RETURNING "Total", total
UPDATE "Boxes" SET "Pair"."Total" = 1, "Pairs"["Id"]."Name" = ("Pair")."Name" RETURNING *
DELETE FROM "Users" USING "Orders" JOIN "Legacy" USING ("UserId") WHERE total = "Orders"."Total" AND "Name" = name RETURNING "Orders", "Id", id
INSERT INTO "Orders" AS "Total" ("Id", "Total") SELECT "UserId", total FROM "Users" ON CONFLICT ("Id") WHERE "Day" > 0 DO UPDATE SET "Total" = "Total"."Total" + excluded."Total" WHERE excluded."Day" IS NULL RETURNING "Total"."Total"
INSERT INTO "Orders" ("Id") VALUES (1) ON CONFLICT ON CONSTRAINT "Orders_pkey" DO UPDATE SET "Day" = day RETURNING "Day"
WITH orders AS (DELETE FROM "Orders" RETURNING *), n AS (INSERT INTO "Boxes" ("Id") SELECT "Id" FROM orders RETURNING "Id" AS "Total", "Id") SELECT n."Total", orders."Total", total FROM n JOIN orders USING ("Id"), "Users"
SELECT "Total", "Users".total FROM "Orders" JOIN "Users" USING ("UserId") JOIN "Lib"."Orders" ON true
SELECT "Name", name FROM "Lib"."Orders", "Orders", "Users"
