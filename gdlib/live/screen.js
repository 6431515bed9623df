function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

function render({ model, el }) {
  const picture = add(el, "div", "gd-picture");
  const image = add(picture, "img", "gd-background");
  const stack = add(picture, "div", "gd-layers");
  const readout = add(el, "div", "gd-readout");
  image.alt = "";
  image.draggable = false;
  readout.role = "status";
  let shown = [];

  function showBackground() {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([model.get("background")], { type: "image/png" }));
  }

  function showFrame() {
    const { layers = [], lines = [], tone = "" } = model.get("frame");
    if (layers.length !== shown.length) {
      stack.replaceChildren(...layers.map(() => document.createElement("div")));
      shown = [];
    }
    layers.forEach((svg, i) => {
      if (svg !== shown[i]) stack.children[i].innerHTML = svg;
    });
    shown = layers;
    // Lines may quote a learner's column names, so they go in as text.
    readout.replaceChildren();
    for (const line of lines) add(readout, "div", "").textContent = line;
    readout.dataset.tone = tone;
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
