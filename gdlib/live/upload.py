"""A file button that turns a large file away before it can break the kernel's connection."""

import anywidget
import traitlets

# Jupyter's server drops the connection on a message of 10 MiB.
MOST_UPLOAD_BYTES = 9_000_000


class Upload(anywidget.AnyWidget):
    """Sends a message {"name", "size"}, with the content as its buffer if that is small enough."""

    _esm = """
    function render({ model, el }) {
      const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
      const button = Object.assign(document.createElement("button"), {
        className: "jupyter-widgets jupyter-button widget-button mod-primary",
        textContent: model.get("label"),
        onclick: () => input.click(),
      });
      input.onchange = async () => {
        const [file] = input.files;
        if (!file) return;
        const buffers = file.size <= model.get("most_bytes") ? [await file.arrayBuffer()] : [];
        model.send({ name: file.name, size: file.size }, undefined, buffers);
        input.value = "";
      };
      el.append(button, input);
    }
    export default { render };
    """

    label = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int(MOST_UPLOAD_BYTES).tag(sync=True)
