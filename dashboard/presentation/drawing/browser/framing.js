// Decides where the camera looks when a scene arrives or the window changes. It stays where the
// user left it, unless the drawing has become another.

/** Of more boxes than this a window shows too few in full, so they open as a map of names. */
const MANY_BOXES = 60;
const SMALLEST_OVERVIEW = 0.26;

/** What each drawing last showed, to return to after a visit to another screen. */
const lastViews = new Map();

class Framing {
  constructor(picture, camera) {
    Object.assign(this, { picture, camera });
    camera.pane.addEventListener("scroll", () => this.#remember());
  }

  /** `subject` tells one network from another. `dropped` has the frames of boxes just moved. */
  update({ key, subject, bounds, query, marked }, dropped = new Map()) {
    const { camera, picture } = this;
    const room = [camera.pane.clientWidth, camera.pane.clientHeight];
    if (!room[0]) return; // hidden for now
    const last = lastViews.get(key);
    const isFresh = !this.key;
    const frames = new Map([...picture.nodes.keys()].map((name) => [name, picture.frameOf(name)]));
    Object.assign(this, { key, subject, frames });
    const isResized = String([bounds, room]) !== String([camera.bounds, camera.room]);
    camera.bounds = bounds;
    if (isFresh && last) {
      camera.room = last.room;
      camera.look(last.centre, last.zoom);
    }
    const isMuchWider = Math.abs(room[0] - camera.room[0]) > 40;
    const wasWhole = camera.shows(bounds);
    if (isResized) camera.resize(room);
    if (wasWhole && !camera.shows(bounds)) camera.fit(camera.zoom);
    const [name, frame] = [...dropped].findLast(([each]) => frames.has(each)) ?? [];
    if (name) {
      // Submodels make room for each other, which may carry the box along. The camera goes too.
      const drift = [0, 1].map((axis) => frames.get(name)[axis] - frame[axis]);
      camera.look(shifted(camera.centre, drift));
    } else if (last?.subject !== subject || isMuchWider || isRearranged(last.frames, frames)) {
      const smallest = frames.size > MANY_BOXES ? SMALLEST_OVERVIEW : SMALLEST_LEGIBLE_FIT;
      const largest = picture.actions.includes("add_arc") ? 1 : LARGEST_FIT; // room to build in
      camera.open(frames.get(query) ?? [...frames.values()][0], [smallest, largest]);
      if (marked.length) camera.reveal(marked.map((each) => frames.get(each)));
    }
    this.#remember();
  }

  #remember() {
    const { centre, zoom, room, pane } = this.camera;
    const { key, subject, frames } = this;
    if (key && pane.clientWidth) lastViews.set(key, { subject, frames, centre, zoom, room });
  }
}

/** Whether most of the boxes have come, gone or moved. */
function isRearranged(before, after) {
  const names = new Set([...before.keys(), ...after.keys()]);
  const hasStayed = (name) =>
    before.has(name) && after.has(name) && overlap(before.get(name), after.get(name));
  return 2 * [...names].filter(hasStayed).length < names.size && before.size + after.size > 2;
}
