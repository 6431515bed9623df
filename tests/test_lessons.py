"""What the lessons say that the learner will see. nbval checks what their cells print."""

import re

import numpy as np
import pytest
from lessons import NUMBERS, cells, lesson, says
from sklearn.linear_model import LogisticRegression, Ridge, SGDClassifier, SGDRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.svm import LinearSVC

import gdlib
from gdlib import labs
from gdlib.datasets import COURSE

# lesson, which of its labs, preset, moves, what the lab must then say
CLAIMS = [
    ("01", 0, "Flat at the mean", {}, "above the line: 102. Points below it: 133"),
    ("02", 0, "The best line", {}, r"/ 6 = 0.25\n"),
    ("02", 0, "Errors that cancel", {}, r"= 1\nErrors: 2, −1, −1. Their mean: 0"),
    ("03", 0, "A tiny δ", {"t": -1}, "= −1.999$"),
    ("03", 1, None, {"theta0": 4}, "θ₀ = 0 .*θ₁ = −1"),
    ("03", 1, None, {"theta0": 4, "theta1": 0.6}, r"θ₀ = 0.6 .*θ₁ = 0\n"),
    ("04", 0, None, {"step": 2}, "−0.8, −2.3, −0.8. J goes from 1.095 to 0.4359"),
    ("04", 0, "Third step", {}, "to 0.3639.*= −0.52 .*= 1.746.*= −0.26 .*= 1.968"),
    ("04", 2, None, {"alpha": 0.008}, "^Unfinished"),
    ("04", 2, None, {"alpha": 0.016}, "^Converged"),
    ("04", 2, None, {"alpha": 0.0166}, "^Diverged.* limit 0.0161"),
    ("05", 0, "One step", {}, "= 0\n"),
    ("05", 0, "At the limit", {}, "= −1\n"),
    ("05", 0, None, {"alpha": 0.5, "curvature": 3}, "lands nearer"),
    ("05", 0, None, {"alpha": 0.5, "curvature": 4.5}, "diverges"),
    ("05", 1, None, {}, "A. Unfinished.*B. Converged.*C. Unfinished"),
    ("05", 1, None, {"C": 0.41}, "C. Converged"),
    ("05", 1, "C too large", {}, "C. Diverged: α = 0.86 .* 0.838"),
    ("05", 2, "Best α", {}, r"0.791² = 0.625.*step: 0.625"),
    ("05", 2, "Too large", {}, r"= 1.21.*step: 1.21"),
    ("06", 0, None, {"unit": 11}, r"κ = 16.3\..* J\* = 0.6455"),
    ("06", 0, None, {"unit": 0.01}, r"κ = 5.67e\+06.* J\* = 0.6455"),
    ("06", 0, None, {"unit": 5.18, "centre": True}, r"κ = 1\. "),
    ("06", 1, "Half the limit", {}, r"α = 1. Converged at step 1\."),
    ("06", 1, "Near the limit", {}, "Raw x.* at step 1229"),
    ("07", 2, "Outlier in the middle", {}, r"^h\(x\) = \S+ − 0.0080"),
    ("07", 2, "Outlier at the edge", {}, r"^h\(x\) = \S+ − 0.001"),
    ("08", 0, "About right", {}, "Validation cost: 9.89"),
    ("08", 0, "Overfitted", {}, "Training cost: 2.83. Validation cost: 15.4"),
    ("08", 0, "Tamed", {}, "Validation cost: 10.2"),
    ("09", 0, None, {"shown": 20}, "mistakes: 10 of"),
    ("09", 0, "Long run", {}, "^Converged.*J = 0.1002.*mistakes: 9 of"),
    ("09", 1, "Long run", {}, "^Unfinished.*no minimum.*mistakes: 0 of"),
    ("09", 1, None, {"ridge": 0.01}, "^Converged"),
    ("09", 2, "Large α", {}, "hovers"),
    ("09", 2, "Large α that decays", {}, "J = 0.1317"),
    ("10", 1, "Valley", {}, "plain — Unfinished.*momentum — Converged.*Adam — Converged"),
    ("10", 1, "Best momentum", {}, r"plain — Diverged.*momentum — Converged at step 5\d\."),
    ("10", 1, "Best momentum", {"beta": 0.6}, "momentum — Diverged"),
    ("10", 1, None, {"RMSProp": True}, "RMSProp — Unfinished: J is still 2.3%"),
    ("10", 2, None, {}, "(flat here.*){3}"),
    ("10", 2, "Off centre", {}, "(Converged.*){3}"),
    ("10", 2, "Several minima", {"theta0": 3.8, "theta1": 0}, "flat here.*momentum — Converged"),
]


