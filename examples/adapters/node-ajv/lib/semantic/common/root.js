// A root, and the places in it (core §7). A place is an absolute path with no symlink left in it.
import { basename, dirname, join } from "node:path";
import { entryAt, namesAt, targetAt } from "../../files.js";

// Gives null for a loop. `realpath` will not do: it needs the end to exist, and stops at 40 links.
export function resolve(path, start = "/") {
  // For each link met, its place, or null while its target is being followed.
  const links = new Map();
  const pending = [];
  let place = start;
  function follow(target) {
    if (target.startsWith("/")) place = "/";
    for (const name of target.split("/").reverse()) pending.push(name);
  }

  follow(path);
  while (pending.length > 0) {
    const next = pending.pop();
    if (next.endOfLink) links.set(next.endOfLink, place);
    else if (next === "..") place = dirname(place);
    else if (next !== "" && next !== ".") {
      const entry = place === "/" ? `/${next}` : `${place}/${next}`;
      if (links.has(entry)) {
        place = links.get(entry);
        if (place === null) return null;
      } else if (entryAt(entry)?.isSymbolicLink()) {
        links.set(entry, null);
        pending.push({ endOfLink: entry });
        follow(targetAt(entry));
      } else place = entry;
    }
  }
  return place;
}

export class Root {
  constructor(path) {
    this.place = resolve(path);
    this.name = basename(this.place);
  }

  resolve(path) {
    return resolve(path, this.place);
  }

  contains(place) {
    return place !== null && place.startsWith(join(this.place, "/")) && place !== this.place;
  }

  // A loop is neither inside nor outside.
  isOutside(place) {
    return place !== null && !this.contains(place);
  }

  // The place and size of the regular file inside the root that a path resolves to, if any.
  file(path) {
    return this.fileAt(this.resolve(path));
  }

  fileAt(place) {
    const entry = this.contains(place) ? entryAt(place) : undefined;
    return entry?.isFile() ? { place, size: entry.size } : undefined;
  }

  // The names in the folder inside the root that a path resolves to, if any.
  namesIn(path) {
    const place = this.resolve(path);
    return this.contains(place) && entryAt(place)?.isDirectory() ? namesAt(place) : undefined;
  }

  // The distinct places of the files whose names match, with no symlink to a folder entered.
  walk(pattern, skippedFolder) {
    const places = new Set();
    const folders = ["."];
    for (const folder of folders) {
      for (const name of namesAt(join(this.place, folder))) {
        const path = join(folder, name);
        const isFolder = entryAt(join(this.place, path))?.isDirectory();
        if (isFolder && path !== skippedFolder) folders.push(path);
        const file = pattern.test(name) && this.file(path);
        if (file) places.add(file.place);
      }
    }
    return [...places];
  }
}
