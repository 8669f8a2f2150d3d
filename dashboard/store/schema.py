"""The store's tables. `owner` is the hash of a visitor's cookie, and times are Unix seconds."""

from sqlalchemy import Boolean, Column, Double, Integer, LargeBinary, MetaData, Table, Text

FORMAT_VERSION = 1

metadata = MetaData()

formats = Table("queuescope_format", metadata, Column("version", Integer, primary_key=True, autoincrement=False))

scenarios = Table(
    "scenarios",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("origin", Text, index=True),  # The example or link that it is still an untouched copy of.
    Column("head", Integer, nullable=False),  # Undo and redo move it along the revisions.
    Column("previous", Integer),  # Where the head was before its last move.
    Column("moves", Integer, nullable=False),  # Lets a writer see that another got there first.
    Column("updated", Double, nullable=False),
)

revisions = Table(
    "revisions",
    metadata,
    Column("scenario", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("label", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("digest", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

notes = Table(
    "notes",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("subject", Text, primary_key=True),  # A scenario's id, a link's token, or "" for the visitor.
    Column("name", Text, primary_key=True),
    Column("shared", Boolean, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

shares = Table(
    "shares",
    metadata,
    Column("token", Text, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("path", Text, nullable=False),
    Column("view", LargeBinary, nullable=False),
    Column("created", Double, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# The last action of each tab that was saved, so that one sent again after a lost reply is not applied twice.
receipts = Table(
    "receipts",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("tab", Text, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("scenario", Text),
    Column("updated", Double, nullable=False, index=True),
)
