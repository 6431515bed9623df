"""Real JupyterLab in headless Chromium, for the browser tests and the benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from gdlib.course import quiet_page

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium"))
PATIENCE_MS = 120_000
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}


class Jupyter:
    """A server on `folder`, and a page that shows one notebook at a time."""

    def __init__(self, page: Page, folder: Path, address: str, token: str) -> None:
        self.page, self.folder, self._address, self._token = page, folder, address, token

    def another_window(self) -> "Jupyter":
        browser = self.page.context.browser
        assert browser
        return Jupyter(window(browser), self.folder, self._address, self._token)

    def write(self, name: str, *cells: str) -> str:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        (self.folder / name).write_text(nbformat.writes(notebook), encoding="utf-8")
        return name

    def open(self, name: str) -> None:
        self.page.goto(f"{self._address}/lab/tree/{name}?token={self._token}&reset")
        self.page.locator(".jp-Notebook .jp-Cell").first.wait_for()
        self.wait_until_idle()

    def command(self, name: str, **arguments: object) -> None:
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def wait_until_idle(self) -> None:
        kernel = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")

    def scroll_to(self, code: str) -> Locator:
        """Bring the first code cell that contains `code` into view, and return its output."""
        cell_id = self.page.evaluate(
            """async (code) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const index = notebook.widgets.findIndex(({ model }) =>
                    model.type === "code" && model.sharedModel.getSource().includes(code));
                await notebook.scrollToItem(index, "start");
                return notebook.widgets[index].node.dataset.found = String(index);
            }""",
            code,
        )
        output = self.page.locator(f'[data-found="{cell_id}"] .jp-Cell-outputArea')
        output.evaluate("element => element.scrollIntoView()")
        return output

    def lab(self, code: str) -> Locator:
        """The live lab under the first cell that contains `code`, scrolled into view."""
        lab = self.scroll_to(code).locator(".gd-lab")
        expect(lab.locator(".gd-background svg").first).to_be_attached(timeout=PATIENCE_MS)
        lab.evaluate("element => element.scrollIntoView()")
        return lab


@contextmanager
def jupyterlab(folder: Path, plain: bool = False) -> Iterator[Jupyter]:
    """With the settings that the course starts JupyterLab with, unless `plain`."""
    token = secrets.token_hex()
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"),
        "--LabApp.extension_manager=readonly",
    ]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        environment = {**os.environ, **private_settings(Path(home)), "JUPYTER_TOKEN": token}
        environment |= {} if plain else quiet_page.environment()
        server = subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
        try:
            wait_for_port(port, server)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM)
                yield Jupyter(window(browser), folder, f"http://127.0.0.1:{port}", token)
                browser.close()
        finally:
            server.terminate()
            server.wait(timeout=60)


def window(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE_MS)
    return page


def private_settings(home: Path) -> dict[str, str]:
    """Keep the run apart from the user's own Jupyter settings, workspaces and trust."""
    for plugin, values in SETTINGS.items():
        file = home / "settings" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
    }
    return {variable: str(home / name) for variable, name in folders.items()}


def wait_for_port(port: int, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start.")
