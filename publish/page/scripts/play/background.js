// Paints what stands still while the marble rolls: the floor, its labels and the surface.
const FLOOR = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]];
const LABEL_MARGIN = 26;

// Begins a canvas path through these pixels.
export function tracePath(context, pixels) {
  context.beginPath();
  for (const [x, y] of pixels) context.lineTo(x, y);
}

// Fits the camera to the canvas, and paints the floor, the surface, its contours and the labels.
export function paintBackground(context, camera, surface, colours, width, height) {
  const project = (points) => points.map((point) => camera.project(point));
  const stroke = (points, colour, alpha) => {
    Object.assign(context, { strokeStyle: colour, globalAlpha: alpha, lineWidth: 1 });
    tracePath(context, project(points));
    context.stroke();
  };
  const rim = surface.contours(1);
  camera.fit([...FLOOR, [0.5, 0.5, 1], ...rim.flat()], width, height, LABEL_MARGIN);
  Object.assign(context, { font: "13px system-ui, sans-serif", textBaseline: "middle", textAlign: "center" });

  stroke([...FLOOR, FLOOR[0]], colours.axis, 0.8);
  for (const [at] of surface.w.ticks) stroke([[at, 0, 0], [at, 1, 0]], colours.grid, 1);
  for (const [at] of surface.b.ticks) stroke([[0, at, 0], [1, at, 0]], colours.grid, 1);
  const rings = surface.levels.map(([level]) => surface.contours(surface.radiusAt(level)));
  for (const curve of rings.flat()) stroke(curve.map(([x, y]) => [x, y, 0]), colours.middle, 0.55);
  paintFacets(context, surface, project, colours);
  for (const curve of rings.flat()) stroke(curve, colours.contour, 0.3);
  for (const curve of rim) stroke(curve, colours.contour, 0.8);

  context.globalAlpha = 1;
  const write = labeller(context, colours);
  labelEdge(context, write, camera, surface.w, (at, side) => [at, side, 0], "slope");
  labelEdge(context, write, camera, surface.b, (at, side) => [side, at, 0], "intercept");
  rings.map((curves, index) => [project(curves.flat()), surface.levels[index][1]]).reverse().forEach(([ring, label]) => {
    const [x, y] = ring.reduce((most, pixel) => (pixel[0] > most[0] ? pixel : most));
    const half = context.measureText(label).width / 2;
    write(label, [Math.min(x + 6 + half, width - half), y], "cost");
  });
}

// Fills the surface's facets.
// The surface is convex, so facets that face the same way never overlap, and need no sorting.
// The near wall is translucent, which keeps the marble in sight.
function paintFacets(context, surface, project, colours) {
  const backFaces = [];
  const paint = (pixels, colour) => {
    context.fillStyle = colour;
    tracePath(context, pixels);
    context.fill();
  };
  context.globalAlpha = 1;
  for (const { corners, up } of surface.facets) {
    const pixels = project(corners), [a, b, c, d] = pixels;
    const isFrontFacing = (c[0] - a[0]) * (d[1] - b[1]) < (c[1] - a[1]) * (d[0] - b[0]);
    if (isFrontFacing) paint(pixels, colours.atHeight(up)); else backFaces.push([pixels, colours.atHeight(up)]);
  }
  context.globalAlpha = 0.2;
  for (const facet of backFaces) paint(...facet);
}

// Writes centred labels, and leaves out any that would touch an earlier one.
function labeller(context, colours) {
  const taken = [];
  return (text, [x, y], role) => {
    const half = context.measureText(text).width / 2 + 4;
    if (taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 15)) return;
    taken.push({ x, y, half });
    Object.assign(context, { fillStyle: colours[role], strokeStyle: colours.panel, lineWidth: 3, lineJoin: "round" });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  };
}

// Writes an axis's name and ticks along the nearer of the floor's two edges that run its way.
function labelEdge(context, write, camera, axis, pointAt, role) {
  const pixel = (at, side) => camera.project(pointAt(at, side));
  const side = pixel(0.5, 1)[1] > pixel(0.5, 0)[1] ? 1 : 0;
  const [from, to] = [pixel(0, side), pixel(1, side)], run = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(...run), wide = 7.5 * axis.longest;
  const out = [-run[1], run[0]].map((part) => part / length * (run[0] < 0 ? -1 : 1));
  const beside = (at, gap, width) => pixel(at, side).map((part, index) =>
    part + out[index] * (gap + (index ? 0 : width / 2)));
  const room = Math.min((wide + 10) * length / Math.abs(run[0]), 17 * length / Math.abs(run[1]));
  const name = context.measureText(axis.name).width, [x, y] = beside(0.5, 32, 2 * wide + name);
  const inside = Math.min(Math.max(x, name / 2), 2 * camera.origin[0] - name / 2);
  // A name with no room beside the ticks goes below them.
  write(axis.name, [inside, inside === x ? y : Math.max(from[1], to[1]) + 18], role);
  for (const [at, label] of axis.ticksFor(length, room)) {
    if (at > 0.04 && at < 0.96) write(label, beside(at, 12, wide), "muted");
  }
}
