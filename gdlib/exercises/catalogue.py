"""Every exercise of the course, by name, in the order of the lessons."""

import pkgutil
from importlib import import_module
from pathlib import Path

from .model import Exercise

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise
    for module in pkgutil.iter_modules([str(Path(__file__).parent)])
    if module.name.startswith("lesson")
    for exercise in import_module(f".{module.name}", __package__).EXERCISES
}
