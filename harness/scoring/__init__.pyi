from . import bar as bar
from . import lattice as lattice
from . import pool as pool
