-- expect: warn "applications_table" does not exist
-- schema: shop_for_bodies
-- client: CREATE TEMP TABLE applications_table AS SELECT 0 AS n, 1 AS amount; SELECT f(9, 5); TABLE applications_table
CREATE FUNCTION f(user_id int, amount int) RETURNS void LANGUAGE plpgsql AS $$
#variable_conflict use_variable
BEGIN
  UPDATE applications_table SET n = amount;
  INSERT INTO "Users" ("UserId") VALUES (user_id) ON CONFLICT ("UserId") DO NOTHING;
END $$;
