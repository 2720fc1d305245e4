# SQLAlchemy and Alembic load slowly. Only a URL or an older schema needs them.
from .addresses import from_url as from_url
from .migrating import upgrade as upgrade
