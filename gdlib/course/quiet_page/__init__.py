"""Two JupyterLab settings that keep its busy sign out of the sliders' way.

The kernel is busy, then idle, for every frame. Each time, JupyterLab would reload the icon of the
browser's tab and lay out the notebook's toolbar. The files in labconfig/ keep the icon still, and
move the sign to the status bar.
"""

import os
from pathlib import Path


def environment() -> dict[str, str]:
    """The variable that makes JupyterLab read these settings, after any that the user named."""
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).parent)]
    return {"JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, folders))}
