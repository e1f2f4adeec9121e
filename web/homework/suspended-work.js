// A homework's attempts as SCORM's suspend data, which holds 4,096 ASCII characters.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';

/** No id in a list of solved exercises starts so, since those are percent-encoded. */
const PREFIX = '#2:';
const SHORT_ANSWER = 16;

/** @typedef {Pick<StoredAttempt, 'answer' | 'scene' | 'reason' | 'solved'>} Suspended */

/** A step's id may be of any length, so its FNV-1a hash stands for it. @param {string} id */
function hashOf(id) {
  let hash = 0x811c9dc5;
  for (const byte of strToU8(id)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * What is solved and what was tried always fit. Scenes are left out, the longest first, until the rest does.
 * @param {Map<string, Suspended>} attempts by exercise @param {number} room in characters
 */
export function packWork(attempts, room) {
  const rows = [...attempts].map(([id, { solved, answer, reason, scene }]) => [
    hashOf(id),
    solved ? '1' : '',
    answer,
    reason,
    scene,
  ]);
  const packed = () => PREFIX + btoa(strFromU8(deflateSync(strToU8(JSON.stringify(rows)), { level: 9 }), true));
  for (const row of [...rows].sort((a, b) => b[4].length - a[4].length)) {
    const data = packed();
    if (data.length <= room) return data;
    row[4] = '';
  }
  if (packed().length > room) for (const row of rows) row[2] = row[2].length > SHORT_ANSWER ? '…' : row[2];
  return packed();
}

/** @param {string} data @returns {(id: string) => Suspended | undefined} */
export function unpackWork(data) {
  /** @type {string[][]} */
  const rows = data.startsWith(PREFIX)
    ? JSON.parse(strFromU8(inflateSync(strToU8(atob(data.slice(PREFIX.length)), true))))
    : [];
  const attempts = new Map(
    rows.map(([hash, solved, answer, reason, scene]) => [hash, { solved: Boolean(solved), answer, reason, scene }]),
  );
  return (id) => attempts.get(hashOf(id));
}
