"""The `evalmesh` command, as `python -m evalmesh`."""

import sys

from _evalmesh_command import main

if __name__ == "__main__":
    sys.exit(main())
