"""The translation tools, then the French edition itself: complete and up to date."""

import nbformat
import pytest

from gdlib.course.lessons import NOTEBOOKS, shipped_lessons
from gdlib.exercises import EXERCISES
from tools import catalogs
from tools.build import build
from tools.catalogs import Wanted, problems, read_catalog, translations
from tools.code_messages import translate_code
from tools.editions import with_language
from tools.exercise_cells import exercise_source
from tools.markdown_messages import translate_markdown
from tools.translations import update

MARKDOWN = """# Title

Two lines
of prose.

$$J = \\frac{1}{2m}$$

$$\\text{error} = 1$$

$$x = 0.5$$

```python
code = 1

more = 2
```

<details class="solution"><summary>A. Yes</summary>

Because.

</details>"""

CODE = '''%matplotlib inline
# A comment
# on two lines.
def cost(θ):  # noqa: N803
    """The cost."""
    return θ  # beside θ
print("θ →", f"cost {cars['mpg'][0]:.1f} in " "francs", cars["weight"], f"J = {θ}", sep="and")
print("good" if θ else "bad")
plt.plot(x, color="red", label="line")
plt.xlabel("income")
ax.set(title="spending")'''


def messages(translator, source):
    found = []
    assert translator(source, lambda text, kind: found.append(text) or text) == source
    return found


def fill(path, english, french):
    """Write a translation in a catalog, as a translator would."""
    text = path.read_text(encoding="utf-8")
    entry = f'msgid "{english}"\nmsgstr '
    assert entry + '""' in text
    path.write_text(text.replace(entry + '""', f'{entry}"{french}"'), encoding="utf-8")


def test_markdown_messages_are_its_paragraphs_with_words_or_decimals():
    assert messages(translate_markdown, MARKDOWN) == [
        "# Title",
        "Two lines\nof prose.",
        "$$\\text{error} = 1$$",
        "$$x = 0.5$$",
        "A. Yes",
        "Because.",
    ]
    french = translate_markdown(MARKDOWN, lambda text, kind: text.replace("Yes", "Oui"))
    assert french == MARKDOWN.replace("Yes", "Oui")


def test_code_messages_are_its_prose_and_never_its_keys_or_options():
    assert messages(translate_code, CODE) == [
        "A comment\non two lines.",
        "The cost.",
        "beside θ",
        "cost {cars['mpg'][0]:.1f} in francs",
        "good",
        "bad",
        "line",
        "income",
        "spending",
    ]


@pytest.mark.parametrize("french", ["l'écart", 'dit "oui"', 'a """ b', "a\\n", "un\nraise Error"])
def test_a_translation_stays_text_whatever_it_holds(french, capsys):
    source = 'def f(θ):\n    """Words."""\n    # words\n    print("words", f"words {θ:.1f}")'
    translated = translate_code(source, lambda text, kind: french + text[5:].removeprefix("."))
    names = {}
    exec(translated, names)
    names["f"](2)
    assert capsys.readouterr().out == f"{french} {french} 2.0\n"
    assert names["f"].__doc__.split() == french.split()


def test_an_exercise_brings_its_task_and_hints_to_the_lessons_catalog():
    def source(tag):
        cell = nbformat.v4.new_markdown_cell(
            metadata={"tags": [tag], "gdlib": {"exercise": "cost"}}
        )
        return exercise_source(cell, lambda text, kind: f"«{text}»")

    assert f"«{EXERCISES['cost'].task}»" in source("exercise-task")
    assert f"«{EXERCISES['cost'].hints[-1]}»" in source("exercise-hints")


def test_the_language_is_set_after_the_imports():
    call = 'gdlib.set_language("fr")'
    assert with_language("import gdlib\n\nx = 1", "fr") == f"import gdlib\n\n{call}\n\nx = 1"
    assert with_language("from a import (\nb)", "fr").endswith(f"b)\nimport gdlib\n\n{call}")


