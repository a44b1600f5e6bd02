"""Throw-away servers, and databases on them."""

import contextlib
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg2

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests" / "cases"

_serial = itertools.count(1)


def unique_name(prefix):
    return f"{prefix}_{os.getpid()}_{next(_serial)}"


def wait_until(condition, seconds=60):
    """Polls until `condition` returns something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def _setting(name):
    if "NAMING_SCRATCH" not in os.environ:
        raise RuntimeError('run this through "make test" or scripts/with-server.sh')
    return os.environ[name]


class Server:
    """A server whose socket and log are in `folder`."""

    def __init__(self, folder, bindir):
        self.folder, self.bindir = Path(folder), Path(bindir)

    @classmethod
    def shared(cls):
        """The one that scripts/with-server.sh started."""
        return cls(Path(_setting("NAMING_SCRATCH")) / "main", _setting("NAMING_BINDIR"))

    @classmethod
    @contextlib.contextmanager
    def temporary(cls, *settings, extension=True, bindir=None):
        """Starts another one, with `settings` as lines of its postgresql.conf."""
        bindir = bindir or _setting("NAMING_BINDIR" if extension else "NAMING_BARE_BINDIR")
        server = cls(tempfile.mkdtemp(prefix="server", dir=_setting("NAMING_SCRATCH")), bindir)
        try:
            server.control("init", *settings)
            server.control("start")
            yield server
        finally:
            server.control("stop")
            shutil.rmtree(server.folder)

    def control(self, action, *arguments):
        """See scripts/cluster.sh."""
        script = ROOT / "scripts" / "cluster.sh"
        subprocess.run([script, action, self.bindir, self.folder, *arguments], check=True)

    @contextlib.contextmanager
    def database(self, options="", extension=True):
        """A fresh database, with `options` for CREATE DATABASE."""
        name = unique_name("test")
        with contextlib.closing(Database(self, "postgres")) as admin:
            admin.run(f"CREATE DATABASE {name} {options}")
            try:
                with contextlib.closing(Database(self, name)) as database:
                    if extension:
                        database.run("CREATE EXTENSION pg_naming")
                    yield database
            finally:
                admin.close()  # A crash has ended its connection too.
                admin.run(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


class Database:
    """One role's way into one database. Statements share a connection, in autocommit mode."""

    def __init__(self, server, name, user="postgres"):
        self.server, self.name, self.user = server, name, user
        self.dsn = f"host={server.folder} port=5432 dbname={name} user={user}"
        self._connection = None
        self._sessions = []

    def session(self, user=None):
        """The same database through a connection of its own, which is closed with this one."""
        self._sessions.append(Database(self.server, self.name, user or self.user))
        return self._sessions[-1]

    @property
    def connection(self):
        if self._connection is None or self._connection.closed:
            self._connection = psycopg2.connect(self.dsn, client_encoding="UTF8")
            self._connection.autocommit = True
        return self._connection

    def close(self):
        for session in self._sessions:
            session.close()
        if self._connection is not None:
            self._connection.close()

    def run(self, sql, *parameters):
        """Returns the last statement's rows, if any. A dict parameter is sent as JSON."""
        values = [json.dumps(value) if isinstance(value, dict) else value for value in parameters]
        with self.connection.cursor() as cursor:
            cursor.execute(sql, values or None)
            return cursor.fetchall() if cursor.description is not None else None

    def value(self, sql, *parameters):
        ((value,),) = self.run(sql, *parameters)
        return value

    def column(self, sql, *parameters):
        return [value for (value,) in self.run(sql, *parameters)]

    def tool(self, program, *arguments, input=None):
        """Runs psql, pg_dump, pg_restore or the like on this database, and returns what it printed."""
        result = subprocess.run([self.server.bindir / program, "-d", self.dsn, *arguments],
                                input=input, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stderr
        return result.stdout

    def psql(self, script):
        return self.tool("psql", "-XqAt", "-v", "ON_ERROR_STOP=1", input=script)

    def schema_dump(self):
        """pg_dump --schema-only, less comments, blank lines, the random restrict key and our extension."""
        noise = re.compile(r"$|--|\\(un)?restrict |(CREATE|COMMENT ON) EXTENSION .*\bpg_naming\b")
        lines = self.tool("pg_dump", "--schema-only", "--encoding=UTF8").split("\n")
        return "\n".join(line for line in lines if not noise.match(line))

    def cli(self, command, *arguments, **options):
        return run_cli(command, "-d", self.dsn, *arguments, **options)


def run_cli(*arguments, status=0, input="", env=None):
    """Runs pg_naming with no terminal, and checks its exit status unless `status` is None."""
    result = subprocess.run(["pg_naming", *map(str, arguments)], input=input, capture_output=True,
                            encoding="utf-8", env={**os.environ, **(env or {})})
    assert status is None or result.returncode == status, result.stdout + result.stderr
    return result
