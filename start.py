"""Install the course in .venv if need be, then start it.

python start.py [--lang fr] [JupyterLab's arguments]   open your working copies, in my-lessons/
python start.py fresh 04 [--lang fr]                   put a new copy of a lesson beside yours
python start.py copy [--lang fr]                       make the working copies, and open nothing
python start.py handouts FOLDER [--lang fr] [--solutions]
python start.py report FOLDER [--lang fr]
python start.py test [pytest's arguments]
"""

import sys

# An older Python must get as far as this message, so this file avoids newer syntax such as match.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The course needs Python 3.11 or newer. This is Python " + sys.version.split()[0])

import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent
COPIES = ROOT / "my-lessons"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "install.unfinished"
LOCK = VENV / "install.lock"


def fingerprint(requirements: str) -> str:
    """A checksum of everything that decides what `requirements` installs."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    names = ("requirements.txt", requirements)
    texts = [(ROOT / name).read_text(encoding="utf-8") for name in names]
    return hashlib.sha256(repr([project["dependencies"], texts]).encode("utf-8")).hexdigest()


@contextmanager
def one_install_at_a_time() -> Iterator[None]:
    # SQLite is the standard library's one portable lock, and it ends with its process.
    VENV.mkdir(exist_ok=True)
    with closing(sqlite3.connect(LOCK, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            sys.exit(f"Cannot lock {LOCK} ({error}). Is the course installing in another window?")
        yield


def environment_is_sound() -> bool:
    """False after an interrupted install, or once the Python that made .venv is gone."""
    if UNFINISHED.exists() or not PYTHON.exists():
        return False
    return subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode == 0


def make_environment() -> None:
    print(f"Making a virtual environment in {VENV}", flush=True)
    UNFINISHED.touch()
    # A package that pip left half written can look installed, so nothing is kept.
    for path in set(VENV.iterdir()) - {LOCK, UNFINISHED}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    if subprocess.run([sys.executable, "-m", "venv", VENV]).returncode:
        sys.exit("Python could not make a virtual environment; its reason is above.")


def install(*requirement_files: str) -> None:
    """Bring .venv up to date. When it already is, this is quick and uses no network."""
    stamps = {VENV / f"{name}.installed": fingerprint(name) for name in requirement_files}
    if environment_is_sound() and all(
        stamp.exists() and stamp.read_text(encoding="utf-8") == text
        for stamp, text in stamps.items()
    ):
        return
    with one_install_at_a_time():
        if not environment_is_sound():
            make_environment()
        print(f"Installing {' and '.join(requirement_files)}. This takes a while.", flush=True)
        UNFINISHED.touch()
        options = [word for name in requirement_files for word in ("-r", name)]
        status = subprocess.run([PYTHON, "-m", "pip", "install", *options], cwd=ROOT).returncode
        if status in (0, 1):  # pip ended by itself, and tidied up
            UNFINISHED.unlink()
        if status:
            sys.exit("The install failed; pip's reason is above. Check the network and try again.")
        for stamp, text in stamps.items():
            stamp.write_text(text, encoding="utf-8")


def run_module(*arguments: str, folder: Path | None = None) -> int:
    """Run `python -m arguments` in .venv, and return its exit status."""
    environment = dict(os.environ)
    # PYTHONPATH finds gdlib even if this folder has been moved since the install.
    for name, first in (("PATH", PYTHON.parent), ("PYTHONPATH", ROOT)):
        environment[name] = os.pathsep.join(filter(None, [str(first), environment.get(name)]))
    child = subprocess.Popen([PYTHON, "-m", *arguments], cwd=folder, env=environment)
    # Ctrl-C reaches the child too, and JupyterLab asks before it stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda number, frame: child.terminate())
    return child.wait()


def main(arguments: list[str]) -> int:
    name, rest = (arguments[0], arguments[1:]) if arguments else ("", [])
    if name in ("-h", "--help"):
        print(__doc__)
        return 0
    if name == "test":
        install("requirements.txt", "requirements-dev.txt")
        return run_module("pytest", *rest, folder=ROOT)
    if name in ("handouts", "report"):
        command = arguments
    elif name in ("fresh", "copy"):
        command = [name, str(COPIES), *rest]
    elif not name or name.startswith("-"):
        command = ["start", str(COPIES), *arguments]
    else:
        sys.exit(f"There is no command {name!r}.\n\n{__doc__}")
    install("requirements.txt")
    return run_module("gdlib", *command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run the same command again to finish installing.")
    except OSError as error:
        sys.exit(f"The course could not be installed: {error}")
