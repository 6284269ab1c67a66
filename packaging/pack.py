"""Packs a binary in every form, and prints the files' paths: `pack.py BINARY FOLDER`. scripts/release runs it."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from archive import pack_archive
from npm_packages import pack_npm
from platforms import read_platform
from python_wheel import pack_wheel
from release import ROOT, Release


def main(binary: Path, output: Path) -> None:
    if not binary.is_file():
        sys.exit(f"There is no binary at {binary}.")
    platform = read_platform(binary)
    if sys.platform == "win32" and platform.os != "win32":
        sys.exit(f"Windows cannot mark a file as executable, so pack a binary for {platform.name} on another system.")
    version = re.findall(r'^version = "(.+)"', (ROOT / "Cargo.toml").read_text("utf-8"), re.MULTILINE)[0]
    if platform.is_host:
        reported = subprocess.check_output([binary, "--version"], encoding="utf-8").strip()
        if reported != f"footlight {version}":
            sys.exit(f"{binary} is not footlight {version}, the version of this checkout.")

    output.mkdir(parents=True, exist_ok=True)
    # Nearly all of the time goes on compressing the binary three times, so that is done side by side.
    with TemporaryDirectory() as stage, ThreadPoolExecutor() as pool:
        notices = Path(stage, "NOTICES.txt")
        notices.write_bytes(subprocess.check_output(["node", "scripts/notices.js"], cwd=ROOT))
        release = Release(version, platform, binary, notices)
        packers = [pack_archive, pack_npm, pack_wheel]
        jobs = [pool.submit(pack, release, Path(stage, pack.__name__), output) for pack in packers]
        for job in jobs:
            print(*job.result(), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
