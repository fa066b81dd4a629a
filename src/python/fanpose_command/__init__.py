"""Starts the fanpose program. It stands apart from the package, whose import would load the library twice."""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(os.path.dirname(__file__)), "fanpose", "bin", "fanpose")
    os.execv(program, ["fanpose", *sys.argv[1:]])
