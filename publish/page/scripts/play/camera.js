// Where the bowl is seen from, and the drags and keys that change that.
const HEIGHT_SCALE = 0.58, MIN_ELEVATION = 0.2, MAX_ELEVATION = 1.45, DRAG_THRESHOLD = 5;
const TURNS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// An orthographic camera that orbits the surface.
export class Camera {
  elevation = 0.55;

  // Looks across the valley at a slant, toward the wall where the marble starts.
  // A trough shows its shape only from nearer its end.
  constructor({ along: [x, y], isTrough }) {
    this.azimuth = Math.atan2(x, y) - Math.PI / 2 - (isTrough ? 0.95 : 0.35);
  }

  // Sets the scale so that these points fit at any azimuth, and the picture keeps its size as it turns.
  fit(points, width, height, margin) {
    const rise = Math.cos(this.elevation) * HEIGHT_SCALE, depth = Math.sin(this.elevation);
    let wide = 0, top = 0, bottom = 0;
    for (const [x, y, z] of points) {
      const radius = Math.hypot(x - 0.5, y - 0.5);
      wide = Math.max(wide, radius);
      top = Math.max(top, z * rise + radius * depth);
      bottom = Math.max(bottom, radius * depth - z * rise);
    }
    const scale = Math.max(1, Math.min((width / 2 - 1.2 * margin) / wide, (height - 1.5 * margin) / (top + bottom)));
    this.origin = [width / 2, (height - margin + scale * (top - bottom)) / 2];
    this.projection = { scale, rise, depth, cos: Math.cos(this.azimuth), sin: Math.sin(this.azimuth) };
  }

  // The pixel at which a point is seen.
  project([x, y, z]) {
    const { scale, rise, depth, cos, sin } = this.projection;
    const right = (x - 0.5) * cos - (y - 0.5) * sin, away = (x - 0.5) * sin + (y - 0.5) * cos;
    return [this.origin[0] + scale * right, this.origin[1] - scale * (z * rise + away * depth)];
  }

  // The place on the floor under the point that is at this pixel and this height.
  unproject([across, down], z) {
    const { scale, rise, depth, cos, sin } = this.projection;
    const right = (across - this.origin[0]) / scale, away = ((this.origin[1] - down) / scale - z * rise) / depth;
    return [0.5 + right * cos + away * sin, 0.5 - right * sin + away * cos];
  }

  // Turns the camera on drags and arrow keys. A press that does not move is passed to `clicked`.
  attachControls(canvas, turned, clicked) {
    let last = null, travel = 0;
    const turn = (right, down) => {
      this.azimuth += right / 120;
      this.elevation = Math.min(MAX_ELEVATION, Math.max(MIN_ELEVATION, this.elevation + down / 160));
      turned();
    };
    canvas.addEventListener("pointerdown", (event) => {
      [last, travel] = [event, 0];
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!last) return;
      const right = event.clientX - last.clientX, down = event.clientY - last.clientY;
      travel += Math.hypot(right, down);
      last = event;
      if (travel > DRAG_THRESHOLD) turn(right, down);
    });
    canvas.addEventListener("pointerup", ({ offsetX, offsetY }) => last && travel <= DRAG_THRESHOLD && clicked([offsetX, offsetY]));
    canvas.addEventListener("lostpointercapture", () => { last = null; });
    canvas.addEventListener("keydown", (event) => {
      if (!TURNS[event.key]) return;
      event.preventDefault();
      turn(...TURNS[event.key].map((way) => 15 * way));
    });
  }
}
