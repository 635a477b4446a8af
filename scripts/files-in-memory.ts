import { posix } from 'node:path';
import type { Files } from '../server/src/model/host';

/** A folder that has these texts, by their paths in it. */
export function filesInMemory(root: string, tree: Readonly<Record<string, string>>): Files {
  const texts = new Map(Object.entries(tree).map(([name, text]) => [posix.join(root, name), text]));
  return {
    read: (path) => texts.get(path),
    realPath: (path) => path,
    list(directory) {
      const below = [...texts.keys()].filter((path) => path.startsWith(`${directory}/`));
      const entries = below.map((path) => path.slice(directory.length + 1).split('/'));
      return [...new Map(entries.map(([name = '', ...rest]) => [name, { name, isFolder: rest.length > 0 }])).values()];
    },
  };
}
