from .export import csv_text as csv_text
from .export import export_format as export_format
from .export import export_text as export_text
from .files import read_lines as read_lines
from .files import read_text as read_text
from .registry import NAMES as NAMES
from .source import Source as Source
