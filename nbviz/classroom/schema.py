"""The store's tables, and how to connect to their database. docs/formats.md describes them."""

from contextlib import suppress
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Column, Double, Integer, LargeBinary, String, Text

from nbviz.classroom.codes import Later
from nbviz.classroom.location import default_file

VERSION = 2
CONNECT_SECONDS = 3
QUEUE_SECONDS = 10
"""The longest wait for a connection to come free."""
CONNECTIONS = 20
"""To PostgreSQL. With a round trip of 70 ms, so many confirm a hundred guesses in a second."""

_tables = sql.MetaData()
version = sql.Table(
    "nbviz_version",
    _tables,
    Column("version", Integer, primary_key=True, autoincrement=False),
)
classes = sql.Table(
    "nbviz_classes",
    _tables,
    Column("code", String(8), primary_key=True),
    Column("key_hash", String(64), nullable=False),
    Column("changed", Double, nullable=False),
    Column("content", Text, nullable=False),
)
# Apart from its class, since SQLite writes a whole row again when any of it changes.
tables = sql.Table(
    "nbviz_tables",
    _tables,
    Column("code", String(8), primary_key=True),
    Column("content", LargeBinary, nullable=False),
)
guesses = sql.Table(
    "nbviz_guesses",
    _tables,
    Column("code", String(8), primary_key=True),
    Column("step", String(9), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("browser", String(64), primary_key=True),
    Column("guess", Double, nullable=False),  # a probability, or a place among the choices
)


def connect(address: str) -> sql.Engine:
    """`address` is a database's URL, or empty for the default file."""
    if not address:
        default_file().parent.mkdir(parents=True, exist_ok=True)
    # Hosts often write postgres://, which SQLAlchemy does not know.
    try:
        url = sql.make_url(address or sql.URL.create("sqlite", database=str(default_file())))
    except ValueError:  # Its message may quote the password.
        raise sql.exc.ArgumentError("The URL's port is not a number.") from None
    settings: dict[str, Any]
    if url.get_backend_name() == "sqlite":
        # It has one writer at a time. A queue for one connection is fairer than its own retries.
        settings = {"poolclass": sql.QueuePool, "pool_size": 1}
        settings["connect_args"] = {"check_same_thread": False}
    elif url.get_backend_name() in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
        waits = {"connect_timeout": CONNECT_SECONDS, "tcp_user_timeout": 1000 * CONNECT_SECONDS}
        # Behind a pooler, the next statement may reach a server that never prepared it.
        settings = {"pool_size": CONNECTIONS, "connect_args": waits | {"prepare_threshold": None}}
    else:
        raise sql.exc.ArgumentError("Classes are kept in SQLite or PostgreSQL.")
    engine = sql.create_engine(
        url, max_overflow=0, pool_timeout=QUEUE_SECONDS, hide_parameters=True, **settings
    )
    try:
        _set_up(engine)
    except Exception:
        engine.dispose()
        raise
    return engine


def _set_up(engine: sql.Engine) -> None:
    if _version(engine) is None:
        with suppress(sql.exc.IntegrityError), engine.begin() as db:  # another replica was first
            if db.dialect.name == "postgresql":
                db.execute(sql.select(sql.func.pg_advisory_xact_lock(0x6E6276697A)))
            for table in _tables.sorted_tables:
                db.execute(sql.schema.CreateTable(table, if_not_exists=True))
            db.execute(version.insert().values(version=VERSION))
    if _version(engine) == 1:
        # A class of version 2 only has more fields, each with a default. The number keeps out an
        # older nbviz, which would drop them.
        with engine.begin() as db:
            db.execute(version.update().where(version.c.version == 1).values(version=2))
    if (found := _version(engine)) != VERSION:
        raise Later(
            f"The classes here were stored by a newer nbviz, as version {found}, and this one "
            f"reads up to {VERSION}. They are untouched. The host needs to upgrade nbviz."
        )


def _version(engine: sql.Engine) -> int | None:
    with engine.connect() as db:
        there = sql.inspect(db).has_table(version.name)
        return db.scalar(sql.select(sql.func.max(version.c.version))) if there else None
