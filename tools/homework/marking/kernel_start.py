"""Run inside each student's kernel, before their notebook.

Output past a limit is dropped at its source, so endless printing fills no buffer and
a right answer that prints too much still earns its marks.
"""

import sys
from typing import Any

from IPython import get_ipython

MAX_CHARACTERS = 20_000
MAX_DISPLAYS = 30

shell: Any = get_ipython()
used = {"characters": 0, "displays": 0}


def limit(stream: Any) -> None:
    """Make a stream ignore what a cell prints past the limit."""
    write = stream.write

    def limited_write(text: str) -> int:
        room = MAX_CHARACTERS - used["characters"]
        used["characters"] += len(text)
        if room >= 0:
            write(text if len(text) <= room else text[:room] + "\n[output cut]\n")
        return len(text)

    stream.write = limited_write


def limited_publish(*arguments: Any, **options: Any) -> None:
    """Ignore what a cell displays past the limit."""
    used["displays"] += 1
    if used["displays"] <= MAX_DISPLAYS:
        publish(*arguments, **options)


limit(sys.stdout)
limit(sys.stderr)
publish, shell.display_pub.publish = shell.display_pub.publish, limited_publish
shell.events.register("pre_execute", lambda: used.update(characters=0, displays=0))
# exit() ends its cell, and leaves the kernel and what it has defined.
shell.ask_exit = sys.exit
