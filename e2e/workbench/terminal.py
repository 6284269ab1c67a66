"""Runs a command on a pseudo-terminal of 120 columns, and relays standard input and output to it."""

import os
import pty
import sys

if __name__ == "__main__":
    status = pty.spawn(["sh", "-c", 'stty rows 40 cols 120; exec "$@"', "sh", *sys.argv[1:]])
    sys.exit(os.waitstatus_to_exitcode(status))
