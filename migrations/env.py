"""Alembic runs this with the connection that `Database.migrate` lends it."""

from alembic import context

from parvi_api.store.tables import Base

context.configure(context.config.attributes["connection"], target_metadata=Base.metadata, render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
