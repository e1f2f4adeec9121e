/** A failure that the core puts into words, as the message refusal.<reason>. */
export class Refused extends Error {
  /** @param {string} reason @param {Record<string, string>} facts */
  constructor(reason, facts) {
    super(`${reason}: ${JSON.stringify(facts)}`);
    this.problem = { reason, facts };
  }
}

/** @param {unknown} error @param {string} name what was being worked on @returns {Problem} */
export function problemOf(error, name) {
  if (error instanceof Refused) return error.problem;
  return { reason: error instanceof RangeError ? 'model-memory' : 'model-engine', facts: { name } };
}
