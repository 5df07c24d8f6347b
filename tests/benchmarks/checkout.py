"""An earlier commit's files, for the benchmarks that compare with it."""

import subprocess
from contextlib import contextmanager
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory


@contextmanager
def checkout_of(commit):
    """Yield a temporary folder that holds the commit."""
    with TemporaryDirectory() as folder:
        archive = Path(folder, "checkout.tar")
        subprocess.run(["git", "archive", "-o", archive, commit], check=True)
        unpack_archive(archive, folder)
        yield folder
