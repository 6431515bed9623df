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

// A learner's column names come this way, so they go in as text.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function addShape(box) {
  const group = addSvg(box, "g");
  addSvg(group, "path");
  const marker = addSvg(group, "marker");
  const id = `gd-marker-${Math.random().toString(36).slice(2)}`;
  update(marker, { id, markerUnits: "userSpaceOnUse", overflow: "visible" });
  addSvg(marker, "path");
  return group;
}

function showShape(group, [outline, stamp, style]) {
  const [path, marker] = group.children;
  update(group, { style });
  update(marker.firstChild, { d: stamp });
  update(path, { d: outline, style: stamp ? `marker:url(#${marker.id});stroke:none` : "" });
}

// Shapes that are cut at the same edges share a box: the browser pays for each box at every frame.
function showShapes(sheet, shapes) {
  const boxes = [];
  for (const shape of shapes) {
    if (String(boxes.at(-1)?.clip) !== String(shape[3])) boxes.push({ clip: shape[3], inside: [] });
    boxes.at(-1).inside.push(shape);
  }
  reuse(sheet, boxes, () => addSvg(sheet, "svg"), (box, { clip, inside }) => {
    const [x, y, width, height] = clip;
    update(box, { x, y, width, height, viewBox: clip.join(" ") });
    reuse(box, inside, addShape, showShape);
  });
}

function showCaptions(group, captions) {
  reuse(group, captions, () => addSvg(group, "text"), (element, [text, transform, style]) => {
    update(element, { transform, style });
    write(element, text);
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
  const [width, height] = model.get("size");
  // Two sheets, so that the browser does not paint the background again for each frame.
  const [background, stack] = ["gd-background", "gd-layers"].map((name) => {
    const sheet = addSvg(picture, "svg");
    // matplotlib's y points up, and SVG's points down.
    update(sheet, { class: name, viewBox: `0 ${-height} ${width} ${height}` });
    update(addSvg(sheet, "g"), { transform: "scale(1 -1)" });
    return sheet.firstChild;
  });
  const captions = addSvg(background.parentNode, "g");
  const readout = add(el, "div", "gd-readout");
  readout.role = "status";

  function showBackground() {
    const panels = model.get("background");
    showShapes(background, panels.flatMap((panel) => panel[0]));
    showCaptions(captions, panels.flatMap((panel) => panel[1]));
  }

  function showFrame() {
    const { layers = [], lines = [], tone = "" } = model.get("frame");
    showShapes(stack, layers.flat());
    reuse(readout, lines, () => add(readout, "div", ""), write);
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
  };
}

export default { render };