@pytest.mark.parametrize(("number", "which", "preset", "moves", "expected"), CLAIMS)
def test_what_you_should_have_seen(number, which, preset, moves, expected):
    assert re.search(expected, says(lesson(number).shown[which], preset, **moves), re.DOTALL)


def test_the_gradient_arrow_is_at_right_angles_to_the_contour_on_screen():
    lab = lesson("03").shown[2]
    says(lab, theta0=0.5, theta1=1)
    on_screen = lab.map_axes.transData.transform
    tail, tip = on_screen(lab.arrow.get_xydata()[1:3])
    contour = on_screen(lab.contour.get_xydata()[1:-1])
    nearest = np.hypot(*(contour - tail).T).argmin()
    along = contour[nearest + 1] - contour[nearest - 1]
    assert abs(along @ (tip - tail)) < 0.03 * np.hypot(*along) * np.hypot(*(tip - tail))


def test_raw_weights_leave_the_line_sloping_the_wrong_way():
    lab = labs.OwnData(gdlib.data_path("auto_mpg.csv"), x="weight", y="mpg")
    lab.raw.value = True
    assert lab.problem.alpha_limit == pytest.approx(2e-7, rel=0.05)
    assert re.search(r"^Unfinished.*= 0.00\d+ \+ ", says(lab, "Zigzag", steps=5000), re.DOTALL)


@pytest.mark.parametrize("degree", range(1, 7))
def test_the_polynomial_lab_shows_the_fitted_polynomial(degree):
    data, lab = lesson("08"), lesson("08").shown[0]
    says(lab, degree=degree)
    fitted = np.polynomial.Polynomial.fit(data.x_train, data.y_train, degree)
    assert lab.curve.get_ydata() == pytest.approx(fitted(lab.grid), abs=1e-3)
    for ridge in lab.controls["ridge"].values:
        assert "Converged" in says(lab, degree=degree, ridge=ridge)


def test_the_rules_written_in_lesson_10_are_those_of_gdlib():
    for name in ("plain", "momentum", "nesterov", "rmsprop", "adam"):
        ours, theirs = (
            gdlib.descend(lesson("10").engel, 0.001, 20, rule=getattr(owner, name)).thetas
            for owner in (gdlib, lesson("10"))
        )
        assert theirs == pytest.approx(ours)


def test_what_lesson_10_says_of_scikit_learn():
    assert Ridge().fit([[0], [1]], [0, 1]).solver_ == "cholesky"
    assert (LogisticRegression().solver, LogisticRegression().C) == ("lbfgs", 1)
    assert LinearSVC().loss == "squared_hinge"
    assert (SGDRegressor().learning_rate, SGDClassifier().learning_rate) == (
        "invscaling",
        "optimal",
    )
    assert MLPRegressor().solver == MLPClassifier().solver == "adam"


@pytest.mark.parametrize("number", NUMBERS)
def test_each_lesson_has_its_exercises_questions_and_working_links(number):
    def tagged(tag):
        return ["".join(c["source"]) for c in cells(number) if tag in c["metadata"].get("tags", [])]

    assert len(tagged("exercise-code")) >= 2
    assert len(tagged("question")) >= 3
    assert any(question.startswith("**Predict.**") for question in tagged("question"))
    assert all(question.count("**Right.**") == 1 for question in tagged("question"))
    assert len(tagged("seen")) == len(lesson(number).shown)
    text = "\n".join("".join(cell["source"]) for cell in cells(number))
    for link in re.findall(r"\]\((\S+\.ipynb)\)", text):
        assert (COURSE / "notebooks" / link).is_file()
    buttons = {"Reset"}.union(*(lab.presets for lab in lesson(number).shown))
    assert set(re.findall(r"[Pp]ress \*\*(.+?)\*\*", text)) - {"Shift+Enter"} <= buttons
