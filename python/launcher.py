#!/usr/bin/env python3
"""The `troupe` command of a wheel. It does not import the package, which would slow every start."""

import os
import signal
import sys
from importlib.util import find_spec

package = find_spec("troupe")
for folder in (package and package.submodule_search_locations) or []:
    program = os.path.join(folder, "home/bin/troupe")
    if os.path.exists(program):
        # Python ignores this signal, and the program would inherit that.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.execv(program, [program, *sys.argv[1:]])
print("troupe: error: the package's programs are missing; install it again", file=sys.stderr)
sys.exit(3)
