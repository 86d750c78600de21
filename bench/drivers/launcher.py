"""Usage: launcher.py REPORT COMMAND... Runs the command, and writes its exit code and what it used to the file REPORT.

Linux counts the size of a process before exec in its peak memory. So an engine is forked from this small process, and
not from the one that holds the results. Each import here raises the least peak that can be measured.
"""

import os
import signal
import sys
import time

ENDINGS = [signal.SIGINT, signal.SIGTERM]

report, *command = sys.argv[1:]
# Held back until there is a child to end.
signal.pthread_sigmask(signal.SIG_BLOCK, ENDINGS)
from_child, to_parent = os.pipe()
child = os.fork()
if child == 0:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDINGS)
    # The clock starts here, since forking takes a millisecond.
    os.write(to_parent, b"%d" % time.perf_counter_ns())
    try:
        os.execv(command[0], command)
    except OSError as error:
        sys.exit(f"cannot start {command[0]}: {error.strerror}")

os.close(to_parent)
for ending in ENDINGS:
    signal.signal(ending, lambda *_: os.kill(child, signal.SIGKILL))
signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDINGS)
_, status, usage = os.wait4(child, 0)
seconds = (time.perf_counter_ns() - int(os.read(from_child, 32))) / 1e9
with open(report, "w", encoding="utf-8") as file:
    print(os.waitstatus_to_exitcode(status), seconds, usage.ru_utime + usage.ru_stime, 1024 * usage.ru_maxrss, file=file)
