"""A Jupyter server extension: send the kernel's messages to the page at once.

By default TCP holds a small message back until the one before it has been acknowledged (Nagle's
algorithm), and the page acknowledges late. During a drag, that adds some 40 ms to every frame.
"""

from typing import Any

SETTING = "kernel_websocket_connection_class"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    usual: Any = server.web_app.settings[SETTING]

    class Prompt(usual):
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    server.web_app.settings[SETTING] = Prompt
