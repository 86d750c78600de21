"""peak_memory.py MEGABYTES COMMAND...: runs the command, and fails if it does, or if it ever has more resident."""

import resource
import subprocess
import sys

subprocess.run(sys.argv[2:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
if peak > int(sys.argv[1]):
    sys.exit(f"{peak:.0f} MB were resident, and {sys.argv[1]} are allowed")