def test_a_reworded_message_is_not_guessed_and_its_old_french_waits_until_it_is_done(tmp_path):
    path = tmp_path / "lesson.po"
    before = Wanted(path, {"The cost": "markdown", "30% done": "markdown"})
    update(before)
    assert problems(before) == ["missing: 'The cost'", "missing: '30% done'"]
    fill(path, "The cost", "Le coût")
    fill(path, "30% done", "30 % faits")
    assert problems(before) == []

    after = Wanted(path, {"The costs": "markdown", "30% done": "markdown"})
    assert problems(after) == ["outdated: 'The cost'", "missing: 'The costs'"]
    for _run in range(2):
        update(after)
        assert problems(after) == ["obsolete: 'The cost'", "missing: 'The costs'"]
    fill(path, "The costs", "Les coûts")
    update(after)
    assert problems(after) == []
    assert translations(read_catalog(path)) == {"The costs": "Les coûts", "30% done": "30 % faits"}
    settled = path.read_bytes()
    update(after)
    assert path.read_bytes() == settled


def test_a_fuzzy_translation_is_a_problem_even_after_an_update(tmp_path):
    wanted = Wanted(tmp_path / "lesson.po", {"cost": "string"})
    wanted.path.write_text('#, fuzzy\nmsgid "cost"\nmsgstr "coût"\n', encoding="utf-8")
    update(wanted)
    assert problems(wanted) == ["fuzzy: 'cost'"]


@pytest.mark.parametrize(
    ("english", "french", "note", "sound"),
    [
        ("{a} then {b:.2f}", "{b:.2f} après {a}", "f-string", True),
        ("is $0.5$", "vaut $0{,}5$", "markdown", True),
        ("{steps} steps", "{pas} pas", "gdlib/labs/descent.py", False),
        ("{steps} steps", "{steps} pas }", "gdlib/labs/descent.py", False),
        ("${a:.2f} or ${b}", "${a:.1f} ou ${b}", "f-string", False),
        ("[next](02_cost.ipynb)", "[suite](02_cout.ipynb)", "markdown", False),
    ],
)
def test_placeholders_and_links_must_be_kept(tmp_path, english, french, note, sound):
    wanted = Wanted(tmp_path / "lesson.po", {english: note})
    update(wanted)
    fill(wanted.path, english, french)
    assert (problems(wanted) == []) is sound


def test_a_french_lesson_is_generated_from_its_catalog_and_run(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogs, "LESSON_CATALOGS", tmp_path)
    cell = nbformat.v4.new_code_cell('import gdlib\n\nprint(f"cost {6 * 7}")')
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "01_small.ipynb")
    update(catalogs.lesson_catalog(tmp_path / "01_small.ipynb"))
    fill(tmp_path / "01_small.po", "cost {6 * 7}", "coût {6 * 7}")
    build(tmp_path / "01_small.ipynb", "fr")
    french = nbformat.read(tmp_path / "fr" / "01_small.ipynb", as_version=4)
    assert french.cells[0].outputs[0].text == "coût 42\n"


@pytest.mark.parametrize("name", catalogs.catalog_names())
def test_the_catalog_is_complete_and_current(name):
    found = problems(catalogs.wanted_catalog(name))
    assert not found, f"{len(found)} to do; run: python -m tools.translations {name}"


@pytest.mark.parametrize("number", shipped_lessons())
def test_the_french_notebook_is_what_the_catalogs_generate(number):
    def written(notebook):
        return [(cell.id, cell.source, cell.metadata) for cell in notebook.cells]

    english = shipped_lessons()[number]
    french = nbformat.read(NOTEBOOKS / "fr" / english.name, as_version=4)
    generated = catalogs.french_edition(english)
    assert written(french) == written(generated), f"run: python -m tools.build --lang fr {number}"
    assert french.metadata == generated.metadata


def test_no_french_file_outlives_its_lesson():
    stems = {lesson.stem for lesson in shipped_lessons().values()}
    assert {path.stem for path in NOTEBOOKS.glob("fr/*.ipynb")} == stems
    assert {path.stem for path in catalogs.LESSON_CATALOGS.glob("*.po")} == stems
