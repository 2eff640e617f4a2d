// A listing's media, in both versions (listing §6).
import { basename, dirname, join } from "node:path";
import { entryAt } from "../../files.js";

const MEDIA_PATH = /^media\/(?:[A-Za-z0-9][\w.-]*\/)*[A-Za-z0-9][\w.-]*\.([A-Za-z]+)$/;

export function isMediaPath(path) {
  return ["png", "jpg", "jpeg", "webp"].includes(path.match(MEDIA_PATH)?.[1].toLowerCase());
}

export function mediaOf(spec, markdownFields) {
  return [
    ...(spec.icon ? [{ at: "/spec/icon", path: spec.icon }] : []),
    ...screenshotsOf(spec),
    ...markdownFields.flatMap(({ at, images }) =>
      images.filter(isMediaPath).map((path) => ({ at, path })),
    ),
  ];
}

function screenshotsOf({ screenshots = [] }) {
  return screenshots.map(({ file }, index) => ({
    at: `/spec/screenshots/${index}/file`,
    path: file,
  }));
}

// LIST-MEDIA-003
export function* repeatedScreenshots(spec, keyOf) {
  const seen = new Set();
  for (const { at, path } of screenshotsOf(spec)) {
    if (seen.has(keyOf(path))) yield at;
    seen.add(keyOf(path));
  }
}

// LIST-MEDIA-002, then LIST-MEDIA-001
export function placeCode(path, root) {
  const place = root.resolve(path);
  if (root.fileAt(place)) return undefined;
  const folder = root.resolve(dirname(path));
  const isPresent = folder !== null && entryAt(join(folder, basename(path)));
  return isPresent && root.isOutside(place) ? "ERR_PATH_ESCAPE" : "ERR_MEDIA_NOT_FOUND";
}
