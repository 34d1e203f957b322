// A short name for some bytes. The browser's own digests are missing from a page served over plain HTTP.

const known = new WeakMap<Uint8Array, string>();

export function digestOf(bytes: Uint8Array): string {
  const earlier = known.get(bytes);
  if (earlier) return earlier;
  let [a, b] = [0x811c9dc5, 0x2c1b3c6d];
  for (let i = 0; i < bytes.length; i++) {
    a = Math.imul(a ^ bytes[i], 0x01000193);
    b = Math.imul((b ^ (b >>> 15)) + bytes[i], 0x85ebca6b);
  }
  const digest = [a >>> 0, b >>> 0, bytes.length].map((part) => part.toString(36)).join("-");
  known.set(bytes, digest);
  return digest;
}

export const digestOfJson = (value: unknown): string =>
  digestOf(new TextEncoder().encode(JSON.stringify(value)));
