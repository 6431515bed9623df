function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

function addSvg(parent, tag) {
  return parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
}

function update(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
}

// Elements are kept from frame to frame: making new ones costs more than drawing them.
function reuse(parent, items, create, show) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, i) => show(parent.children[i] ?? create(parent), item));
}

function showLayer(group, shapes) {
  const create = () => addSvg(addSvg(group, "svg"), "path").parentNode;
  reuse(group, shapes, create, (box, [outline, stamp, style, clip]) => {
    const [x, y, width, height] = clip;
    update(box, { x, y, width, height, viewBox: clip.join(" ") });
    const d = stamp ? outline.replace(/M[^M]+/g, (point) => point + stamp) : outline;
    update(box.firstChild, { d, style });
  });
}

// JupyterLab keeps every closed comm, whose handlers would keep the widget and its view alive.
const ignore = () => {};
async function releaseOnceClosed(manager, id) {
  const widget = await manager.get_model(id);
  widget.once("comm:close", () => {
    widget.comm.on_msg(ignore);
    widget.comm.on_close(ignore);
  });
}

function render({ model, el }) {
  for (const id of model.get("lab_widgets")) releaseOnceClosed(model.widget_manager, id);
  const picture = add(el, "div", "gd-picture");
  const image = add(picture, "img", "gd-background");
  const sheet = addSvg(picture, "svg");
  const stack = addSvg(sheet, "g");
  const readout = add(el, "div", "gd-readout");
  image.alt = "";
  image.draggable = false;
  readout.role = "status";
  // matplotlib's y points up, and SVG's points down.
  const [width, height] = model.get("size");
  update(sheet, { class: "gd-layers", viewBox: `0 ${-height} ${width} ${height}` });
  update(stack, { transform: "scale(1 -1)" });

  function showBackground() {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([model.get("background")], { type: "image/png" }));
  }

  function showFrame() {
    const { layers = [], lines = [], tone = "" } = model.get("frame");
    reuse(stack, layers, () => addSvg(stack, "g"), showLayer);
    // Lines may quote a learner's column names, so they go in as text.
    reuse(readout, lines, () => add(readout, "div", ""), (element, line) => {
      if (element.textContent !== line) element.textContent = line;
    });
    update(readout, { "data-tone": tone });
  }

  function position(event) {
    const box = picture.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  }

  let press;
  function report(event) {
    model.set("pointer", { ...press, now: position(event) });
    model.save_changes();
  }
  if (model.get("draggable")) {
    picture.classList.add("gd-draggable");
    picture.onpointerdown = (event) => {
      if (event.button !== 0) return;
      picture.setPointerCapture(event.pointerId);
      press = { gesture: event.timeStamp, pressed: position(event) };
      report(event);
    };
    picture.onpointermove = (event) => picture.hasPointerCapture(event.pointerId) && report(event);
  }

  // Once the lab is on the page, the still picture that follows it is hidden.
  const attached = new ResizeObserver(() => {
    el.closest(".jp-OutputArea-child")?.classList.add("gd-live");
  });
  attached.observe(picture);

  model.on("change:background", showBackground);
  model.on("change:frame", showFrame);
  showBackground();
  showFrame();
  return () => {
    attached.disconnect();
    el.replaceChildren();
    URL.revokeObjectURL(image.src);
  };
}

export default { render };
