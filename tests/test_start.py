"""start.py, with real virtual environments and pip, on a stand-in course that installs at once."""

import ast
import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest

START = Path(__file__).parent.parent / "start.py"
OFFLINE = {**os.environ, "PIP_NO_INDEX": "1", "PYTHONPATH": ""}
ECHO = "import json, sys; print(json.dumps(sys.argv[1:])); sys.exit(7 * ('--fail' in sys.argv))"
STALLING_BACKEND = """
import pathlib, time
def get_requires_for_build_wheel(config_settings=None):
    pathlib.Path("reached").touch()
    time.sleep(120)
"""


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")


def make_wheel(folder, name):
    """A wheel of one module, which prints its arguments."""
    path, info = folder / f"{name}-1-py3-none-any.whl", f"{name}-1.dist-info"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{name}.py", ECHO)
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    return f"./{path.name}\n"


def start(course, *arguments):
    command = [sys.executable, course / "start.py", *arguments]
    return subprocess.run(
        command, cwd=course.parent, env=OFFLINE, capture_output=True, text=True, timeout=120
    )


def handed_over(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(result.stdout.splitlines()[-1])


def installed(course, module):
    return any(course.glob(f".venv/**/site-packages/{module}.py"))


@pytest.fixture(scope="module")
def installed_course(tmp_path_factory):
    course = tmp_path_factory.mktemp("start").resolve() / "cours d'été"
    write(course / "pyproject.toml", "[project]\ndependencies = []\n")
    write(course / "gdlib" / "__main__.py", ECHO)
    write(course / "gdlib" / "__init__.py", "")
    write(course / "requirements.txt", make_wheel(course, "first"))
    write(course / "requirements-dev.txt", make_wheel(course, "pytest"))
    shutil.copy(START, course)
    result = start(course)
    assert "Installing requirements.txt" in result.stdout
    assert installed(course, "first") and not installed(course, "pytest")
    return course


@pytest.fixture
def course(installed_course):
    """The installed course, put back as it was after each test."""
    requirements = (installed_course / "requirements.txt").read_text(encoding="utf-8")
    yield installed_course
    write(installed_course / "requirements.txt", requirements)
    handed_over(start(installed_course))


def test_an_old_python_can_read_as_far_as_the_message_about_its_version():
    code = compile(ast.parse(START.read_bytes(), feature_version=(3, 7)), "start.py", "exec")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit, match="3.11 or newer"):
        patch.setattr(sys, "version_info", (3, 9, 6))
        exec(code, {})


def test_a_second_start_installs_nothing_and_forwards_its_arguments(course):
    result = start(course, "--lang", "fr", "--port", "9000")
    copies = str(course / "my-lessons")
    assert handed_over(result) == ["start", copies, "--lang", "fr", "--port", "9000"]
    assert len(result.stdout.splitlines()) == 1


def test_the_other_commands_and_their_exit_status_are_forwarded(course):
    assert handed_over(start(course, "fresh", "04")) == ["fresh", str(course / "my-lessons"), "04"]
    assert handed_over(start(course, "handouts", "a b")) == ["handouts", "a b"]
    assert handed_over(start(course, "report", "class")) == ["report", "class"]
    assert start(course, "--fail").returncode == 7


def test_a_misspelt_command_gets_the_list_of_commands(course):
    result = start(course, "handout")
    assert result.returncode == 1
    assert "no command 'handout'" in result.stderr and "handouts FOLDER" in result.stderr


def test_the_test_command_installs_its_own_requirements_once(course):
    assert handed_over(start(course, "test", "-k", "cost")) == ["-k", "cost"]
    again = start(course, "test", "--fail")
    assert again.returncode == 7 and "Installing" not in again.stdout


def test_changed_requirements_are_installed(course):
    write(course / "requirements.txt", make_wheel(course, "second"))
    handed_over(start(course))
    assert installed(course, "second") and installed(course, "first")


def test_changed_dependencies_are_installed_but_other_settings_are_not_a_change(course):
    write(course / "pyproject.toml", "[project]\ndependencies = []\n[tool.ruff]\n")
    assert "Installing" not in start(course).stdout
    write(course / "pyproject.toml", "[project]\ndependencies = ['first']\n")
    assert "Installing" in start(course).stdout


def test_a_failed_install_says_so_and_keeps_the_environment(course):
    write(course / "requirements.txt", "./absent-1-py3-none-any.whl\n")
    for _attempt in range(2):
        result = start(course)
        assert result.returncode == 1 and "The install failed" in result.stderr
        assert installed(course, "first")


def test_a_moved_folder_still_starts(course):
    moved = course.rename(course.with_name("déplacé"))
    try:
        assert handed_over(start(moved)) == ["start", str(moved / "my-lessons")]
    finally:
        moved.rename(course)


def test_an_install_is_not_disturbed_by_a_second_and_mends_itself_once_killed(course):
    build_system = "[build-system]\nrequires = []\nbuild-backend = 'stall'\nbackend-path = ['.']\n"
    write(course / "slow" / "pyproject.toml", build_system)
    write(course / "slow" / "stall.py", STALLING_BACKEND)
    write(course / "requirements.txt", "./slow\n")
    first = psutil.Popen([sys.executable, course / "start.py"], env=OFFLINE)
    try:
        while not (course / "slow" / "reached").exists():
            assert first.poll() is None
            time.sleep(0.05)
        assert "another window" in start(course).stderr
    finally:
        for process in [first, *first.children(recursive=True)]:
            process.kill()
        first.wait()
    next(course.glob(".venv/**/first.py")).unlink()  # half a package, which pip takes for whole
    write(course / "requirements.txt", make_wheel(course, "first"))
    handed_over(start(course))
    assert installed(course, "first")
