"""Random programs that create, alter and read work tables.

A program is written while a model of the server runs it: each step is chosen when it is first reached, and
knows the columns that the tables have at that moment. A later call or turn of a loop finds other tables, and
a statement that fails there gets a guard. So most programs run without an error.

| File | Job |
|---|---|
| catalog.py | The model of the tables, and what each command does to it |
| program.py | The stored objects, the pools of names, and the statement with its guard |
| changes.py | The steps that create, alter and drop |
| readers.py | The steps that add what they see to the outcome |
| flow.py | Blocks, routines, calls and the probe |
"""
