// A card's picture. The browser decodes the file and cuts the square, so Python needs no decoder.

import { Refused } from "../common/api.js";
import { $, button, cross, h, must, onFile } from "../common/dom.js";
import { closeSheet, openSheet } from "../common/overlays.js";
import { toBytes } from "../friends/invitations.js";
import { ask, edit, screen } from "./editor.js";
import { showFace } from "./faces.js";

const SIDE = 640; // as timebandits.pictures makes them
const SOURCE_SIDE = 1600; // of the copy that is kept, so that the picture can be moved again
const LARGEST = 32 << 20;
const CENTRED = [50, 50, 100];

/** From a blob's address, a drawing with HTML in it could not be read back. @param {Blob} file */
async function decoded(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  const image = h("img", { src: String(reader.result) });
  await image.decode();
  return image;
}

/** @param {HTMLImageElement} image @param {number} longest @param {boolean} mayGrow */
function scaled(image, longest, mayGrow) {
  const [width, height] = [image.naturalWidth || SIDE, image.naturalHeight || SIDE];
  const scale = Math.min(longest / Math.max(width, height), mayGrow ? Infinity : 1);
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = h("canvas", { width: across, height: down });
  pen(canvas).drawImage(image, 0, 0, across, down);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
const pen = (canvas) =>
  Object.assign(must(canvas.getContext("2d")), { imageSmoothingQuality: "high" });

/** @param {HTMLCanvasElement} canvas */
const isSeeThrough = (canvas) =>
  pen(canvas)
    .getImageData(0, 0, canvas.width, canvas.height)
    .data.some((level, at) => at % 4 === 3 && level < 128);

/** In base 64. @param {HTMLCanvasElement} canvas */
const encoded = (canvas, type = "image/jpeg") => canvas.toDataURL(type, 0.88).split(",")[1];

/** @param {HTMLImageElement | HTMLCanvasElement} source @param {number} zoom */
const sideShown = (source, zoom) => (Math.min(source.width, source.height) * 100) / zoom;

/**
 * The part that a rule file's `focus` would choose.
 * @param {HTMLImageElement | HTMLCanvasElement} source
 * @param {number[]} focus
 */
function square(source, [across, down, zoom], canvas = h("canvas", { width: SIDE, height: SIDE })) {
  const side = sideShown(source, zoom);
  const left = ((source.width - side) * across) / 100;
  const top = ((source.height - side) * down) / 100;
  pen(canvas).drawImage(source, left, top, side, side, 0, 0, SIDE, SIDE);
  return canvas;
}

/** @param {File} file */
async function takePicture(file) {
  if (file.size > LARGEST) throw new Refused(`${file.name} is too large (the limit is 32 MiB).`);
  const { picture, source } = await finished(file).catch(() => {
    throw new Refused(`This browser cannot read ${file.name} as a picture. Try a JPEG or a PNG.`);
  });
  await edit("set_picture", picture, source ? encoded(source) : "");
  if (source) frame(source, CENTRED);
}

/** One with see-through parts lies whole on the card, and any other fills its disc. @param {File} file */
async function finished(file) {
  const image = await decoded(file);
  const whole = scaled(image, SIDE, true);
  if (isSeeThrough(whole)) return { picture: encoded(whole, "image/png") };
  const source = scaled(image, SOURCE_SIDE, file.type.includes("svg"));
  return { picture: encoded(square(source, CENTRED)), source };
}

/** @param {HTMLImageElement | HTMLCanvasElement} source @param {number[]} focus */
function frame(source, [across, down, zoom]) {
  const label = "The picture. Drag it, or use the arrow keys.";
  const marks = { width: SIDE, height: SIDE, tabindex: 0, role: "img", "aria-label": label };
  const canvas = h("canvas.frame", marks);
  const draw = () => square(source, [across, down, zoom], canvas);
  const keep = () =>
    edit("move_picture", encoded(canvas), Math.round(across), Math.round(down), zoom);

  /** In pixels of the screen. @param {number} right @param {number} lower */
  function move(right, lower) {
    const side = sideShown(source, zoom);
    /** @param {number} from @param {number} by @param {number} length */
    const slid = (from, by, length) => {
      const share = (by * side) / canvas.clientWidth / Math.max(length - side, 1);
      return Math.min(100, Math.max(0, from - 100 * share));
    };
    [across, down] = [slid(across, right, source.width), slid(down, lower, source.height)];
    draw();
  }

  canvas.onpointerdown = (start) => {
    let last = start;
    canvas.setPointerCapture(start.pointerId);
    canvas.onpointermove = (now) => {
      if (now.pointerId !== start.pointerId) return;
      move(now.clientX - last.clientX, now.clientY - last.clientY);
      last = now;
    };
  };
  canvas.onlostpointercapture = () => {
    canvas.onpointermove = null;
    keep();
  };
  canvas.onkeydown = (event) => {
    const way = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"].indexOf(event.key);
    if (way < 0) return;
    event.preventDefault();
    const by = way < 2 ? -12 : 12;
    move(way % 2 ? 0 : by, way % 2 ? by : 0);
    keep();
  };
  const oninput = (/** @type {Changed} */ { target }) => {
    zoom = target.valueAsNumber;
    draw();
  };
  const range = { type: "range", min: 100, max: 400, step: 5, value: zoom };
  openSheet(
    "Drag the picture",
    draw(),
    h("label.zoom", {}, "Zoom", h("input", { ...range, oninput, onchange: keep })),
    button("Done", closeSheet, ".brass"),
  );
}

async function moveAgain() {
  /** @type {{source: string, focus: number[]}} */
  const { source, focus } = await ask("picture_source");
  const image = await decoded(new Blob([toBytes(source)])).catch(() => {
    throw new Refused("This picture is damaged. Choose another.");
  });
  frame(image, focus);
}

/** @param {string} label @param {boolean} isThere @param {boolean} canMove */
export function pictureField(label, isThere, canMove) {
  /** Some phones offer their camera only if asked for nothing else. @param {boolean} camera */
  const choose = (camera) => () => {
    $("picture-file").toggleAttribute("capture", camera);
    $("picture-file").click();
  };
  const hasCamera = !isThere && "capture" in $("picture-file");
  return h(
    "div.field.picture",
    { role: "group", "aria-label": label },
    h("span", {}, label),
    h(
      "span.row",
      {},
      canMove && button("Move", moveAgain),
      button(isThere ? "Change" : "Choose", choose(false)),
      hasCamera && button("Camera", choose(true)),
    ),
    isThere && cross("Remove the picture", () => edit("remove_picture")),
  );
}

onFile($("picture-file"), takePicture);
$("bench-face").onclick = () => {
  const { face, words } = must(screen?.form);
  const marks = { role: "img", "aria-label": words };
  openSheet("The card", showFace(h("span.face.enlarged", marks), face));
};
