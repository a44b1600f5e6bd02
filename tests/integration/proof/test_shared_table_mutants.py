"""The checker accepts no mutant that behaves differently, of a routine that makes or alters a temporary
table, reads another routine's, or has a dead statement.

support/mutants.py explains how a mutant is put before the checker.
"""

import os
import random

import pytest

from support.bodies import result_of, rolled_back
from support.mutants import mutants_of, refused_by_undo
from support.renaming import apply, undo

MUTANTS_PER_KIND = int(os.environ.get("NAMING_MUTANTS", 2))
TABLES = """CREATE TABLE "Parcel" ("Size" int, "WeightKg" int); INSERT INTO "Parcel" VALUES (1, 5), (2, 7)"""
MAKER = """BEGIN
  CREATE TEMP TABLE basket AS SELECT "Size", "WeightKg", "Size" * 10 AS "Fee" FROM "Parcel";
  IF 1 > 2 THEN PERFORM "Gone" FROM "Parcel"; END IF;
  RETURN 'made';
END"""
READER = """BEGIN
  UPDATE basket SET "Fee" = "Fee" + "WeightKg" WHERE "Size" > 1;
  RETURN (SELECT sum("Fee" * b."Size" - p."WeightKg") FROM basket b JOIN "Parcel" p USING ("Size"));
END"""
WRONG = [(MAKER.replace('"Size", "WeightKg"', '"WeightKg", "Size"'), READER),
         (MAKER.replace('"Size", "WeightKg"', '"Size" AS "WeightKg", "WeightKg" AS "Size"'), READER),
         (MAKER.replace('"Fee"', "fee"), READER),
         (MAKER.replace('"Gone"', '"Size"'), READER),
         (MAKER, READER.replace('+ "WeightKg"', '+ "Size"')),
         (MAKER, READER.replace('p."WeightKg"', 'b."WeightKg"')),
         (MAKER, READER.replace('"Size" > 1', "size > 1"))]

# One column keeps its name, since the new one is taken, and the reader relies on the primary key.
KEYED_MAKER = """BEGIN
  CREATE TEMP TABLE basket AS SELECT "Size", "WeightKg", "Size" * 10 AS weight_kg FROM "Parcel";
  ALTER TABLE basket ADD CONSTRAINT once PRIMARY KEY ("Size"), ADD CONSTRAINT apart UNIQUE ("WeightKg");
  RETURN 'made';
END"""
KEYED_READER = """BEGIN
  INSERT INTO basket VALUES (1, 9, 9) ON CONFLICT ON CONSTRAINT once DO NOTHING;
  RETURN (SELECT sum(n) FROM (SELECT "WeightKg" + weight_kg + 5 AS n FROM basket GROUP BY "Size") x);
END"""
KEYED_WRONG = [(KEYED_MAKER.replace('"Size", "WeightKg"', '"Size", "WeightKg" AS kg'), KEYED_READER),
               (KEYED_MAKER.replace('"Size", "WeightKg"', '"WeightKg", "Size"'), KEYED_READER),
               (KEYED_MAKER.replace("AS weight_kg", "AS fee"), KEYED_READER),
               (KEYED_MAKER.replace('KEY ("Size")', 'KEY ("WeightKg")'), KEYED_READER),
               (KEYED_MAKER.replace("once", "twice"), KEYED_READER),
               (KEYED_MAKER, KEYED_READER.replace("once", "apart")),
               (KEYED_MAKER, KEYED_READER.replace('"WeightKg" +', "weight_kg +")),
               (KEYED_MAKER, KEYED_READER.replace('BY "Size"', 'BY "WeightKg"'))]

# The maker alters the table, and the reader gives it a column that it may or may not have.
ALTERING_MAKER = """BEGIN
  CREATE TEMP TABLE basket AS SELECT "Size" AS n, "WeightKg"::text, "Size" FROM "Parcel";
  ALTER TABLE basket DROP "Size", ALTER "WeightKg" TYPE int USING "WeightKg"::int, ADD "Fee" int DEFAULT 20;
  ALTER TABLE basket RENAME n TO "Size";
  RETURN 'made';
END"""
ALTERING_READER = """BEGIN
  IF 1 < 2 THEN ALTER TABLE basket ADD IF NOT EXISTS size int DEFAULT 1; END IF;
  RETURN (SELECT sum("Fee" + b."WeightKg" + b.size - p."Size") + 1
            FROM basket b, "Parcel" p WHERE b."Size" = p."Size");
END"""
ALTERING_WRONG = [(ALTERING_MAKER.replace('DROP "Size"', 'DROP IF EXISTS size'), ALTERING_READER),
                  (ALTERING_MAKER.replace('DROP "Size"', 'DROP n'), ALTERING_READER),
                  (ALTERING_MAKER.replace("TYPE int", "TYPE bigint"), ALTERING_READER),
                  (ALTERING_MAKER.replace('USING "WeightKg"', 'USING "Size"'), ALTERING_READER),
                  (ALTERING_MAKER.replace('"Fee"', "fee"), ALTERING_READER),
                  (ALTERING_MAKER.replace('TO "Size"', "TO size"), ALTERING_READER),
                  (ALTERING_MAKER, ALTERING_READER.replace("EXISTS size", 'EXISTS "Size"')),
                  (ALTERING_MAKER, ALTERING_READER.replace("b.size", 'b."Size"')),
                  (ALTERING_MAKER, ALTERING_READER.replace('- p."Size"', "- size"))]


@pytest.mark.parametrize("maker, reader, wrong",
                         [(MAKER, READER, WRONG), (KEYED_MAKER, KEYED_READER, KEYED_WRONG),
                          (ALTERING_MAKER, ALTERING_READER, ALTERING_WRONG)],
                         ids=["plain", "keyed", "altered"])
def test_accepted_mutants_behave_the_same(db, maker, reader, wrong):
    generator = random.Random(os.environ.get("NAMING_SEED", "1"))
    names = ["size", "weight_kg", "fee", "parcel"]
    pairs = [(maker, reader), *wrong,
             *((body, reader) for body in mutants_of(maker, names, MUTANTS_PER_KIND, generator)),
             *((maker, body) for body in mutants_of(reader, names, MUTANTS_PER_KIND, generator))]

    def bodies(number, pair):
        """Each pair has a table of its own."""
        return {f"{role}{number}": body.replace("basket", f"basket{number}")
                for role, body in zip(("make", "read"), pair)}

    with rolled_back(db):
        db.run(TABLES)
        candidates = {}
        for number, pair in enumerate(pairs):
            candidates |= bodies(number, pair)
            for name, body in bodies(number, (maker, reader)).items():
                db.run(f"CREATE FUNCTION {name}() RETURNS text LANGUAGE plpgsql AS %s", body)
        expected = result_of(db, "SELECT make0(), read0()")
        assert "52" in str(expected)

        refused = refused_by_undo(db, apply(db), candidates)
        accepted = [number for number, pair in enumerate(pairs) if not refused & bodies(number, pair).keys()]
        assert [number for number in accepted if number <= len(wrong)] == [0]
        for name in refused:
            db.run(f"DELETE FROM naming.run_body WHERE routine = 'public.{name}()'")
        undo(db)
        for number in accepted:
            for name, body in bodies(number, pairs[number]).items():
                assert db.value("SELECT prosrc FROM pg_proc WHERE proname = %s", name) == body
            assert result_of(db, f"SELECT make{number}(), read{number}()") == expected, pairs[number]
