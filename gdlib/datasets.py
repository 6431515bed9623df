"""Where the course's own files are."""

from pathlib import Path

from .language import _

COURSE = Path(__file__).resolve().parent.parent


def data_path(name: str) -> Path:
    """The path of one of the course's data files, wherever the lesson is run from."""
    path = COURSE / "data" / name
    if not path.is_file():
        known = ", ".join(sorted(file.name for file in (COURSE / "data").glob("*.csv")))
        message = _("The course has no data file {name!r}. It has: {known}.")
        raise FileNotFoundError(message.format(name=name, known=known))
    return path
