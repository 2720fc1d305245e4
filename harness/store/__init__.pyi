# Alembic loads slowly, and only a database with an older schema needs it.
from .migrating import upgrade as upgrade
