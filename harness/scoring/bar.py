"""The progress bar itself."""

from functools import partial

from tqdm import tqdm

show = partial(tqdm, leave=False, delay=0.5, bar_format="{l_bar}{bar}| {remaining} left")
