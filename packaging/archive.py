"""Packs the archive, with the docs and the completion scripts, and writes its SHA-256."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from release import ROOT, Release, copy_files, write_text

# Each under the name that its shell looks for.
COMPLETIONS = {
    "bash": "footlight.bash",
    "zsh": "_footlight",
    "fish": "footlight.fish",
    "elvish": "footlight.elv",
    "powershell": "_footlight.ps1",
}


def pack_archive(release: Release, stage: Path, output: Path) -> list[Path]:
    name = f"footlight-{release.version}-{release.platform.name}"
    release.copy_binary(stage)
    copy_files([ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", *release.license_files], stage)
    for folder in ["docs", "examples"]:
        shutil.copytree(ROOT / folder, stage / folder)
    if release.platform.is_host:
        for shell, file in COMPLETIONS.items():
            script = subprocess.check_output([release.binary, "completions", shell], encoding="utf-8")
            write_text(stage / "completions" / file, script)
    else:
        print("The binary cannot be run here, so its archive has no completion scripts.", file=sys.stderr)

    archive = output / f"{name}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(stage, name, filter=without_owner)
    checksum = output / f"{archive.name}.sha256"
    write_text(checksum, f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}\n")
    return [archive, checksum]


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    """Unpacked by root, the files would otherwise belong to whoever has the builder's user ID."""
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry
