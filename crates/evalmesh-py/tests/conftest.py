import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def launcher():
    """The `evalmesh` command that the wheel installed."""
    return Path(sysconfig.get_path("scripts"), "evalmesh")


@pytest.fixture(scope="session")
def command(launcher):
    def run(*arguments, status=0):
        result = subprocess.run([launcher, *map(str, arguments)], capture_output=True, text=True, timeout=120)
        assert result.returncode == status, result.stderr
        return result

    return run
