"""The labs, one file a lesson: what is drawn, and which controls move it."""

from .lesson01 import FitByHand
from .lesson02 import Bowl, Squares
from .lesson03 import GradientArrow, Secant, Slices
from .lesson04 import Descent, OneStep
from .lesson05 import Parabola, Speed, ThreeRates
from .lesson06 import ScalingRace, Units
from .lesson07 import OwnData
from .lesson08 import Polynomial
from .lesson09 import Boundary
from .lesson10 import Batches, Race
from .residuals import Residuals

__all__ = [
    "Batches",
    "Boundary",
    "Bowl",
    "Descent",
    "FitByHand",
    "GradientArrow",
    "OneStep",
    "OwnData",
    "Parabola",
    "Polynomial",
    "Race",
    "Residuals",
    "ScalingRace",
    "Secant",
    "Slices",
    "Speed",
    "Squares",
    "ThreeRates",
    "Units",
]
