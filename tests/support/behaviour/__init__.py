"""Makes up small schemas that use names in many ways, and checks that a rename keeps what they do.

| File | Job |
|---|---|
| draft.py | Seeded choices, the templates' placeholders, and the objects that any schema may use |
| places.py | Where a computed value is put: a routine, a view, a default, a policy and so on |
| Each other file, such as values.py or queries.py | The ways to use a name |
| programs | Composes routines that create, alter and read work tables |
| schemas.py | Crosses the ways with the places |
| judge.py | Runs many schemas in one database, and gives each its outcome |
| rounds.py | Runs a range of seeds, shrinks the faults, and writes the report |
"""
