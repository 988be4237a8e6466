// Our Node is a small part of the real one. A program that reaches past that part is noticed,
// so that its failure is not taken for its own fault.

export type Lack = (what: string) => void;

/** What any object may be asked for: by await, by JSON, and by code that imports it. */
const probes = new Set(["then", "toJSON", "__esModule"]);

/** Reports each use of a member that an object lacks. The member is still undefined. */
export function partial<T extends object>(name: string, members: T, lack: Lack): T {
  return new Proxy(members, {
    get(target, key, receiver) {
      const isLacking = typeof key === "string" && !(key in target) && !probes.has(key);
      if (isLacking) lack(`Node's ${name}.${key}`);
      return Reflect.get(target, key, receiver);
    },
  });
}
