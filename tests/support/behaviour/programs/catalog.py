"""The tables of a session, as far as is needed to tell which statements would fail.

A name is its placeholder, so `<sale_sum>` and `<sale_sum.new>` differ, as they do before the rename.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple


class Fails(Exception):
    """The server would raise an error. The argument is the name of its condition."""


def require(holds, condition):
    if not holds:
        raise Fails(condition)


class Column(NamedTuple):
    name: str
    type: str


class Key(NamedTuple):
    name: str
    temporary: bool = False


@dataclass(frozen=True)
class Table:
    columns: tuple
    kind: str = "TABLE"  # Or "VIEW", or "SEQUENCE".
    source: Key | None = None  # The parent, or what the view reads.
    borrowed: tuple = ()  # The names of the columns that it needs from there.
    typed: bool = False


def names(columns):
    return [column.name for column in columns]


def named(columns, name):
    """The one column that a reference to `name` finds."""
    found = [column for column in columns if column.name == name]
    require(found, "undefined_column")
    require(len(found) == 1, "ambiguous_column")
    return found[0]


class Catalog(dict):
    """Each Table by its Key."""

    def find(self, name):
        return next((key for key in (Key(name, True), Key(name)) if key in self), None)

    def key(self, name):
        require(self.find(name), "undefined_table")
        return self.find(name)

    def table(self, name):
        return self[self.key(name)]

    def columns(self, name):
        return self.table(name).columns

    def dependents(self, key, kind=None):
        return [other for other, table in self.items() if table.source == key and kind in (None, table.kind)]

    def create(self, key, table, if_not_exists=False):
        if key in self:
            return require(if_not_exists, "duplicate_table")
        require(len(set(names(table.columns))) == len(table.columns), "duplicate_column")
        self[key] = table

    def drop(self, key, kind=None):
        """With CASCADE."""
        require(kind in (None, self[key].kind), "wrong_object_type")
        for dependent in self.dependents(key):
            self.drop(dependent)
        del self[key]

    def rename(self, name, new_name):
        key = self.key(name)
        new_key = key._replace(name=new_name)
        self.create(new_key, self.pop(key))
        for dependent in self.dependents(key):
            self[dependent] = replace(self[dependent], source=new_key)

    def writable(self, name):
        require(self.table(name).kind == "TABLE", "feature_not_supported")
        return self.columns(name)

    def alterable(self, name):
        table = self.table(name)
        require(table.kind == "TABLE" and not table.typed, "wrong_object_type")
        return self.key(name)

    def add_column(self, name, column, if_not_exists):
        key = self.alterable(name)
        if column.name in names(self[key].columns):
            return require(if_not_exists, "duplicate_column")
        self[key] = replace(self[key], columns=(*self[key].columns, column))
        for heir in self.dependents(key, "TABLE"):
            columns = tuple(dict.fromkeys((*self[heir].columns, column)))
            require(names(columns).count(column.name) == 1, "datatype_mismatch")
            self[heir] = replace(self[heir], columns=columns, borrowed=(*self[heir].borrowed, column.name))

    def change_column(self, name, old, **change):
        """Gives the column a `new_name` or another `type`, or else drops it."""
        key = self.alterable(name)
        named(self[key].columns, old)
        require(old not in self[key].borrowed, "invalid_table_definition")
        if "new_name" not in change:
            require(all(old not in self[view].borrowed for view in self.dependents(key, "VIEW")),
                    "feature_not_supported" if change else "dependent_objects_still_exist")
        new_name = change.get("new_name", old)
        for each in (key, *self.dependents(key, "TABLE")):
            columns = tuple(Column(new_name, change.get("type", column.type)) if column.name == old
                            else column for column in self[each].columns if change or column.name != old)
            require(len(set(names(columns))) == len(columns), "duplicate_column")
            self[each] = replace(self[each], columns=columns)
        for each in self.dependents(key):
            self[each] = replace(self[each], borrowed=tuple(new_name if borrowed == old else borrowed
                                                            for borrowed in self[each].borrowed))
